op: Trilu
since: 14
summary: Keep the upper or lower triangle of each matrix, and zero the rest.
types:
  T: [basic, bf16]
inputs:
  input:
    type: T[..batch, rows, columns]
    doc: Matrices.
  k:
    type: ["i64[]", "i64[1]"]
    optional: true
    doc: The last diagonal to keep, as columns to the right of the main one; 0 by default.
attrs:
  upper:
    type: bool
    default: true
    doc: Whether to keep what lies above that diagonal, or below it.
let:
  diagonal: k.map_or(0, |k| k.value)
outputs:
  output:
    type: T[..batch, rows, columns]
    doc: The triangles.
kernel:
  formula:
    output[..b, i, j]: |
      let is_kept = if upper { j - i >= diagonal } else { j - i <= diagonal };
      if is_kept { input[..b, i, j] } else { 0 }
examples:
  - given: {input: "f32[b,s,s]"}
    expect: ["f32[b,s,s]"]
  - given: {input: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, k: 1}
    expect: [{type: "i32[2,3]", data: [0, 2, 3, 0, 0, 6]}]
  - given: {input: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, upper: false}
    expect: [{type: "i32[2,3]", data: [1, 0, 0, 4, 5, 0]}]
