op: GroupedMatMul
since: 29
summary: Multiply each row by the weight matrices that are chosen for it, as a mixture of experts does.
types:
  T: floats
  Tind: [i32, i64]
inputs:
  input:
    type: T[m, k]
    doc: The rows.
  weights:
    type: T[groups, ?, ?]
    doc: A `k` by `n` matrix for each group.
  group_indices:
    type: Tind[m, choices]
    doc: The groups that are chosen for each row, from 0 on.
  bias:
    type: T[groups, ?]
    optional: true
    doc: A row of `n` numbers for each group, to add to its products.
attrs:
  transB:
    type: int
    default: 0
    doc: Anything but 0 if the matrices are stored transposed.
let:
  depth: weights.shape[if transB != 0 { 2 } else { 1 }]
  n: weights.shape[if transB != 0 { 1 } else { 2 }]
constraints:
  - check: k == depth
    message: input has {k} columns, but the weights have {depth} rows
  - check: bias.is_none_or(|bias| bias.shape[1] == n)
    message: bias must have {n} columns
outputs:
  output:
    type: T[m, choices, n]
    doc: The product for each row and choice.
cost: m * choices * n * k
kernel:
  formula:
    output[i, c, j]: |
      let g = below(group_indices[i, c], groups, "group");
      let products = (0..k).map(|p| input[i, p] * if transB != 0 { weights[g, j, p] } else { weights[g, p, j] });
      products.sum() + bias.map_or(0, |bias| bias[g, j])
examples:
  - given:
      input: {type: "f32[2,2]", data: [1, 2, 3, 4]}
      weights: {type: "f32[2,2,1]", data: [1, 1, 10, 0]}
      group_indices: {type: "i64[2,2]", data: [1, 0, 0, 0]}
      bias: {type: "f32[2,1]", data: [0, 0.5]}
    expect: [{type: "f32[2,2,1]", data: [10.5, 3, 7, 7]}]
  - given: {input: "f32[t,8]", weights: "f32[4,8,16]", group_indices: "i64[t,2]", transB: 1}
    error: the weights have 16 rows
  - given:
      input: {type: "f32[1,1]", data: [1]}
      weights: {type: "f32[1,1,1]", data: [1]}
      group_indices: {type: "i64[1,1]", data: [-1]}
    error: group -1 is outside 0..1
  - doc: With no rows, the width does not matter.
    given:
      input: {type: "f32[0,0]", data: []}
      weights: {type: "f32[0,0,4611686018427387904]", data: []}
      group_indices: {type: "i64[0,1]", data: []}
    expect: [{type: "f32[0,1,4611686018427387904]", data: []}]
