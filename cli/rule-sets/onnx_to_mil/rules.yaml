rewrite: identity
summary: Pass a tensor on.
types: {T: [f16, f32, i32, bool]}
inputs:
  x: T[*]
match:
  y: onnx.Identity(x)
replace:
  y: x
examples:
  - given: {x: "f32[n,3]"}
