op: transpose
summary: Reorder the axes of a tensor.
doc: >
  Negative axes are read as LiteRT reads them. Samsung ONE does not take them, so no lowering writes one.
types:
  T: any
inputs:
  a:
    type: T[*]
    doc: The tensor to transpose.
  perm:
    type: i32[?]
    doc: For each output axis, the input axis that it takes. A negative one counts from the end.
let:
  axes: wrap_axes(perm.values, a.rank)
constraints:
  - check: perm.size == a.rank
    message: perm must have {a.rank} axes, got {perm.size}
  - check: is_distinct(axes)
    message: perm {perm.values} names an axis twice
outputs:
  output:
    type: T[..a.shape.pick(axes)]
    doc: The tensor with its axes reordered.
kernel:
  permute: {axes: axes}
examples:
  - given: {a: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, perm: [1, 0]}
    expect: [{type: "i32[3,2]", data: [1, 4, 2, 5, 3, 6]}]
  - given: {a: "f32[n,h,w,3]", perm: [0, 3, 1, 2]}
    expect: ["f32[n,3,h,w]"]
  - given: {a: "f32[2,3]", perm: [1, 0, 2]}
    error: must have 2 axes
  - given: {a: "f32[2,3]", perm: [1, 1]}
    error: names an axis twice
