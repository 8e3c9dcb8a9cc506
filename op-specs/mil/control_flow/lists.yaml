op: list_length
template: on_list
summary: Count the members of a list.
outputs:
  length:
    type: i32[]
    values: "[members.len()]"
    doc: The number of members.
examples:
  - given: {ls: "seq<f32[n]>[3]"}
    expect: [{type: "i32[]", data: [3]}]
---
op: list_read
template: on_list
summary: Take one member of a list.
inputs:
  index:
    type: i32[]
    doc: The member's place, from 0.
constraints:
  - check: 0 <= index.value && index.value < members.len()
    message: index {index.value} is out of range for {members.len()} members
outputs:
  y:
    type: T[*]
    values: members[index.value]
    doc: The member.
examples:
  - given: {ls: {type: "seq<i32[2]>", data: [[1, 2], [3, 4]]}, index: 1}
    expect: [{type: "i32[2]", data: [3, 4]}]
  - given: {ls: "seq<f32[n,3]>[k]", index: "i32[]"}
    expect: ["f32[n,3]"]
  - given: {ls: "seq<f32[3]>[2]", index: -1}
    error: out of range for 2 members
---
op: list_gather
template: on_list
summary: Stack some members of a list.
inputs:
  indices:
    type: i32[?]
    doc: The members' places, from 0.
constraints:
  - check: indices.values.all(|i| 0 <= i && i < members.len())
    message: indices {indices.values} are out of range for {members.len()} members
outputs:
  y:
    type: T[*]
    values: indices.values.map(|i| members[i]).stack(0)
    doc: The members, along a new first axis.
examples:
  - given: {ls: {type: "seq<i32[2]>", data: [[1, 2], [3, 4]]}, indices: [1, 1, 0]}
    expect: [{type: "i32[3,2]", data: [3, 4, 3, 4, 1, 2]}]
  - given: {ls: "seq<f32[n,3]>[k]", indices: "i32[5]"}
    expect: ["f32[5,n,3]"]
  - given: {ls: "seq<f32[3]>[2]", indices: [2]}
    error: out of range for 2 members
---
op: list_write
template: on_list
summary: Replace one member of a list.
doc: A list that is too short grows, with zeros in any gap.
inputs:
  index:
    type: i32[]
    doc: The member's place, from 0.
  value:
    type: T[*]
    doc: The new member, in the shape of the others.
constraints:
  - check: index.value >= 0
    message: index must not be negative, got {index.value}
  - check: members.all(|member| member.shape == value.shape)
    message: a value of shape {value.shape} does not fit the members of the list
outputs:
  y:
    type: seq<T[*]>
    values: "[..members, ..[value.zeros(); max(index.value + 1 - members.len(), 0)]].with(index.value, value)"
    doc: The list with the new member.
examples:
  - given: {ls: {type: "seq<i32[1]>", data: [[1]]}, index: 2, value: [7]}
    expect: [{type: "seq<i32[1]>[3]", data: [[1], [0], [7]]}]
  - given: {ls: "seq<f32[n]>[4]", index: 1, value: "f32[n]"}
    expect: ["seq<f32[n]>[4]"]
  - given: {ls: "seq<f32[3]>[2]", index: 0, value: "f32[4]"}
    error: does not fit
---
op: list_scatter
template: on_list
summary: Replace some members of a list.
doc: A list that is too short grows, with zeros in any gap. If a place is named twice, the last value wins.
inputs:
  indices:
    type: i32[count]
    doc: The members' places, from 0.
  value:
    type: T[count, ..dims]
    doc: The new members, along the first axis.
let:
  slices: value.unstack(0)
constraints:
  - check: indices.values.all(|i| i >= 0)
    message: indices {indices.values} must not be negative
  - check: members.all(|member| member.shape == dims)
    message: values of shape {dims} do not fit the members of the list
outputs:
  y:
    type: seq<T[*]>
    values: >
      if count == 0 { members } else {
        let added = max(indices.values.max() + 1 - members.len(), 0);
        [..members, ..[slices[0].zeros(); added]].with_all(indices.values, slices)
      }
    doc: The list with the new members.
examples:
  - given: {ls: {type: "seq<i32[1]>", data: [[1], [2]]}, indices: [3, 0, 0], value: [[7], [8], [9]]}
    expect: [{type: "seq<i32[1]>[4]", data: [[9], [2], [0], [7]]}]
  - given: {ls: "seq<f32[n]>[4]", indices: [1, 2], value: "f32[2,n]"}
    expect: ["seq<f32[n]>[4]"]
  - given: {ls: "seq<f32[3]>[2]", indices: [-1], value: "f32[1,3]"}
    error: must not be negative
