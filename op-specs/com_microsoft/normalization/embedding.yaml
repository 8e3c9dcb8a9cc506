op: EmbedLayerNormalization
template: tiny_epsilon
summary: Add up the word, position and segment embeddings of each token, and normalize the sum.
types:
  T: [f16, f32]
inputs:
  input_ids: {type: "i32[batch, length]", doc: The word of each token.}
  segment_ids: {type: "i32[batch, length]", optional: true, doc: The segment of each token.}
  word_embedding: {type: "T[?, hidden]", doc: A row for each word.}
  position_embedding: {type: "T[places, hidden]", doc: A row for each position.}
  segment_embedding: {type: "T[?, hidden]", optional: true, doc: A row for each segment.}
  gamma: {type: "T[hidden]", doc: The factor of each feature.}
  beta: {type: "T[hidden]", doc: What to add to each feature at the end.}
  mask: {type: "i32[batch, length]", optional: true, doc: "1 for a token, and 0 for padding."}
  position_ids: {type: "i32[?, length]", optional: true, doc: "The position of each token, by default its index."}
attrs:
  mask_index_type: {type: int, optional: true, doc: "0 if `mask_index` is not used. It changes no value."}
constraints:
  - check: segment_ids.is_some() == segment_embedding.is_some()
    message: give both segment_ids and segment_embedding, or neither
  - check: position_ids.is_some() || length <= places
    message: there are {length} tokens, but embeddings for {places} positions
  - check: position_ids.is_none_or(|ids| stretches_to(ids.shape, [batch, length]))
    message: position_ids must have 1 or {batch} rows
outputs:
  output: {type: "T[batch, length, hidden]", doc: The normalized sums.}
  mask_index: {type: "i32[batch]", optional: true, doc: "The number of ones in each row of `mask`, or 0 without it."}
  embedding_sum: {type: "T[batch, length, hidden]", optional: true, doc: The sums before they are normalized.}
kernel:
  body:
    place: if let Some(ids) = position_ids { ids } else { onnx.Range(0, length, 1) }
    sum: onnx.Add(onnx.Gather(word_embedding, input_ids), onnx.Gather(position_embedding, place))
    embedding_sum: |
      if let Some(ids) = segment_ids {
        if let Some(table) = segment_embedding { onnx.Add(sum, onnx.Gather(table, ids)) } else { sum }
      } else { sum }
    output: onnx.LayerNormalization(embedding_sum, gamma, beta, epsilon = epsilon)
    mask_index: |
      if let Some(kept) = mask {
        onnx.ReduceSum(onnx.Cast(onnx.Equal(kept, 1), to = i32), [1], keepdims = false)
      } else {
        onnx.Expand(tensor(i32, 0), [batch])
      }
examples:
  - given:
      input_ids: {type: "i32[1,2]", data: [1, 0]}
      word_embedding: {type: "f32[2,2]", data: [0, 1, 4, 0]}
      position_embedding: {type: "f32[2,2]", data: [0, 2, 0, 5]}
      gamma: [1, 10]
      beta: [0, 0]
      mask: {type: "i32[1,2]", data: [1, 0]}
    expect: [{type: "f32[1,2,2]", data: [1, -10, -1, 10]}, {type: "i32[1]", data: [1]}]
  - given:
      input_ids: "i32[1,9]"
      word_embedding: "f32[99,4]"
      position_embedding: "f32[8,4]"
      gamma: "f32[4]"
      beta: "f32[4]"
    error: embeddings for 8 positions
