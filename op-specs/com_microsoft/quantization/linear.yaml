op: QuantizeLinear
template: scaled_along_axis
with: {scale: y_scale}
summary: Quantize a tensor as `round(x / y_scale) + y_zero_point`.
doc: This is ONNX's op, with 16-bit and 4-bit results in models of any opset.
types:
  T1: [f16, f32]
  T2: [bytes, i16, u16, i4, u4]
inputs:
  x: {type: "T1[*]", doc: The numbers to quantize.}
  y_scale: {type: "T1[*]", doc: The step between quantized values.}
  y_zero_point: {type: "T2[*]", optional: true, doc: "The value that stands for 0, by default the `u8` 0."}
outputs:
  y: {type: "(y_zero_point.map_or(u8, |zero| zero.dtype))[..x.shape]", doc: The quantized values.}
kernel:
  body:
    y: onnx.QuantizeLinear(x, y_scale, y_zero_point, axis = axis)
examples:
  - given: {x: [-1, 300], y_scale: 0.5, y_zero_point: {type: "u16[]", data: [10]}}
    expect: [{type: "u16[2]", data: [8, 610]}]
---
op: DequantizeLinear
template: scaled_along_axis
with: {scale: x_scale}
summary: Turn quantized values back into `(x - x_zero_point) * x_scale`.
doc: This is ONNX's op, with 16-bit and 4-bit inputs in models of any opset.
types:
  T1: [bytes, i16, u16, i32, i4, u4]
  T2: [f16, f32]
inputs:
  x: {type: "T1[*]", doc: The quantized values.}
  x_scale: {type: "T2[*]", doc: The step between quantized values.}
  x_zero_point: {type: "T1[*]", optional: true, doc: "The value that stands for 0, by default 0."}
outputs:
  y: {type: "T2[..x.shape]", doc: The numbers that they stand for.}
kernel:
  body:
    y: onnx.DequantizeLinear(x, x_scale, x_zero_point, axis = axis)
examples:
  - given: {x: {type: "i16[2]", data: [-2, 600]}, x_scale: {type: "f32[]", data: [0.5]}}
    expect: [{type: "f32[2]", data: [-1, 300]}]
