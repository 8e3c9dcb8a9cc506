op: tensor_transpose
summary: Reorder the axes of a tensor.
types:
  T: any
inputs:
  input:
    type: T[*]
    doc: The tensor to transpose.
attrs:
  perm:
    type: ints
    doc: For each output axis, the input axis that it takes.
constraints:
  - check: perm.len() == input.rank
    message: perm must have {input.rank} axes, got {perm.len()}
  - check: is_permutation(perm)
    message: perm {perm} is no permutation of 0..{perm.len()}
outputs:
  output:
    type: T[..perm.map(|p| input.shape[p])]
    doc: The tensor with its axes reordered.
kernel:
  permute: {axes: perm}
lower:
  tfl:
    output: tfl.transpose(input, perm)
examples:
  - given: {input: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, perm: [1, 0]}
    expect: [{type: "i32[3,2]", data: [1, 4, 2, 5, 3, 6]}]
  - given: {input: "f32[n,3,h,w]", perm: [0, 2, 3, 1]}
    expect: ["f32[n,h,w,3]"]
  - given: {input: "f32[*]", perm: [2, 0, 1]}
    expect: ["f32[?,?,?]"]
  - given: {input: "f32[2,3]", perm: [0]}
    error: must have 2 axes
  - given: {input: "f32[2,3]", perm: [-1, 0]}
    error: is no permutation
