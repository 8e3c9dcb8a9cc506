rewrite: gelu
summary: Replace the written-out GELU, with the factor 0.5 last.
types: {T: floats}
inputs: {x: "T[*]"}
match:
  gate: onnx.Add(onnx.Erf(onnx.Div(x, sqrt(2.0))), 1.0)
  y: onnx.Mul(onnx.Mul(x, gate), 0.5)
replace:
  y: onnx.Gelu(x)
examples:
  - given: {x: "f32[n,8]"}
---
rewrite: gelu_halving_gate
summary: Replace the written-out GELU, with the factor 0.5 on the gate.
types: {T: floats}
inputs: {x: "T[*]"}
match:
  gate: onnx.Add(onnx.Erf(onnx.Div(x, sqrt(2.0))), 1.0)
  y: onnx.Mul(x, onnx.Mul(gate, 0.5))
replace:
  y: onnx.Gelu(x)
examples:
  - given: {x: "f32[n,8]"}
---
rewrite: gelu_halving_input
summary: Replace the written-out GELU, with the factor 0.5 on the input.
types: {T: floats}
inputs: {x: "T[*]"}
match:
  gate: onnx.Add(onnx.Erf(onnx.Div(x, sqrt(2.0))), 1.0)
  y: onnx.Mul(onnx.Mul(x, 0.5), gate)
replace:
  y: onnx.Gelu(x)
examples:
  - given: {x: "f32[n,8]"}
---
rewrite: gelu_by_tanh
summary: Replace the written-out approximation of GELU.
types: {T: floats}
inputs: {x: "T[*]"}
match:
  inner: onnx.Add(x, onnx.Mul(onnx.Pow(x, 3.0), 0.044715))
  gate: onnx.Add(onnx.Tanh(onnx.Mul(inner, 0.7978845608028654)), 1.0)
  y: onnx.Mul(onnx.Mul(x, 0.5), gate)
replace:
  y: onnx.Gelu(x, approximate = "tanh")
examples:
  - given: {x: "f32[n,8]"}
---
rewrite: layer_norm
summary: Replace the written-out layer normalization.
types: {T: f32}
inputs:
  x: T[.., n]
  axes: {type: "i64[1]", const: true}
  epsilon: {type: "T[]", const: true}
  scale: T[n]
  bias: T[n]
constraints:
  - axes.value == -1 || axes.value == x.rank - 1
  - epsilon.value > 0.0 && n > 0
match:
  centered: onnx.Sub(x, onnx.ReduceMean(x, axes))
  deviation: onnx.Sqrt(onnx.Add(onnx.ReduceMean(onnx.Pow(centered, 2.0), axes), epsilon))
  y: onnx.Add(onnx.Mul(onnx.Div(centered, deviation), scale), bias)
replace:
  y: onnx.LayerNormalization(x, scale, bias, epsilon = epsilon.value)
examples:
  - given: {x: "f32[b,s,4]", axes: [-1], epsilon: 1.0e-5, scale: "f32[4]", bias: "f32[4]"}
---
rewrite: rms_norm
summary: Replace the written-out RMS normalization, with a division.
types: {T: f32}
inputs:
  x: T[.., n]
  axes: {type: "i64[1]", const: true}
  epsilon: {type: "T[]", const: true}
  scale: T[n]
constraints:
  - axes.value == -1 || axes.value == x.rank - 1
  - epsilon.value > 0.0 && n > 0
match:
  root: onnx.Sqrt(onnx.Add(onnx.ReduceMean(onnx.Pow(x, 2.0), axes), epsilon))
  y: onnx.Mul(onnx.Div(x, root), scale)
replace:
  y: onnx.RMSNormalization(x, scale, epsilon = epsilon.value)
examples:
  - given: {x: "f32[b,s,4]", axes: [-1], epsilon: 1.0e-5, scale: "f32[4]"}
---
rewrite: rms_norm_by_quotient
summary: Replace the written-out RMS normalization, with a factor of `1 / root`.
types: {T: f32}
inputs:
  x: T[.., n]
  axes: {type: "i64[1]", const: true}
  epsilon: {type: "T[]", const: true}
  scale: T[n]
constraints:
  - axes.value == -1 || axes.value == x.rank - 1
  - epsilon.value > 0.0 && n > 0
match:
  root: onnx.Sqrt(onnx.Add(onnx.ReduceMean(onnx.Pow(x, 2.0), axes), epsilon))
  y: onnx.Mul(onnx.Mul(x, onnx.Div(1.0, root)), scale)
replace:
  y: onnx.RMSNormalization(x, scale, epsilon = epsilon.value)
examples:
  - given: {x: "f32[b,s,4]", axes: [-1], epsilon: 1.0e-5, scale: "f32[4]"}
---
rewrite: rms_norm_by_reciprocal
summary: Replace the written-out RMS normalization, with a Reciprocal.
types: {T: f32}
inputs:
  x: T[.., n]
  axes: {type: "i64[1]", const: true}
  epsilon: {type: "T[]", const: true}
  scale: T[n]
constraints:
  - axes.value == -1 || axes.value == x.rank - 1
  - epsilon.value > 0.0 && n > 0
match:
  root: onnx.Sqrt(onnx.Add(onnx.ReduceMean(onnx.Pow(x, 2.0), axes), epsilon))
  y: onnx.Mul(onnx.Mul(x, onnx.Reciprocal(root)), scale)
replace:
  y: onnx.RMSNormalization(x, scale, epsilon = epsilon.value)
examples:
  - given: {x: "f32[b,s,4]", axes: [-1], epsilon: 1.0e-5, scale: "f32[4]"}
---
rewrite: gemm
summary: Merge a product of two matrices and its bias.
types: {T: [f32, f64]}
inputs: {a: "T[m, k]", b: "T[k, n]", bias: "T[n]"}
# With nothing to sum, some runtimes leave the bias out.
constraints: [k > 0]
match:
  y: onnx.Add(onnx.MatMul(a, b), bias)
replace:
  y: onnx.Gemm(a, b, bias)
examples:
  - given: {a: "f32[m,3]", b: "f32[3,4]", bias: "f32[4]"}
