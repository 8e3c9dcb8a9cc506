op: EyeLike
since: 9
summary: Make a matrix of zeros with ones on a diagonal, in the shape of another.
types:
  T1: [integers, f16, f32, f64, bool]
  T2: [integers, f16, f32, f64, bool]
inputs:
  input:
    type: T1[rows, columns]
    shape_only: true
    doc: The matrix whose shape to take.
attrs:
  dtype:
    type: dtype
    optional: true
    binds: T2
    doc: The element type, by default the input's.
  k:
    type: int
    default: 0
    doc: The diagonal, as columns to the right of the main one.
outputs:
  output:
    type: (dtype.unwrap_or(T1))[rows, columns]
    doc: The matrix.
kernel:
  formula:
    output[i, j]: j - i == k
versions:
  22: {types: {T1: {add: [bf16]}, T2: {add: [bf16]}}}
examples:
  - given: {input: "f32[n,n]", dtype: bool}
    expect: ["bool[n,n]"]
  - given: {input: {type: "i32[2,3]", data: [5, 5, 5, 5, 5, 5]}, k: 1}
    expect: [{type: "i32[2,3]", data: [0, 1, 0, 0, 0, 1]}]
