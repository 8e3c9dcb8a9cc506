rewrite: transposes
summary: Attributes that are bound by name.
inputs: {x: "f32[*]"}
attrs: {first: ints, second: ints}
match:
  y: onnx.Transpose(onnx.Transpose(x, perm = first), perm = second)
replace:
  y: onnx.Transpose(x, perm = first.pick(second))
examples:
  - given: {x: "f32[n,3,4]", first: [1, 2, 0], second: [0, 2, 1]}
---
rewrite: negations
summary: A tensor that is passed on, under a constraint.
inputs: {x: "f32[n]"}
constraints: [n >= 2]
match:
  y: onnx.Neg(onnx.Neg(x))
replace: {y: x}
examples:
  - given: {x: "f32[n+2]"}
---
rewrite: mish
summary: An op that older opsets lack.
inputs: {x: "f32[*]"}
match:
  y: onnx.Mul(x, onnx.Tanh(onnx.Softplus(x)))
replace:
  y: onnx.Mish(x)
examples:
  - given: {x: "f32[n]"}
