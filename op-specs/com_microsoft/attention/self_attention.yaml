op: Attention
template: self_attention
with:
  element: T
  weights: weights
  projection: if let Some(b) = bias { onnx.Add(onnx.MatMul(input, weights), b) } else { onnx.MatMul(input, weights) }
  bias_of_scores: attention_bias
summary: Project tokens to queries, keys and values, and apply MultiHeadAttention.
types:
  T: model_floats
inputs:
  input: {type: "T[batch, length, features]", doc: The tokens.}
  weights: {type: "T[features, columns]", doc: "The projections to queries, keys and values, side by side."}
  bias: {type: "T[columns]", optional: true, doc: What to add to the projections.}
  mask_index:
    type: i32[?, ..]
    optional: true
    doc: A mask as in MultiHeadAttention, or one of shape `[batch, 1, most, most]` for all positions.
  past:
    type: "T[2, batch, ?, ?, ?]"
    optional: true
    doc: "Earlier keys and values, as `[2, batch, heads, length, size]`."
  attention_bias: {type: "T[?, ?, length, ?]", optional: true, doc: What to add to the scores of each head.}
  past_sequence_length: {type: "i32[*]", optional: true, doc: How much of a shared `past` is filled.}
attrs:
  qkv_hidden_sizes: {type: ints, optional: true, doc: "The columns for queries, keys and values, by default a third each."}
  rotary_embedding_dim: {type: int, optional: true, doc: How many features of a head rotate.}
let:
  widths: qkv_hidden_sizes.unwrap_or([columns / 3; 3])
examples:
  - doc: The keys are 0, so each token takes the mean of the values that it sees.
    given:
      input: {type: "f32[1,2,1]", data: [2, 4]}
      weights: {type: "f32[1,3]", data: [1, 0, 10]}
      num_heads: 1
      unidirectional: true
    expect: [{type: "f32[1,2,1]", data: [20, 30]}]
  - given: {input: "f32[b,s,8]", weights: "f32[8,24]", mask_index: "i32[b]", past: "f32[2,b,2,p,4]", num_heads: 2}
    expect: ["f32[b,s,8]", "f32[2,b,2,p+s,4]"]
  - given: {input: "f32[b,s,8]", weights: "f32[8,25]", num_heads: 2}
    error: do not split
---
op: QAttention
template: self_attention
with:
  element: T3
  weights: weight
  projection: >
    com_microsoft.MatMulIntegerToFloat(input, weight, input_scale, weight_scale, input_zero_point, weight_zero_point, bias)
  bias_of_scores: None
summary: Attention whose tokens and weights are quantized.
types:
  T1: bytes
  T2: bytes
  T3: [f16, f32]
inputs:
  input: {type: "T1[batch, length, features]", doc: The tokens.}
  weight: {type: "T2[features, columns]", doc: "The projections to queries, keys and values, side by side."}
  bias: {type: "T3[columns]", doc: What to add to the projections.}
  input_scale: {type: ["T3[]", "T3[1]"], doc: The scale of `input`.}
  weight_scale: {type: ["T3[]", "T3[?]"], doc: "The scale of all columns, or of each."}
  mask_index: {type: "i32[?, ..]", optional: true, doc: A mask as in Attention.}
  input_zero_point: {type: ["T1[]", "T1[1]"], optional: true, doc: "The zero point of `input`, 0 by default."}
  weight_zero_point: {type: ["T2[]", "T2[?]"], optional: true, doc: "The zero point of all columns, or of each."}
  past: {type: "T3[2, batch, ?, ?, ?]", optional: true, doc: "Earlier keys and values, as in Attention."}
let:
  widths: "[columns / 3; 3]"
examples:
  - given:
      input: "u8[b,s,8]"
      weight: "i8[8,24]"
      bias: "f32[24]"
      input_scale: "f32[]"
      weight_scale: "f32[]"
      num_heads: 2
    expect: ["f32[b,s,8]"]
