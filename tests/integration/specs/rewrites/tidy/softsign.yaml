rewrite: softsign
summary: Replace the written-out softsign by the op.
types: {T: floats}
inputs:
  x: T[*]
match:
  size: onnx.Abs(x)
  y: onnx.Div(x, onnx.Add(size, 1.0))
replace:
  y: onnx.Softsign(x)
examples:
  - given: {x: "f32[n,8]"}
