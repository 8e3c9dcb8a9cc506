op: einsum
since: 15
summary: Multiply matrices that lie along the last and the third to last axis.
doc: >
  Core ML has only this one product, with or without the batch axis `n`. The axes `n` and `h` are
  broadcast. Core ML also takes the same equations in other letters, and this op does not.
types:
  T: [f16, f32]
inputs:
  values:
    type: T[.., ?, ?, ?]
    variadic: true
    doc: The two factors.
  equation:
    type: string[]
    const: true
    values: ["nchw,nwhu->nchu", "chw,whu->chu", "chw,whr->chr"]
    doc: The axes of the factors and of the result.
let:
  rank: if equation.value == "nchw,nwhu->nchu" { 4 } else { 3 }
  left: values[0].shape
  right: values[1].shape
  dims: "[..broadcast(left[..-3], right[..-3]), left[-3], ..broadcast([left[-2]], [right[-2]]), right[-1]]"
constraints:
  - check: values.len() == 2
    message: values must be two tensors, got {values.len()}
  - check: values[0].rank == rank && values[1].rank == rank
    message: the equation needs factors of rank {rank}, got shapes {left} and {right}
  - check: left[-1] == right[-3]
    message: the axis to sum over has size {left[-1]} on the left and {right[-3]} on the right
outputs:
  y:
    type: T[..dims]
    doc: The products.
cost: dims.product() * left[-1]
kernel:
  formula:
    y[..n, c, h, u]: |
      (0..left[-1]).map(|w| {
        values[0][..broadcast_from([..n, c, h, w], left)] * values[1][..broadcast_from([..n, w, h, u], right)]
      }).sum()
examples:
  - given:
      values: [{type: "f32[1,2,2]", data: [1, 2, 3, 4]}, {type: "f32[2,1,1]", data: [10, 1]}]
      equation: chw,whr->chr
    expect: [{type: "f32[1,2,1]", data: [12, 34]}]
  - given: {values: ["f16[n,t,8,64]", "f16[1,64,8,s]"], equation: "nchw,nwhu->nchu"}
    expect: ["f16[n,t,8,s]"]
  - given: {values: ["f32[2,3,4]", "f32[5,3,2]"], equation: "chw,whr->chr"}
    error: size 4 on the left and 5 on the right
