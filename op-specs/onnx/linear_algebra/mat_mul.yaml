op: MatMul
summary: Multiply matrices, or stacks of them.
doc: >
  The last two axes hold the matrices, and the others are broadcast together. A vector acts as a row
  on the left and as a column on the right, and that axis is left out of the result.
types:
  T: [f16, f32, f64]
inputs:
  A:
    type: T[.., k]
    doc: The left matrices.
  B:
    type: T[.., ?]
    doc: The right matrices.
constraints:
  - check: k == matmul_depth(B.shape)
    message: A has {k} columns, but B has {matmul_depth(B.shape)} rows
outputs:
  Y:
    type: T[..matmul_shape(A.shape, B.shape)]
    doc: The products.
cost: matmul_shape(A.shape, B.shape).product() * k
kernel:
  formula:
    # A vector has no row, or no column, so `i` and `j` hold one index or none.
    Y[..at]: |
      let (rows, columns) = (min(A.rank - 1, 1), min(B.rank - 1, 1));
      let batch = at[..at.len() - rows - columns];
      let (i, j) = (at[batch.len()..][..rows], at[at.len() - columns..]);
      let (a, b) = (broadcast_from(batch, A.shape[..-2]), broadcast_from(batch, B.shape[..-2]));
      (0..k).map(|p| A[..a, ..i, p] * B[..b, p, ..j]).sum()
tuned: rust
versions:
  9: {types: {T: {add: [i32, i64, u32, u64]}}}
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {A: "f32[batch,1,seq,64]", B: "f32[12,64,past]"}
    expect: ["f32[batch,12,seq,past]"]
  - given: {A: {type: "f32[2,2]", data: [1, 2, 3, 4]}, B: {type: "f32[2]", data: [10, 1]}}
    expect: [{type: "f32[2]", data: [12, 34]}]
  - given: {A: {type: "i32[2]", data: [1, 2]}, B: {type: "i32[2,2,1]", data: [3, 4, 5, 6]}}
    expect: [{type: "i32[2,1]", data: [11, 17]}]
  - doc: A sum of no products is 0.
    given: {A: {type: "f32[1,0]", data: []}, B: {type: "f32[0,2]", data: []}}
    expect: [{type: "f32[1,2]", data: [0, 0]}]
  - given: {A: "f32[2,3]", B: "f32[4,5]"}
    error: A has 3 columns, but B has 4 rows
