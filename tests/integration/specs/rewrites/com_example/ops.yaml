op: Center
summary: Subtract the mean of the last axis and a bias.
types: {T: floats}
inputs: {x: "T[*]", bias: "T[n]"}
attrs:
  gain: {type: float, default: 1.0}
outputs: {y: "T[*]"}
infer: body
kernel:
  body:
    centered: onnx.Sub(x, onnx.ReduceMean(x, [-1]))
    y: onnx.Add(onnx.Mul(centered, gain), onnx.Neg(bias))
---
op: Opaque
summary: It has no kernel.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
