op: Det
since: 11
summary: Compute the determinant of each square matrix.
types:
  T: [f16, f32, f64]
inputs:
  X:
    type: T[..batch, n, n]
    doc: A matrix, or a stack of them.
outputs:
  Y:
    type: T[..batch]
    doc: The determinants.
kernel: rust
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[2,2,2]", data: [0, 2, 3, 4, 1, 2, 2, 4]}}
    expect: [{type: "f32[2]", data: [-6, 0]}]
  - given: {X: "f32[2,3]"}
    error: X must be
