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
---
rewrite: attention
summary: Replace written-out attention.
doc: "`kt` holds the keys, transposed. Other rules then take the factors of `q` and `kt` into the scale."
types: {T: f32}
inputs:
  q: T[batch, heads, queries, size]
  kt: T[batch, heads, size, keys]
  v: T[batch, heads, keys, width]
attrs: {axis: int}
constraints:
  - axis == -1 || axis == 3
  - heads > 0 && size > 0 && width > 0
match:
  y: onnx.MatMul(onnx.Softmax(onnx.MatMul(q, kt), axis = axis), v)
replace:
  y: onnx.Attention(q, onnx.Transpose(kt, perm = [0, 1, 3, 2]), v, scale = 1.0)
examples:
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1}
---
rewrite: masked_attention
summary: Replace written-out attention that adds a mask to its scores.
doc: A query whose keys are all masked keeps its result, which takes four nodes on the mask.
types: {T: f32}
inputs:
  q: T[batch, heads, queries, size]
  kt: T[batch, heads, size, keys]
  v: T[batch, heads, keys, width]
  mask: T[..dims]
attrs: {axis: int}
constraints:
  - axis == -1 || axis == 3
  - heads > 0 && size > 0 && width > 0
  - mask.rank >= 1 && stretches_to(dims[..-1], [batch, heads, queries])
match:
  y: onnx.MatMul(onnx.Softmax(onnx.Add(onnx.MatMul(q, kt), mask), axis = axis), v)
replace:
  # Softmax weighs a row of the least finite number evenly, where onnxruntime's Attention gives zeros.
  # The greatest factor below 1 moves each number by one rounding step, and so off that one.
  raised: onnx.Mul(mask, 0.99999994)
  # Softmax gives NaN for a row of -inf, where Attention gives zeros. The second term is NaN there, and else 0.
  exact: onnx.Add(raised, onnx.Mul(onnx.ReduceMax(mask, [-1]), 0.0))
  # onnxruntime does not broadcast a mask along its last two axes.
  is_whole: dims[-2..] == [queries, keys]
  lengths: onnx.Concat([onnx.Shape(q, start = 2, end = 3), onnx.Shape(v, start = 2, end = 3)], axis = 0)
  whole: if is_static(is_whole) && is_whole { exact } else { onnx.Expand(exact, lengths) }
  y: onnx.Attention(q, onnx.Transpose(kt, perm = [0, 1, 3, 2]), v, whole, scale = 1.0)
examples:
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1, mask: "f32[b,1,s,t]"}
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1, mask: "f32[b,1,1,t]"}
  - given: {q: "f32[1,1,3,2]", kt: "f32[1,1,2,2]", v: "f32[1,1,2,2]", axis: 3, mask: [0.0, -.inf]}
---
rewrite: divided_scores
summary: Move a divisor of the scores to the keys, so that `attention` applies.
types: {T: f32}
inputs:
  q: T[batch, heads, ?, ?]
  kt: T[batch, heads, ?, ?]
  v: T[batch, heads, ?, ?]
  factor: {type: "T[]", const: true}
attrs: {axis: int}
constraints: [is_scale(factor.value)]
match:
  scores: onnx.Div(onnx.MatMul(q, kt), factor)
  y: onnx.MatMul(onnx.Softmax(scores, axis = axis), v)
replace:
  moved: onnx.MatMul(q, onnx.Mul(kt, 1.0 / factor.value))
  y: onnx.MatMul(onnx.Softmax(moved, axis = axis), v)
examples:
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1, factor: 2.0}
---
rewrite: multiplied_scores
summary: Move a factor of the scores to the keys, so that `attention` applies.
types: {T: f32}
inputs:
  q: T[batch, heads, ?, ?]
  kt: T[batch, heads, ?, ?]
  v: T[batch, heads, ?, ?]
  factor: {type: "T[]", const: true}
attrs: {axis: int}
constraints: [is_scale(factor.value)]
match:
  scores: onnx.Mul(onnx.MatMul(q, kt), factor)
  y: onnx.MatMul(onnx.Softmax(scores, axis = axis), v)
replace:
  moved: onnx.MatMul(q, onnx.Mul(kt, factor))
  y: onnx.MatMul(onnx.Softmax(moved, axis = axis), v)
examples:
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1, factor: 0.5}
---
rewrite: divided_scores_with_mask
summary: Move a divisor of the scores to the keys, so that `masked_attention` applies.
types: {T: f32}
inputs:
  q: T[batch, heads, ?, ?]
  kt: T[batch, heads, ?, ?]
  v: T[batch, heads, ?, ?]
  mask: T[*]
  factor: {type: "T[]", const: true}
