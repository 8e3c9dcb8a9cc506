op: MatMulIntegerToFloat
template: integer_product
summary: Multiply quantized matrices into floats, and add a bias.
types:
  T1: bytes
  T2: bytes
  T3: [f16, f32]
inputs:
  A: {type: "T1[.., k]", doc: The left matrices.}
  B: {type: "T2[.., ?]", doc: The right matrices.}
  a_scale: {type: "T3[*]", doc: The scale of `A`.}
  b_scale: {type: "T3[*]", doc: "The scale of `B`, or of each of its columns."}
  a_zero_point: {type: "T1[*]", optional: true, doc: "The zero point of `A`, 0 by default."}
  b_zero_point: {type: "T2[*]", optional: true, doc: "The zero point of `B`, or of each of its columns."}
  bias: {type: "T3[?]", optional: true, doc: What to add to each row of the result.}
constraints:
  - check: B.rank == 1 && a_scale.size == 1 || stretches_to(a_scale.shape, matmul_shape(A.shape, B.shape))
    message: a_scale of shape {a_scale.shape} does not broadcast to the result
outputs:
  Y: {type: "T3[..matmul_shape(A.shape, B.shape)]", doc: The products.}
kernel:
  body:
    sums: onnx.Cast(onnx.MatMulInteger(A, B, a_zero_point, b_zero_point), to = f32)
    scaled: |
      if T3 == f32 { onnx.Mul(sums, onnx.Mul(a_scale, b_scale)) } else {
        onnx.Cast(onnx.Mul(sums, onnx.Mul(onnx.Cast(a_scale, to = f32), onnx.Cast(b_scale, to = f32))), to = T3)
      }
    biased: if let Some(b) = bias { onnx.Add(scaled, b) } else { scaled }
    Y: if B.rank == 1 { onnx.Reshape(biased, A.shape[..-1], allowzero = true) } else { biased }
examples:
  - given:
      A: {type: "u8[1,2]", data: [1, 2]}
      B: {type: "i8[2,1]", data: [3, -4]}
      a_scale: [0.5]
      b_scale: [4]
      bias: [1]
    expect: [{type: "f32[1,1]", data: [-9]}]
  - doc: Two vectors give a scalar.
    given:
      A: {type: "u8[2]", data: [1, 2]}
      B: {type: "i8[2]", data: [3, 4]}
      a_scale: {type: "f32[]", data: [2]}
      b_scale: {type: "f32[1]", data: [0.5]}
    expect: [{type: "f32[]", data: [11]}]
---
op: DynamicQuantizeMatMul
template: integer_product
summary: Quantize floats to bytes by their range, and multiply them by a quantized matrix.
types:
  T2: bytes
inputs:
  A: {type: "f32[.., k]", doc: The left matrices.}
  B: {type: "T2[.., ?]", doc: The right matrices.}
  b_scale: {type: "f32[*]", doc: "The scale of `B`, or of each of its columns."}
  b_zero_point: {type: "T2[*]", optional: true, doc: "The zero point of `B`, or of each of its columns."}
  bias: {type: "f32[?]", optional: true, doc: What to add to each row of the result.}
outputs:
  Y: {type: "f32[..matmul_shape(A.shape, B.shape)]", doc: The products.}
kernel:
  body:
    a, scale, zero: onnx.DynamicQuantizeLinear(A)
    Y: com_microsoft.MatMulIntegerToFloat(a, B, scale, b_scale, zero, b_zero_point, bias)
examples:
  - given: {A: {type: "f32[1,2]", data: [1.2, 255]}, B: {type: "i8[2,1]", data: [10, 1]}, b_scale: 2.0}
    expect: [{type: "f32[1,1]", data: [530]}]
  - given: {A: "f32[b,s,8]", B: "i8[8,4]", b_scale: "f32[3]"}
    error: one for each column
---
op: QGemm
template: transposable
summary: Multiply quantized matrices and add a bias, into floats or quantized values.
types:
  TA: bytes
  TB: bytes
  TYZ: bytes
inputs:
  A: {type: "TA[?, ?]", doc: The left matrix.}
  a_scale: {type: ["f32[]", "f32[1]"], doc: The scale of `A`.}
  a_zero_point: {type: ["TA[]", "TA[1]"], doc: The zero point of `A`.}
  B: {type: "TB[?, ?]", doc: The right matrix.}
  b_scale: {type: ["f32[]", "f32[?]"], doc: "The scale of `B`, or one for each column of the result."}
  b_zero_point: {type: ["TB[]", "TB[?]"], doc: "The zero point of `B`, in the same way."}
  C: {type: "i32[*]", optional: true, doc: "A bias at the scale `alpha * a_scale * b_scale`, which is broadcast."}
  y_scale: {type: ["f32[]", "f32[1]"], optional: true, doc: "The scale of the result, if it is quantized."}
  y_zero_point: {type: ["TYZ[]", "TYZ[1]"], optional: true, doc: "The zero point of the result, if it is quantized."}
let:
  left: if transA { A.shape.rev() } else { A.shape }
  right: if transB { B.shape.rev() } else { B.shape }
constraints:
  - check: left[1] == right[0]
    message: cannot multiply {left} by {right}
  - check: serves_matrices(b_scale.shape, right, -2)
    message: b_scale must have 1 or {right[1]} elements
  - check: C.is_none_or(|bias| stretches_to(bias.shape, [left[0], right[1]]))
    message: C does not broadcast to {[left[0], right[1]]}
  - check: y_scale.is_some() == y_zero_point.is_some()
    message: give both y_scale and y_zero_point, or neither
outputs:
  Y: {type: "(y_zero_point.map_or(f32, |zero| zero.dtype))[left[0], right[1]]", doc: The result.}
kernel:
  body:
    product: >
      onnx.MatMulInteger(if transA { onnx.Transpose(A) } else { A }, if transB { onnx.Transpose(B) } else { B },
        a_zero_point, b_zero_point)
    sums: if let Some(bias) = C { onnx.Add(product, bias) } else { product }
    real: onnx.Mul(onnx.Cast(sums, to = f32), onnx.Mul(onnx.Mul(a_scale, alpha), b_scale))
    Y: if let Some(scale) = y_scale { onnx.QuantizeLinear(real, scale, y_zero_point) } else { real }
examples:
  - given:
      A: {type: "u8[1,2]", data: [2, 3]}
      a_scale: 0.5
      a_zero_point: 1
      B: {type: "i8[1,2]", data: [3, 4]}
      b_scale: 1.0
      b_zero_point: 0
      C: [1]
      transB: true
    expect: [{type: "f32[1,1]", data: [6]}]
