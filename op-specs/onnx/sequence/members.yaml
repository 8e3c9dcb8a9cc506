op: SequenceEmpty
since: 11
summary: Make a sequence with no members.
types:
  T: basic
attrs:
  dtype:
    type: dtype
    optional: true
    binds: T
    doc: The element type of the tensors that it may get, `f32` by default.
outputs:
  output:
    type: seq<(dtype.unwrap_or(f32))[*]>
    values: "[]"
    doc: The empty sequence.
kernel: values
examples:
  - given: {dtype: i64}
    expect: ["seq<i64[*]>[0]"]
  - expect: ["seq<f32[*]>[0]"]
---
op: SequenceConstruct
since: 11
summary: Make a sequence of some tensors.
types:
  T: basic
inputs:
  inputs:
    type: T[*]
    variadic: true
    doc: The members, whose shapes may differ.
outputs:
  output_sequence:
    type: seq<T[*]>
    values: inputs
    doc: The sequence.
kernel: values
examples:
  - given: {inputs: ["f32[n,3]", "f32[n,3]"]}
    expect: ["seq<f32[n,3]>[2]"]
  - doc: Members that differ keep their own types.
    given: {inputs: ["f32[n,3]", "f32[n,5]"]}
    expect: ["seq<f32[n,3..=5]>(f32[n,3],f32[n,5])"]
  - given: {inputs: ["f32[2]", "i64[2]"]}
    error: T is already f32
---
op: SequenceLength
since: 11
summary: Count the members of a sequence.
types:
  T: basic
inputs:
  input_sequence:
    type: seq<T[*]>
    doc: Any sequence.
outputs:
  length:
    type: i64[]
    values: "[input_sequence.members().len()]"
    doc: The number of members.
kernel: values
examples:
  - given: {input_sequence: "seq<f32[n]>[3]"}
    expect: [{type: "i64[]", data: [3]}]
  - given: {input_sequence: "f32[3]"}
    error: must be seq<T[*]>, got f32[3]
---
op: SequenceAt
since: 11
template: positioned
summary: Take one member of a sequence.
inputs:
  input_sequence:
    type: seq<T[*]>
    doc: Any sequence.
  position:
    type: I[*]
    doc: The member's place, as one number. A negative one counts from the end.
constraints:
  - check: in_range(position.value, members.len())
    message: position {position.value} is out of range for {members.len()} members
outputs:
  tensor:
    type: T[*]
    values: members[position.value]
    doc: The member.
examples:
  - given: {input_sequence: "seq<f32[?]>(f32[2],f32[n])", position: -1}
    expect: ["f32[n]"]
  - given: {input_sequence: "seq<f32[n,?]>[count]", position: "i64[]"}
    expect: ["f32[n,?]"]
  - given: {input_sequence: {type: "seq<i32[?]>", data: [[1, 2], [3]]}, position: 0}
    expect: [{type: "i32[2]", data: [1, 2]}]
  - given: {input_sequence: "seq<f32[n]>[2]", position: 2}
    error: out of range for 2 members
---
op: SequenceInsert
since: 11
template: positioned
summary: Put one more tensor into a sequence.
inputs:
  input_sequence:
    type: seq<T[*]>
    doc: Any sequence.
  tensor:
    type: T[*]
    doc: The new member.
  position:
    type: I[*]
    optional: true
    doc: The place of the member to put it before, as one number. A negative one counts from the end. By default it goes last.
let:
  at: position.map_or(members.len(), |position| position.value)
constraints:
  - check: -members.len() <= at && at <= members.len()
    message: position {at} is out of range for {members.len()} members
outputs:
  output_sequence:
    type: seq<T[*]>
    values: >
      if position.is_none() {
        [..members, tensor]
      } else {
        members.insert_at([if at < 0 { at - 1 } else { at }], tensor)
      }
    doc: The longer sequence.
examples:
  - given: {input_sequence: "seq<f32[b,4]>[n]", tensor: "f32[b,4]"}
    expect: ["seq<f32[b,4]>[n+1]"]
  - given: {input_sequence: {type: "seq<i32[?]>", data: [[1], [2]]}, tensor: [7, 8], position: -1}
    expect: [{type: "seq<i32[?]>", data: [[1], [7, 8], [2]]}]
  - given: {input_sequence: "seq<f32[*]>[0]", tensor: "f32[n]", position: 0}
    expect: ["seq<f32[n]>[1]"]
  - given: {input_sequence: "seq<f32[n]>[2]", tensor: "f32[n]", position: 3}
    error: out of range for 2 members
---
op: SequenceErase
since: 11
template: positioned
summary: Take one member out of a sequence.
inputs:
  input_sequence:
    type: seq<T[*]>
    doc: Any sequence.
  position:
    type: I[*]
    optional: true
    doc: The member's place, as one number. A negative one counts from the end. By default it is the last.
let:
  at: position.map_or(-1, |position| position.value)
constraints:
  - check: in_range(at, members.len())
    message: position {at} is out of range for {members.len()} members
outputs:
  output_sequence:
    type: seq<T[*]>
    values: members.without([at])
    doc: The other members.
examples:
  - given: {input_sequence: "seq<f32[4]>[n]"}
    expect: ["seq<f32[4]>[n-1]"]
  - given: {input_sequence: {type: "seq<i32[?]>", data: [[1], [2, 3], [4]]}, position: 1}
    expect: [{type: "seq<i32[?]>", data: [[1], [4]]}]
  - given: {input_sequence: "seq<f32[n]>[0]"}
    error: out of range for 0 members
