op: MatMulInteger
since: 10
summary: Multiply matrices of 8-bit integers, less their zero points, into 32-bit sums.
doc: The shapes combine as in MatMul.
types:
  T1: [i8, u8]
  T2: [i8, u8]
inputs:
  A:
    type: T1[.., k]
    doc: The left matrices.
  B:
    type: T2[.., ?]
    doc: The right matrices.
  a_zero_point:
    type: T1[*]
    optional: true
    doc: What to subtract from all of `A`, or from each row.
  b_zero_point:
    type: T2[*]
    optional: true
    doc: What to subtract from all of `B`, or from each column.
constraints:
  - check: k == matmul_depth(B.shape)
    message: A has {k} columns, but B has {matmul_depth(B.shape)} rows
  - check: a_zero_point.is_none_or(|zero| serves_matrices(zero.shape, A.shape, -1))
    message: a_zero_point must be one number, or one for each row
  - check: b_zero_point.is_none_or(|zero| serves_matrices(zero.shape, B.shape, -2))
    message: b_zero_point must be one number, or one for each column
outputs:
  Y:
    type: i32[..matmul_shape(A.shape, B.shape)]
    doc: The products.
cost: matmul_shape(A.shape, B.shape).product() * k
kernel:
  formula:
    left[..at < A.shape]: |
      A[..at] - a_zero_point.map_or(0, |zero| {
        let own = per_row(zero.shape);
        zero[..unravel(ravel(broadcast_from(at, own), own), zero.shape)]
      })
    right[..at < B.shape]: B[..at] - b_zero_point.map_or(0, |zero| zero[..broadcast_from(at, zero.shape)])
    Y[..at]: |
      let stack = at[..max(max(A.rank, B.rank) - 2, 0)];
      let row = at[stack.len()..stack.len() + min(A.rank - 1, 1)];
      let column = at[stack.len() + row.len()..];
      (0..k).map(|p| {
        left[..broadcast_from([..stack, ..row, p], A.shape)] * right[..broadcast_from([..stack, p, ..column], B.shape)]
      }).sum()
tuned: rust
examples:
  - given:
      A: {type: "u8[2,2]", data: [255, 255, 3, 4]}
      B: {type: "i8[2,2]", data: [127, 1, 127, 2]}
      a_zero_point: {type: "u8[2]", data: [0, 5]}
    expect: [{type: "i32[2,2]", data: [64770, 765, -381, -4]}]
  - given: {A: "u8[2,3]", B: "u8[3,4]", b_zero_point: "u8[3]"}
    error: one for each column
---
op: QLinearMatMul
since: 10
summary: Multiply quantized matrices, and quantize the product.
doc: The shapes combine as in MatMul, and the product is rounded as in QuantizeLinear.
types:
  TS: [f32]
  T1: [i8, u8]
  T2: [i8, u8]
  T3: [i8, u8]
inputs:
  a:
    type: T1[.., k]
    doc: The left matrices.
  a_scale:
    type: TS[*]
    doc: The scale of all of `a`, or of each row.
  a_zero_point:
    type: T1[*]
    doc: Its zero point, likewise.
  b:
    type: T2[.., ?]
    doc: The right matrices.
  b_scale:
    type: TS[*]
    doc: The scale of all of `b`, or of each column.
  b_zero_point:
    type: T2[*]
    doc: Its zero point, likewise.
  y_scale:
    type: ["TS[]", "TS[1]"]
    doc: The scale of the result.
  y_zero_point:
    type: ["T3[]", "T3[1]"]
    doc: The zero point of the result.
constraints:
  - check: k == matmul_depth(b.shape)
    message: a has {k} columns, but b has {matmul_depth(b.shape)} rows
  - check: serves_matrices(a_scale.shape, a.shape, -1) && serves_matrices(a_zero_point.shape, a.shape, -1)
    message: a_scale and a_zero_point must be one number, or one for each row
  - check: serves_matrices(b_scale.shape, b.shape, -2) && serves_matrices(b_zero_point.shape, b.shape, -2)
    message: b_scale and b_zero_point must be one number, or one for each column
outputs:
  y:
    type: T3[..matmul_shape(a.shape, b.shape)]
    doc: The quantized products.
cost: matmul_shape(a.shape, b.shape).product() * k
kernel:
  body:
    a_zeros: onnx.Cast(onnx.Reshape(a_zero_point, per_row(a_zero_point.shape)), to = f64)
    a_scales: onnx.Cast(onnx.Reshape(a_scale, per_row(a_scale.shape)), to = f64)
    left: onnx.Mul(onnx.Sub(onnx.Cast(a, to = f64), a_zeros), a_scales)
    right: onnx.Mul(onnx.Sub(onnx.Cast(b, to = f64), onnx.Cast(b_zero_point, to = f64)), onnx.Cast(b_scale, to = f64))
    steps: onnx.Div(onnx.MatMul(left, right), onnx.Cast(onnx.Squeeze(y_scale), to = f64))
    y: onnx.QuantizeLinear(onnx.Cast(steps, to = f32), tensor(f32, 1.0), y_zero_point)
versions:
  21:
    types:
      TS: {add: [f16, bf16]}
      T1: {add: [float8]}
      T2: {add: [float8]}
      T3: {add: [float8]}
examples:
  - given:
      a: {type: "u8[1,2]", data: [12, 14]}
      a_scale: {type: "f32[]", data: [0.5]}
      a_zero_point: {type: "u8[]", data: [10]}
      b: {type: "i8[2,2]", data: [3, 100, 4, 100]}
      b_scale: {type: "f32[2]", data: [1, 2]}
      b_zero_point: {type: "i8[2]", data: [0, 0]}
      y_scale: {type: "f32[]", data: [2]}
      y_zero_point: {type: "u8[]", data: [1]}
    expect: [{type: "u8[1,2]", data: [7, 255]}]
  - given:
      a: u8[2,3]
      a_scale: f32[3]
      a_zero_point: u8[3]
      b: u8[3,4]
      b_scale: f32[]
      b_zero_point: u8[]
      y_scale: f32[]
      y_zero_point: u8[]
    error: one for each row
