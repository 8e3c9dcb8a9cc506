rewrite: to_sum
summary: A doubling as a sum.
inputs: {x: "f32[*]"}
match:
  y: onnx.Mul(x, 2.0)
replace:
  y: onnx.Add(x, x)
---
rewrite: to_product
summary: A sum as a doubling.
inputs: {x: "f32[*]"}
match:
  y: onnx.Add(x, x)
replace:
  y: onnx.Mul(x, 2.0)
