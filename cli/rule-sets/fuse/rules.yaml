rewrite: gelu
template: gelu
with: {product: "onnx.Mul(onnx.Mul(x, gate), 0.5)"}
summary: Replace the written-out GELU, with the factor 0.5 last.
---
rewrite: gelu_halving_gate
template: gelu
with: {product: "onnx.Mul(x, onnx.Mul(gate, 0.5))"}
summary: Replace the written-out GELU, with the factor 0.5 on the gate.
---
rewrite: gelu_halving_input
template: gelu
with: {product: "onnx.Mul(onnx.Mul(x, 0.5), gate)"}
summary: Replace the written-out GELU, with the factor 0.5 on the input.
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
template: norm
summary: Replace the written-out layer normalization.
inputs:
  bias: T[n]
match:
  centered: onnx.Sub(x, onnx.ReduceMean(x, axes))
  deviation: onnx.Sqrt(onnx.Add(onnx.ReduceMean(onnx.Pow(centered, 2.0), axes), epsilon))
  y: onnx.Add(onnx.Mul(onnx.Div(centered, deviation), scale), bias)
replace:
  y: onnx.LayerNormalization(x, scale, bias, epsilon = epsilon.value)
examples:
  - given: {x: "f32[b,s,4]", axes: [-1], epsilon: 1.0e-5, scale: "f32[4]", bias: "f32[4]"}
---
rewrite: layer_norm_around_rms_norm
template: norm
summary: Replace a layer normalization whose inner part has already become an RMS normalization.
inputs:
  epsilon: null
  bias: T[n]
attrs: {small: float}
constraints: {remove: [epsilon]}
match:
  centered: onnx.Sub(x, onnx.ReduceMean(x, axes))
  y: onnx.Add(onnx.RMSNormalization(centered, scale, epsilon = small), bias)
replace:
  when: small > 0.0
  steps:
    y: onnx.LayerNormalization(x, scale, bias, epsilon = small)
examples:
  - given: {x: "f32[b,s,4]", axes: [-1], small: 1.0e-5, scale: "f32[4]", bias: "f32[4]"}
---
rewrite: rms_norm
template: rms_norm
with: {normalized: "onnx.Div(x, root)"}
summary: Replace the written-out RMS normalization, with a division.
---
rewrite: rms_norm_by_quotient
template: rms_norm
with: {normalized: "onnx.Mul(x, onnx.Div(1.0, root))"}
summary: Replace the written-out RMS normalization, with a factor of `1 / root`.
---
rewrite: rms_norm_by_reciprocal
template: rms_norm
with: {normalized: "onnx.Mul(x, onnx.Reciprocal(root))"}
summary: Replace the written-out RMS normalization, with a Reciprocal.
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
---
rewrite: attention
template: attention
with: {scores: products, scale: "1.0"}
summary: Replace written-out attention.
examples:
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1}
---
rewrite: attention_with_divisor
template: [attention, constant_factor]
with: {scores: "onnx.Div(products, factor)", scale: 1.0 / factor.value}
summary: Replace written-out attention that divides its scores by a constant.
examples:
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1, factor: 2.0}
---
rewrite: attention_with_factor
template: [attention, constant_factor]
with: {scores: "onnx.Mul(products, factor)", scale: factor.value}
summary: Replace written-out attention that multiplies its scores by a constant.
examples:
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1, factor: 0.5}
---
rewrite: masked_attention
template: masked_attention
with: {scores: products, scale: "1.0"}
summary: Replace written-out attention that adds a mask to its scores.
examples:
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1, mask: "f32[b,1,s,t]"}
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1, mask: "f32[b,1,1,t]"}
  - given: {q: "f32[1,1,3,2]", kt: "f32[1,1,2,2]", v: "f32[1,1,2,2]", axis: 3, mask: [0.0, -.inf]}
