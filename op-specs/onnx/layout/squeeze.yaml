op: Squeeze
template: any_type
summary: Remove axes of size 1.
doc: An empty `axes` removes none, as in ONNX's reference. onnxruntime takes it as absent.
inputs:
  data:
    type: T[..dims]
    doc: The tensor to squeeze.
  axes:
    type: i64[?]
    optional: true
    since: 13
    or_attr: axes
    doc: The axes to remove; by default every axis of size 1.
attrs:
  axes:
    type: ints
    optional: true
    until: 12
    doc: The axes to remove; by default every axis of size 1.
let:
  listed: axes.map(|axes| wrap_axes(axes.values, data.rank))
  kept: listed.map_or(dims.filter(|d| d != 1), |axes| dims.without(axes))
constraints:
  - check: listed.is_none_or(|axes| is_distinct(axes))
    message: axes {listed} repeat an axis
  - check: listed.is_none_or(|axes| dims.pick(axes).all(|d| d == 1))
    message: axes {listed} of {dims} must have size 1
outputs:
  squeezed:
    type: T[..kept]
    doc: The same elements, with fewer axes.
kernel: view
versions:
  11: {note: ONNX defines negative axes.}
  13: {note: "`axes` becomes an input."}
examples:
  - given: {data: "f32[1,n,1,4]", axes: [0, -2]}
    expect: ["f32[n,4]"]
  - given: {data: {type: "i32[1,3,1]", data: [1, 2, 3]}}
    expect: [{type: "i32[3]", data: [1, 2, 3]}]
  - doc: "`n` may be 1, so the rank is not known."
    version: 11
    given: {data: "f32[1,n,4]"}
    expect: ["f32[*]"]
  - given: {data: "f32[1,3]", axes: {type: "i64[0]", data: []}}
    expect: ["f32[1,3]"]
  - doc: Axes are compared once they count from the start.
    given: {data: "f32[1,3]", axes: [0, -2]}
    error: repeat an axis
  - given: {data: "f32[1,3]", axes: [1]}
    error: must have size 1
---
op: Unsqueeze
template: any_type
summary: Insert axes of size 1.
inputs:
  data:
    type: T[..dims]
    doc: The tensor to add axes to.
  axes:
    type: ["i64[?]", "i64[]"]
    since: 13
    or_attr: axes
    doc: Where the new axes lie in the output, in any order.
attrs:
  axes:
    type: ints
    until: 12
    doc: Where the new axes lie in the output, in any order.
let:
  added: wrap_axes(axes.values, data.rank + axes.size)
constraints:
  - check: is_distinct(added)
    message: axes {axes.values} repeat an axis
outputs:
  expanded:
    type: T[..dims.insert_at(added, 1)]
    doc: The same elements, with more axes.
kernel: view
versions:
  11: {note: ONNX defines negative axes.}
  13: {note: "`axes` becomes an input."}
examples:
  - doc: Negative axes count from the end of the output.
    given: {data: "f32[n,7]", axes: [-1, 1, -5]}
    expect: ["f32[1,1,n,7,1]"]
  - version: 11
    given: {data: {type: "i64[]", data: [5]}, axes: [0]}
    expect: [{type: "i64[1]", data: [5]}]
  - given: {data: "f32[3]", axes: [0, -3]}
    error: repeat an axis
