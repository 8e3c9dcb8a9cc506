op: SplitToSequence
since: 11
summary: Cut a tensor into a sequence along an axis.
types:
  T: basic
  I: [i32, i64]
inputs:
  input:
    type: T[*]
    doc: The tensor to cut.
  split:
    type: ["I[]", "I[?]"]
    optional: true
    doc: The size of each part, or one size for all, of which the last may fall short. By default it is 1.
attrs:
  axis:
    type: int
    default: 0
    doc: The axis to cut. A negative one counts from the end.
  keepdims:
    type: bool
    default: true
    doc: >
      Whether the parts keep the axis when `split` is left out. As in onnxruntime, and as PyTorch's
      exports need, this also applies when `split` is the one size 1.
let:
  n: input.shape[wrap_axis(axis, input.rank)]
  is_one_size: split.is_none_or(|split| split.rank == 0)
  given: split.map_or([1], |split| split.values)
constraints:
  - check: "!is_one_size || given[0] >= 1"
    message: the size of the parts must be at least 1, got {given[0]}
  - check: is_one_size || given.all(|size| size >= 0) && given.sum() == n
    message: an axis of size {n} does not split into {given}
outputs:
  output_sequence:
    type: seq<T[*]>
    values: >
      if !is_one_size {
        input.split(axis, given)
      } else if given[0] == 1 && !keepdims {
        input.unstack(axis)
      } else {
        let size = given[0];
        let count = ceil_div(n, size);
        input.split(axis, (0..count).map(|i| if n % size == 0 || i + 1 < count { size } else { n % size }))
      }
    doc: The parts, in order.
kernel: values
versions:
  24: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: "f32[steps,b,4]", keepdims: false}
    expect: ["seq<f32[b,4]>[steps]"]
  - given: {input: "f32[b,2*n]", split: 2, axis: -1}
    expect: ["seq<f32[b,2]>[n]"]
  - given: {input: "f32[b,n]", split: 3, axis: -1}
    expect: ["seq<f32[b,0..=3]>[(n+2)/3]"]
  - given: {input: "f32[b,8]", split: [3, 5], axis: 1}
    expect: ["seq<f32[b,3..=5]>(f32[b,3],f32[b,5])"]
  - given: {input: {type: "i32[5]", data: [1, 2, 3, 4, 5]}, split: 2}
    expect: [{type: "seq<i32[?]>", data: [[1, 2], [3, 4], [5]]}]
  - given: {input: "f32[4]", split: [3, 2]}
    error: an axis of size 4 does not split into [3, 2]
  - given: {input: "f32[4]", split: 0}
    error: must be at least 1
---
op: ConcatFromSequence
since: 11
summary: Join the members of a sequence along an axis.
types:
  T: basic
inputs:
  input_sequence:
    type: seq<T[*]>
    doc: One or more tensors that agree on every other axis.
attrs:
  axis:
    type: int
    doc: The axis of the result to join along. A negative one counts from the end.
  new_axis:
    type: bool
    default: false
    doc: Whether that axis is a new one, with a place for each member.
let:
  members: input_sequence.members()
constraints:
  - check: "!members.is_empty()"
    message: the sequence is empty
outputs:
  concat_result:
    type: T[*]
    values: if new_axis { members.stack(axis) } else { members.concat(axis) }
    doc: The members, one after another.
kernel: values
examples:
  - given: {input_sequence: "seq<f32[b,4]>[steps]", axis: 1, new_axis: true}
    expect: ["f32[b,steps,4]"]
  - given: {input_sequence: "seq<f32[b,4]>[n]", axis: -1}
    expect: ["f32[b,4*n]"]
  - given: {input_sequence: "seq<f32[?,3]>(f32[a,3],f32[b,3])", axis: 0}
    expect: ["f32[a+b,3]"]
  - given: {input_sequence: {type: "seq<i32[?]>", data: [[1, 2], [3, 4]]}, axis: 1, new_axis: true}
    expect: [{type: "i32[2,2]", data: [1, 3, 2, 4]}]
  - given: {input_sequence: "seq<f32[?,?]>(f32[2,3],f32[2,4])", axis: 0}
    error: cannot be joined on axis 0
  - given: {input_sequence: "seq<f32[2]>[0]", axis: 0}
    error: the sequence is empty
