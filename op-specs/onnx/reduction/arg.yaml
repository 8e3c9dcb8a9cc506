op: ArgMax
template: reduction_to_index
with: {method: argmax}
summary: Find where the greatest element along an axis is.
examples:
  - given: {data: {type: "f32[2,3]", data: [1, 7, 7, 9, 2, 3]}, axis: 1}
    expect: [{type: "i64[2,1]", data: [1, 0]}]
  - given: {data: {type: "f32[3]", data: [1, 7, 7]}, keepdims: false, select_last_index: true}
    expect: [{type: "i64[]", data: [2]}]
  - given: {data: "f32[0,3]"}
    error: axis 0 is empty
---
op: ArgMin
template: reduction_to_index
with: {method: argmin}
summary: Find where the least element along an axis is.
examples:
  - given: {data: {type: "f32[2,3]", data: [1, -2, 0, -1, -1, .nan]}}
    expect: [{type: "i64[1,3]", data: [1, 0, 1]}]
  - given: {data: "f32[2,3]", axis: 2}
    error: axis 2 is out of range
