op: DynamicQuantizeLSTM
summary: ONNX's LSTM, with weights that are transposed and quantized.
doc: >
  onnxruntime also rounds the input and the hidden state to bytes before it multiplies them, which this op does
  not. Results differ by the error of that rounding.
types:
  T2: bytes
inputs:
  X: {type: "f32[steps, batch, features]", doc: The sequences.}
  W: {type: "T2[ways, features, gates]", doc: The weights of the input in each direction.}
  R: {type: "T2[ways, hidden, gates]", doc: The weights of the hidden state.}
  B: {type: "f32[ways, ?]", optional: true, doc: "The biases of `W`, and then those of `R`."}
  sequence_lens: {type: "i32[batch]", optional: true, doc: The length of each sequence.}
  initial_h: {type: "f32[ways, batch, hidden]", optional: true, doc: The first hidden state.}
  initial_c: {type: "f32[ways, batch, hidden]", optional: true, doc: The first state of the cells.}
  P: {type: "f32[ways, ?]", optional: true, doc: The weights of the peepholes.}
  W_scale: {type: "f32[ways, ..]", doc: "The scale of `W` in each direction, or of each of its columns."}
  W_zero_point: {type: "T2[ways, ..]", doc: "The zero points of `W`, in the same way."}
  R_scale: {type: "f32[ways, ..]", doc: The scales of `R`.}
  R_zero_point: {type: "T2[ways, ..]", doc: The zero points of `R`.}
attrs:
  direction: {type: enum, values: [forward, reverse, bidirectional], default: forward, doc: The order of the steps.}
  hidden_size: {type: int, optional: true, doc: "The size of the hidden state, stated again."}
  activations: {type: strings, optional: true, doc: "Three functions for each direction, as in LSTM."}
  activation_alpha: {type: floats, optional: true, doc: The `alpha` of those that take one.}
  activation_beta: {type: floats, optional: true, doc: The `beta` of those that take one.}
  clip: {type: float, optional: true, doc: The greatest magnitude that goes into an activation.}
  input_forget: {type: bool, default: false, doc: Whether the forget gate is 1 less the input gate.}
constraints:
  - check: gates == 4 * hidden
    message: W and R must have {4 * hidden} columns, got {gates}
outputs:
  Y: {type: "f32[steps, ways, batch, hidden]", optional: true, doc: The hidden state after each step.}
  Y_h: {type: "f32[ways, batch, hidden]", optional: true, doc: The last hidden state.}
  Y_c: {type: "f32[ways, batch, hidden]", optional: true, doc: The last state of the cells.}
kernel:
  body:
    weights: |
      (0..2).map(|part| {
        let codes = onnx.Cast(onnx.Transpose([W, R][part], perm = [0, 2, 1]), to = f32);
        let zeros = onnx.Cast(onnx.Reshape([W_zero_point, R_zero_point][part], [0, -1, 1]), to = f32);
        onnx.Mul(onnx.Sub(codes, zeros), onnx.Reshape([W_scale, R_scale][part], [0, -1, 1]))
      })
    Y, Y_h, Y_c: >
      onnx.LSTM(X, weights[0], weights[1], B, sequence_lens, initial_h, initial_c, P, direction = direction,
                hidden_size = hidden_size.unwrap_or(hidden), activations = activations, activation_alpha = activation_alpha,
                activation_beta = activation_beta, clip = clip, input_forget = input_forget)
examples:
  - given:
      X: f32[t,b,5]
      W: i8[1,5,12]
      R: i8[1,3,12]
      W_scale: f32[1]
      W_zero_point: i8[1]
      R_scale: f32[1,12]
      R_zero_point: i8[1,12]
    expect: ["f32[t,1,b,3]", "f32[1,b,3]"]
---
op: QEmbedLayerNormalization
template: tiny_epsilon
summary: EmbedLayerNormalization whose tables, factors and shifts are quantized.
types:
  T2: bytes
inputs:
  input_ids: {type: "i32[batch, length]", doc: The word of each token.}
  segment_ids: {type: "i32[batch, length]", optional: true, doc: The segment of each token.}
  word_embedding_quant: {type: "T2[?, hidden]", doc: A row for each word.}
  position_embedding_quant: {type: "T2[?, hidden]", doc: A row for each position.}
  segment_embedding: {type: "T2[?, hidden]", optional: true, doc: A row for each segment.}
  gamma_quant: {type: "T2[hidden]", doc: The factor of each feature.}
  beta_quant: {type: "T2[hidden]", doc: What to add to each feature at the end.}
  mask: {type: "i32[batch, length]", optional: true, doc: "1 for a token, and 0 for padding."}
  word_embedding_scale: {type: ["f32[]", "f32[1]"], doc: The scale of the words' table.}
  position_embedding_scale: {type: ["f32[]", "f32[1]"], doc: The scale of the positions' table.}
  segment_embedding_scale: {type: ["f32[]", "f32[1]"], optional: true, doc: The scale of the segments' table.}
  gamma_scale: {type: ["f32[]", "f32[1]"], doc: The scale of the factors.}
  beta_scale: {type: ["f32[]", "f32[1]"], doc: The scale of the shifts.}
  word_embedding_zero_point: {type: ["T2[]", "T2[1]"], doc: The zero point of the words' table.}
  position_embedding_zero_point: {type: ["T2[]", "T2[1]"], doc: The zero point of the positions' table.}
  segment_embedding_zero_point: {type: ["T2[]", "T2[1]"], optional: true, doc: The zero point of the segments' table.}
  gamma_zero_point: {type: ["T2[]", "T2[1]"], doc: The zero point of the factors.}
  beta_zero_point: {type: ["T2[]", "T2[1]"], doc: The zero point of the shifts.}
constraints:
  - check: >
      segment_ids.is_some() == segment_embedding.is_some()
      && (segment_ids.is_none() || segment_embedding_scale.is_some())
    message: segment_ids, segment_embedding and its scale must come together
outputs:
  layernorm_out: {type: "f32[batch, length, hidden]", doc: The normalized sums.}
  mask_index_out: {type: "i32[batch]", doc: "The number of ones in each row of `mask`, or 0 without it."}
kernel:
  body:
    segments: |
      if let Some(table) = segment_embedding {
        onnx.DequantizeLinear(table, segment_embedding_scale.unwrap_or(gamma_scale), segment_embedding_zero_point)
      } else { segment_embedding }
    layernorm_out, mask_index_out: >
      com_microsoft.EmbedLayerNormalization(
        input_ids, segment_ids,
        onnx.DequantizeLinear(word_embedding_quant, word_embedding_scale, word_embedding_zero_point),
        onnx.DequantizeLinear(position_embedding_quant, position_embedding_scale, position_embedding_zero_point),
        segments,
        onnx.DequantizeLinear(gamma_quant, gamma_scale, gamma_zero_point),
        onnx.DequantizeLinear(beta_quant, beta_scale, beta_zero_point),
        mask, epsilon = epsilon)
examples:
  - given:
      input_ids: i32[b,s]
      word_embedding_quant: u8[99,8]
      position_embedding_quant: u8[64,8]
      gamma_quant: u8[8]
      beta_quant: u8[8]
      word_embedding_scale: f32[]
      position_embedding_scale: f32[]
      gamma_scale: f32[]
      beta_scale: f32[]
      word_embedding_zero_point: u8[]
      position_embedding_zero_point: u8[]
      gamma_zero_point: u8[]
      beta_zero_point: u8[]
    expect: ["f32[b,s,8]", "i32[b]"]