attrs: {axis: int}
constraints: [is_scale(factor.value)]
match:
  scores: onnx.Div(onnx.MatMul(q, kt), factor)
  y: onnx.MatMul(onnx.Softmax(onnx.Add(scores, mask), axis = axis), v)
replace:
  moved: onnx.MatMul(q, onnx.Mul(kt, 1.0 / factor.value))
  y: onnx.MatMul(onnx.Softmax(onnx.Add(moved, mask), axis = axis), v)
examples:
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1, factor: 2.0, mask: "f32[t]"}
---
rewrite: multiplied_scores_with_mask
summary: Move a factor of the scores to the keys, so that `masked_attention` applies.
types: {T: f32}
inputs:
  q: T[batch, heads, ?, ?]
  kt: T[batch, heads, ?, ?]
  v: T[batch, heads, ?, ?]
  mask: T[*]
  factor: {type: "T[]", const: true}
attrs: {axis: int}
constraints: [is_scale(factor.value)]
match:
  scores: onnx.Mul(onnx.MatMul(q, kt), factor)
  y: onnx.MatMul(onnx.Softmax(onnx.Add(scores, mask), axis = axis), v)
replace:
  moved: onnx.MatMul(q, onnx.Mul(kt, factor))
  y: onnx.MatMul(onnx.Softmax(onnx.Add(moved, mask), axis = axis), v)
examples:
  - given: {q: "f32[b,2,s,3]", kt: "f32[b,2,3,t]", v: "f32[b,2,t,4]", axis: -1, factor: 0.5, mask: "f32[t]"}
---
rewrite: window_masks
summary: Add up the two masks of attention in shifted windows, as Swin has them, so that `masked_attention` applies.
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
summary: Take a factor of the queries into the scale of their Attention.
types: {T: f32}
inputs:
  q: T[?, ?, ?, ?]
  k: T[?, ?, ?, ?]
  v: T[?, ?, ?, ?]
  mask: {type: "T[*]", optional: true}
  factor: {type: "T[*]", const: true}
attrs: {scale: float}
constraints:
  - factor.size == 1 && factor.rank <= 4
  - is_scale(scale) && is_scale(factor.value)
match:
  y: onnx.Attention(onnx.Mul(q, factor), k, v, mask, scale = scale)
replace:
  y: onnx.Attention(q, k, v, mask, scale = scale * factor.value)
examples:
  - given: {q: "f32[b,2,s,3]", k: "f32[b,2,t,3]", v: "f32[b,2,t,4]", scale: 1.0, factor: 0.5}
---
rewrite: scaled_keys
summary: Take a factor of the transposed keys into the scale of their Attention.
types: {T: f32}
inputs:
  q: T[?, ?, ?, ?]
  k: T[?, ?, ?, ?]
  v: T[?, ?, ?, ?]
  mask: {type: "T[*]", optional: true}
  factor: {type: "T[*]", const: true}
attrs: {scale: float, perm: ints}
constraints:
  - factor.size == 1 && factor.rank <= 4
  - is_scale(scale) && is_scale(factor.value)
match:
  y: onnx.Attention(q, onnx.Transpose(onnx.Mul(k, factor), perm = perm), v, mask, scale = scale)
replace:
  y: onnx.Attention(q, onnx.Transpose(k, perm = perm), v, mask, scale = scale * factor.value)
examples:
  - given: {q: "f32[b,2,s,3]", k: "f32[b,2,3,t]", v: "f32[b,2,t,4]", perm: [0, 1, 3, 2], scale: 1.0, factor: [0.5]}
---
rewrite: transposed_keys
summary: Merge two Transposes of the keys of an Attention.
types: {T: f32}
inputs:
  q: T[?, ?, ?, ?]
  k: T[?, ?, ?, ?]
  v: T[?, ?, ?, ?]
  mask: {type: "T[*]", optional: true}
attrs: {scale: float, first: ints, second: ints}
match:
  y: onnx.Attention(q, onnx.Transpose(onnx.Transpose(k, perm = first), perm = second), v, mask, scale = scale)
replace:
  perm: first.pick(second)
  y: onnx.Attention(q, if perm == (0..4) { k } else { onnx.Transpose(k, perm = perm) }, v, mask, scale = scale)
examples:
  - given: {q: "f32[1,2,5,3]", k: "f32[1,6,2,3]", v: "f32[1,2,6,4]", first: [0, 2, 3, 1], second: [0, 1, 3, 2], scale: 1.0}
  - given: {q: "f32[1,2,5,3]", k: "f32[1,2,6,3]", v: "f32[1,2,6,4]", first: [0, 1, 3, 2], second: [0, 1, 3, 2], scale: 1.0}