---
rewrite: masked_attention_with_divisor
template: [masked_attention, constant_factor]
with: {scores: "onnx.Div(products, factor)", scale: 1.0 / factor.value}
summary: Replace written-out attention that divides its scores by a constant and adds a mask.
examples:
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1, factor: 2.0, mask: "f32[b,1,1,t]"}
---
rewrite: masked_attention_with_factor
template: [masked_attention, constant_factor]
with: {scores: "onnx.Mul(products, factor)", scale: factor.value}
summary: Replace written-out attention that multiplies its scores by a constant and adds a mask.
examples:
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1, factor: 0.5, mask: "f32[t]"}
---
rewrite: window_masks
summary: Add up the two masks of attention in shifted windows, as Swin has them, so that it can be fused.
types: {T: f32}
inputs:
  scores: T[all, heads, queries, keys]
  v: T[all, heads, keys, ?]
  bias: T[1, heads, queries, keys]
  shift: T[1, windows, 1, queries, keys]
  split: i64[5]
  joined: i64[4]
attrs: {axis: int}
constraints:
  - split.values[1..] == [windows, heads, queries, keys] && joined.values == [-1, heads, queries, keys]
  - heads > 0 && queries > 0 && keys > 0 && windows > 0
match:
  shifted: onnx.Add(onnx.Reshape(onnx.Add(scores, bias), split), shift)
  y: onnx.MatMul(onnx.Softmax(onnx.Reshape(shifted, joined), axis = axis), v)
replace:
  each: onnx.Expand(onnx.Add(bias, shift), [all / windows, 1, 1, 1, 1])
  mask: onnx.Reshape(each, [-1, heads, queries, keys])
  y: onnx.MatMul(onnx.Softmax(onnx.Add(scores, mask), axis = axis), v)
examples:
  - given:
      scores: f32[6,2,4,4]
      v: f32[6,2,4,3]
      bias: f32[1,2,4,4]
      shift: f32[1,3,1,4,4]
      split: [2, 3, 2, 4, 4]
      joined: [-1, 2, 4, 4]
      axis: -1
---
rewrite: scaled_queries
template: [into_attention, constant_factor]
summary: Take a factor of the queries into the scale of their Attention.
match:
  y: onnx.Attention(onnx.Mul(q, factor), k, v, mask, scale = scale)
replace:
  y: onnx.Attention(q, k, v, mask, scale = scale * factor.value)
examples:
  - given: {q: "f32[b,2,s,3]", k: "f32[b,2,t,3]", v: "f32[b,2,t,4]", scale: 1.0, factor: 0.5}
---
rewrite: scaled_keys
template: [into_attention, constant_factor]
summary: Take a factor of the transposed keys into the scale of their Attention.
attrs: {perm: ints}
match:
  y: onnx.Attention(q, onnx.Transpose(onnx.Mul(k, factor), perm = perm), v, mask, scale = scale)
replace:
  y: onnx.Attention(q, onnx.Transpose(k, perm = perm), v, mask, scale = scale * factor.value)
examples:
  - given: {q: "f32[b,2,s,3]", k: "f32[b,2,3,t]", v: "f32[b,2,t,4]", perm: [0, 1, 3, 2], scale: 1.0, factor: [0.5]}
---
rewrite: transposed_keys
template: into_attention
summary: Merge two Transposes of the keys of an Attention.
attrs: {first: ints, second: ints}
match:
  y: onnx.Attention(q, onnx.Transpose(onnx.Transpose(k, perm = first), perm = second), v, mask, scale = scale)
replace:
  perm: first.pick(second)
  y: onnx.Attention(q, if perm == (0..4) { k } else { onnx.Transpose(k, perm = perm) }, v, mask, scale = scale)
examples:
  - given: {q: "f32[1,2,5,3]", k: "f32[1,6,2,3]", v: "f32[1,2,6,4]", first: [0, 2, 3, 1], second: [0, 1, 3, 2], scale: 1.0}
  - given: {q: "f32[1,2,5,3]", k: "f32[1,2,6,3]", v: "f32[1,2,6,4]", first: [0, 1, 3, 2], second: [0, 1, 3, 2], scale: 1.0}
