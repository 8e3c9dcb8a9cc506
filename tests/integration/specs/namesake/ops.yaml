op: Double
summary: Double each element.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
kernel:
  body:
    y: onnx.Add(x, x)
---
op: Quadruple
summary: Double each element twice.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
kernel:
  body:
    y: onnx.Double(onnx.Double(x))
