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
kernel:
  formula:
    # Gaussian elimination: `left[.., s, i, j]` is the matrix before step `s`.
    pivot[..b < batch, s < n]: s + (s..n).map(|i| abs(left[..b, s, i, s])).argmax()
    left[..b < batch, s < n, i < n, j < n]: |
      if s == 0 { X[..b, i, j] } else {
        let (t, top) = (s - 1, pivot[..b, s - 1]);
        let row = if i == top { t } else { i };
        let factor = if left[..b, t, top, t] == 0 { 0 } else { left[..b, t, row, t] / left[..b, t, top, t] };
        left[..b, t, row, j] - factor * left[..b, t, top, j]
      }
    Y[..b]: (0..n).map(|s| left[..b, s, pivot[..b, s], s] * if pivot[..b, s] == s { 1 } else { -1 }).product() + 0
tuned: rust
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[2,2,2]", data: [0, 2, 3, 4, 1, 2, 2, 4]}}
    expect: [{type: "f32[2]", data: [-6, 0]}]
  - given: {X: "f32[2,3]"}
    error: X must be
