op: OneHot
since: 9
summary: Turn each class number into a vector with one marked position.
types:
  T1: [integers, f16, f32, f64]
  T2: [integers, f16, f32, f64]
  T3: basic
inputs:
  indices:
    type: T1[..dims]
    doc: Class numbers, truncated to integers. Negative ones count from the end, and one out of range marks nothing.
  depth:
    type: ["T2[]", "T2[1]"]
    doc: The number of classes, truncated to an integer.
  values:
    type: T3[2]
    doc: The value for unmarked positions, then the value for marked ones.
attrs:
  axis:
    type: int
    default: -1
    doc: Where the class axis lies in the output.
let:
  classes: depth.value as int
  at: wrap_axis(axis, indices.rank + 1)
constraints:
  - check: classes >= 1
    message: depth must be at least 1, got {classes}
outputs:
  output:
    type: T3[..dims.insert_at([at], classes)]
    doc: The vectors.
kernel:
  formula:
    output[..p]: |
      let index = indices[..p.without([at])] as int;
      values[(index == p[at] || index == p[at] - classes) as int]
versions:
  11: {note: ONNX defines negative indices.}
  28: {types: {T3: {add: [bf16]}}}
examples:
  - given: {indices: "i64[b,s]", depth: 10, values: "f32[2]", axis: 1}
    expect: ["f32[b,10,s]"]
  - given: {indices: {type: "i64[3]", data: [0, -1, 2]}, depth: 2, values: {type: "i32[2]", data: [5, 9]}}
    expect: [{type: "i32[3,2]", data: [9, 5, 5, 9, 5, 5]}]
  - given: {indices: "i64[3]", depth: 0, values: "f32[2]"}
    error: depth must be at least 1
