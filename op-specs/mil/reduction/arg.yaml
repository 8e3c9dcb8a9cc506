op: reduce_argmax
since: 15
template: reduction_to_index
with: {result: group.argmax()}
summary: Find where the greatest element along an axis is.
examples:
  - given: {x: {type: "f32[2,3]", data: [4, 8, 8, 6, 1, 2]}}
    expect: [{type: "i32[2]", data: [1, 0]}]
  - given: {x: "f16[n,1000]", keep_dims: true, output_dtype: uint16}
    expect: ["u16[n,1]"]
  - given: {x: "f32[70000]", output_dtype: uint16}
    error: cannot number the 70000 elements
---
op: reduce_argmin
since: 15
template: reduction_to_index
with: {result: group.argmin()}
summary: Find where the least element along an axis is.
examples:
  - version: 15
    given: {x: {type: "i32[2,3]", data: [4, 8, 2, 6, 1, 2]}, axis: 0}
    expect: [{type: "i32[3]", data: [0, 1, 0]}]
  - given: {x: "f32[3,0]"}
    error: axis 1 is empty
