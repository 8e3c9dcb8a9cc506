op: Shape
template: any_type_with_early_float8
summary: List the dims of a tensor.
inputs:
  data:
    type: T[*]
    shape_only: true
    doc: The tensor to measure.
attrs:
  start:
    type: int
    default: 0
    since: 15
    doc: The first axis to list. A negative one counts from the end, and one out of range is clamped.
  end:
    type: int
    optional: true
    since: 15
    doc: The axis to stop before, read like `start`. By default the list goes to the last axis.
let:
  dims: data.shape[start..end.unwrap_or(data.rank)]
outputs:
  shape:
    type: i64[dims.len()]
    values: dims
    doc: The dims.
kernel: values
versions:
  15: {note: Adds `start` and `end`.}
examples:
  - given: {data: "f32[2,3,4]"}
    expect: [{type: "i64[3]", data: [2, 3, 4]}]
  - given: {data: "f32[n,3,4]", start: -2, end: 9}
    expect: [{type: "i64[2]", data: [3, 4]}]
  - given: {data: "f32[2,3,4]", start: 2, end: 1}
    expect: ["i64[0]"]
---
op: Size
template: any_type_with_early_float8
summary: Count the elements of a tensor.
inputs:
  data:
    type: T[*]
    shape_only: true
    doc: The tensor to measure.
outputs:
  size:
    type: i64[]
    values: "[data.size]"
    doc: The product of the dims.
kernel: values
examples:
  - given: {data: "f32[2,3,4]"}
    expect: [{type: "i64[]", data: [24]}]
  - given: {data: "f32[*]"}
    expect: ["i64[]"]
