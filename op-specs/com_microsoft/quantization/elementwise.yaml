op: QLinearAdd
template: quantized_binary
with: {operation: Add}
summary: Add quantized tensors, and quantize the result.
examples:
  - given: {A: {type: "u8[2]", data: [2, 250]}, A_scale: 0.5, B: {type: "u8[1]", data: [4]}, B_scale: 1.0, C_scale: 0.5}
    expect: [{type: "u8[2]", data: [10, 255]}]
---
op: QLinearMul
template: quantized_binary
with: {operation: Mul}
summary: Multiply quantized tensors element by element, and quantize the result.
examples:
  - given: {A: {type: "i8[2]", data: [2, -6]}, A_scale: 0.5, B: {type: "i8[1]", data: [4]}, B_scale: 1.0, C_scale: 2.0}
    expect: [{type: "i8[2]", data: [2, -6]}]
---
op: QLinearSigmoid
template: quantized_unary
with:
  scale: X_scale
  zero_point: X_zero_point
  y_scale: Y_scale
  y_zero_point: Y_zero_point
  zero_of_y: if let Some(zero) = Y_zero_point { zero } else { tensor(T, 0) }
  result: onnx.Sigmoid(x)
summary: Apply Sigmoid to a quantized tensor, and quantize the result.
examples:
  - given: {X: {type: "i8[2]", data: [0, 100]}, X_scale: 1.0, Y_scale: 0.01}
    expect: [{type: "i8[2]", data: [50, 100]}]
---
op: QLinearLeakyRelu
template: quantized_unary
with:
  scale: X_scale
  zero_point: X_zero_point
  y_scale: Y_scale
  y_zero_point: Y_zero_point
  zero_of_y: if let Some(zero) = Y_zero_point { zero } else { tensor(T, 0) }
  result: onnx.LeakyRelu(x, alpha = alpha)
summary: Apply LeakyRelu to a quantized tensor, and quantize the result.
attrs:
  alpha: {type: float, default: 0.01, doc: The factor of negative elements.}
examples:
  - given: {X: {type: "i8[2]", data: [-8, 8]}, X_scale: 1.0, Y_scale: 1.0, alpha: 0.25}
    expect: [{type: "i8[2]", data: [-2, 8]}]
---
op: QLinearSoftmax
template: quantized_unary
with:
  scale: X_scale
  zero_point: x_zero_point
  y_scale: y_scale
  y_zero_point: y_zero_point
  zero_of_y: y_zero_point
  result: |
    {
      let shares = if opset >= 13 { onnx.Softmax(x, axis = axis) } else {
        onnx.Reshape(onnx.Softmax(onnx.Flatten(x, axis = axis), axis = -1), onnx.Shape(x), allowzero = true)
      };
      onnx.Mul(shares, onnx.Mul(onnx.Floor(onnx.Reciprocal(y_scale)), y_scale))
    }
summary: Apply Softmax to a quantized tensor, and quantize the result.
doc: As in onnxruntime, a share of 1 becomes `1 / y_scale` steps rounded down, and the others are in proportion.
inputs:
  y_zero_point: {optional: false}
attrs:
  axis: {type: int, default: -1, doc: The axis of the softmax.}
  opset: {type: int, doc: "The version of Softmax. Below 13, it is over `axis` and all later axes together."}
constraints:
  - check: in_range(axis, X.rank)
    message: axis {axis} is out of range for rank {X.rank}
examples:
  - given: {X: {type: "u8[2]", data: [7, 7]}, X_scale: 1.0, y_scale: 0.00390625, y_zero_point: 0, opset: 13}
    expect: [{type: "u8[2]", data: [128, 128]}]
---
op: QLinearWhere
summary: Choose each element from one of two quantized tensors, and quantize the result.
types:
  T: bytes
inputs:
  condition: {type: "bool[*]", doc: Where to take `X`. The three tensors are broadcast together.}
  X: {type: "T[*]", doc: The elements where the condition holds.}
  x_scale: {type: ["f32[]", "f32[1]"], doc: The scale of `X`.}
  x_zero_point: {type: ["T[]", "T[1]"], doc: The zero point of `X`.}
  Y: {type: "T[*]", doc: The other elements.}
  y_scale: {type: ["f32[]", "f32[1]"], doc: The scale of `Y`.}
  y_zero_point: {type: ["T[]", "T[1]"], doc: The zero point of `Y`.}
  z_scale: {type: ["f32[]", "f32[1]"], doc: The scale of the result.}
  z_zero_point: {type: ["T[]", "T[1]"], doc: The zero point of the result.}
outputs:
  Z: {type: "T[..broadcast_all([condition.shape, X.shape, Y.shape])]", doc: The quantized result.}
kernel:
  body:
    chosen: |
      onnx.Where(condition, onnx.DequantizeLinear(X, x_scale, x_zero_point),
        onnx.DequantizeLinear(Y, y_scale, y_zero_point))
    Z: onnx.QuantizeLinear(chosen, z_scale, z_zero_point)
examples:
  - given:
      condition: [true, false]
      X: {type: "u8[2]", data: [1, 2]}
      x_scale: 2.0
      x_zero_point: 0
      Y: {type: "u8[]", data: [9]}
      y_scale: 1.0
      y_zero_point: 4
      z_scale: 1.0
      z_zero_point: 0
    expect: [{type: "u8[2]", data: [2, 5]}]
---
op: QLinearConcat
summary: Join quantized tensors along an axis, at one scale.
types:
  T8: bytes
  TV: [bytes, f32]
inputs:
  Y_scale: {type: ["f32[]", "f32[1]"], doc: The scale of the result.}
  Y_zero_point: {type: ["T8[]", "T8[1]"], doc: The zero point of the result.}
  inputs: {type: "TV[*]", variadic: true, mixed: true, doc: "Each tensor, followed by its scale and its zero point."}
attrs:
  axis: {type: int, doc: The axis along which to join.}
constraints:
  - check: inputs.len() % 3 == 0
    message: each tensor must come with a scale and a zero point, but there are {inputs.len()} inputs
outputs:
  Y: {type: "T8[*]", doc: The quantized result.}
infer: body
kernel:
  body:
    parts: (0..inputs.len() / 3).map(|i| onnx.DequantizeLinear(inputs[3 * i], inputs[3 * i + 1], inputs[3 * i + 2]))
    Y: onnx.QuantizeLinear(onnx.Concat(parts, axis = axis), Y_scale, Y_zero_point)
examples:
  - given:
      Y_scale: "f32[]"
      Y_zero_point: "u8[]"
      inputs: ["u8[n,2]", "f32[]", "u8[]", "u8[n,3]", "f32[]", "u8[]"]
      axis: 1
    expect: ["u8[n,5]"]
