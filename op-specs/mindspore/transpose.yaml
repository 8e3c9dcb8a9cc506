op: transpose
summary: Reorder the axes of a tensor.
doc: >
  Bounds on dims move with their axes. Unlike MindSpore, this rejects an axis below `-rank`.
  Lowering counts every axis from the front, since not every reader of TFL takes a negative one.
types:
  T: any
  I: integers
inputs:
  x:
    type: T[*]
    doc: The tensor to transpose.
  perm:
    type: I[?]
    or_attr: perm
    doc: For each output axis, the input axis that it takes. A negative one counts from the end.
attrs:
  perm:
    type: ints
    optional: true
    doc: The axes, in place of the input.
let:
  axes: wrap_axes(perm.values, x.rank)
constraints:
  - check: perm.size == x.rank
    message: perm must have {x.rank} axes, got {perm.size}
  - check: is_distinct(axes)
    message: perm {perm.values} names an axis twice
outputs:
  y:
    type: T[..x.shape.pick(axes)]
    doc: The tensor with its axes reordered.
kernel:
  permute: {axes: axes}
lower:
  tfl:
    y: tfl.transpose(x, axes)
examples:
  - given: {x: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, perm: [1, 0]}
    expect: [{type: "i32[3,2]", data: [1, 4, 2, 5, 3, 6]}]
  - given: {x: "f32[n,2..=8,3]", perm: {type: "i64[3]", data: [-1, 0, 1]}}
    expect: ["f32[3,n,2..=8]"]
  - doc: Without the order, each dim is one of the input's.
    given: {x: "f32[2,5]", perm: "i64[2]"}
    expect: ["f32[2..=5,2..=5]"]
  - given: {x: "f32[2,3]", perm: [0]}
    error: must have 2 axes
  - given: {x: "f32[2,3]", perm: [0, -2]}
    error: names an axis twice
  - given: {x: "f32[2,3]", perm: [0, -3]}
    error: axis -3 is out of range
  - given: {x: "f32[2,3]"}
    error: "`perm` is missing"
