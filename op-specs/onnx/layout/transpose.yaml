op: Transpose
template: any_type
summary: Reorder the axes of a tensor.
inputs:
  data:
    type: T[*]
    doc: The tensor to transpose.
attrs:
  perm:
    type: ints
    optional: true
    doc: For each output axis, the input axis that it takes. By default the axes are reversed.
let:
  order: perm.unwrap_or((0..data.rank).rev())
constraints:
  - check: order.len() == data.rank
    message: perm {order} must list all {data.rank} axes
  - check: is_permutation(order)
    message: perm {order} must list each axis once
outputs:
  transposed:
    type: T[..data.shape.pick(order)]
    doc: The elements with their axes in the new order.
kernel: {permute: {axes: order}}
examples:
  - given: {data: "f32[b,s,12,64]", perm: [0, 2, 1, 3]}
    expect: ["f32[b,12,s,64]"]
  - given: {data: "f32[*]", perm: [2, 0, 1]}
    expect: ["f32[?,?,?]"]
  - given: {data: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}}
    expect: [{type: "i32[3,2]", data: [1, 4, 2, 5, 3, 6]}]
  - given: {data: "f32[4,5,6]", perm: [1, 2, 1]}
    error: must list each axis once
  - given: {data: "f32[4,5,6]", perm: [1, 0]}
    error: must list all 3 axes
