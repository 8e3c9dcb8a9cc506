op: MultiHeadAttention
template: masked_heads
summary: Let each query take a weighted mean of the values, in several heads.
doc: >
  The weights are the softmax of the scaled products of a query with the keys. With `past_sequence_length`
  the op infers, and does not run.
types:
  T: model_floats
inputs:
  query:
    type: T[batch, length, ?, ..]
    doc: The queries with their heads side by side, or queries, keys and values as `[batch, length, heads, 3, size]`.
  key:
    type: T[batch, ?, ?, ..]
    optional: true
    doc: >
      The keys in the layout of the queries, or as `[batch, heads, keys, size]`, or with the values as
      `[batch, keys, heads, 2, size]`.
  value: {type: "T[batch, ?, ?, ..]", optional: true, doc: "The values, in the layout of the keys."}
  bias:
    type: T[?]
    optional: true
    doc: What to add to queries, keys and values, end to end. Keys and values with 4 axes have had theirs added.
  key_padding_mask:
    type: i32[?, ..]
    optional: true
    doc: >
      Above 0 for the keys that count, as `[batch, keys]` or `[batch, length, keys]`. A vector gives where
      the keys of each sequence end and then, if it has `2 * batch` elements, where they start.
  attention_bias: {type: "T[?, ?, length, ?]", optional: true, doc: What to add to the scores of each head.}
  past_key: {type: "T[batch, ?, ?, ?]", optional: true, doc: "Earlier keys, as `[batch, heads, keys, size]`."}
  past_value: {type: "T[batch, ?, ?, ?]", optional: true, doc: "Earlier values, in the same way."}
  past_sequence_length:
    type: "i32[*]"
    optional: true
    doc: "How much of `past_key` is filled, if it has room for the new keys."
  cache_indirection: {type: "i32[?, ?, ?]", optional: true, doc: The beam that each earlier token came from.}
let:
  size: if query.rank == 5 { query.shape[4] } else { query.shape[2] / num_heads }
  value_size: value.map_or(size, |v| if v.rank == 4 { v.shape[3] } else { v.shape[2] / num_heads })
  added: key.map_or(length, |k| if k.rank == 4 { k.shape[2] } else { k.shape[1] })
  earlier: past_key.map_or(0, |cache| cache.shape[2])
  total: if past_sequence_length.is_some() { earlier } else { earlier + added }
  width: num_heads * size
constraints:
  - check: key.is_none() == (query.rank == 5) && value.is_some() == key.is_some_and(|k| k.rank < 5)
    message: give key and value, unless they are packed into query or key
  - check: query.shape[2..] == if query.rank == 5 { [num_heads, 3, size] } else { [width] }
    message: query of shape {query.shape} does not have {num_heads} heads
  - check: >
      key.is_none_or(|k| k.shape[1..] == match k.rank {
        3 => [added, width],
        4 => [num_heads, added, size],
        _ => [added, num_heads, 2, size],
      })
    message: key must have {num_heads} heads of size {size}
  - check: >
      value.is_none_or(|v| {
        v.shape[1..] == if v.rank == 3 { [added, num_heads * value_size] } else { [num_heads, added, value_size] }
      })
    message: value must have {num_heads} heads and {added} tokens
  - check: bias.is_none_or(|b| b.size == 2 * width + num_heads * value_size)
    message: bias must have {2 * width + num_heads * value_size} elements
  - check: >
      past_key.is_some() == past_value.is_some()
      && past_key.is_none_or(|cache| cache.shape[1..] == [num_heads, earlier, size])
      && past_value.is_none_or(|cache| cache.shape[1..] == [num_heads, earlier, value_size])
    message: past_key and past_value must come together, with one length and the heads of key and value
  - check: >
      past_sequence_length.is_some()
      || key_padding_mask.is_none_or(|mask| is_key_mask(mask.shape, batch, length, total))
    message: key_padding_mask does not fit {batch} sequences of {length} queries and {total} keys
  - check: >
      past_sequence_length.is_some()
      || attention_bias.is_none_or(|b| stretches_to(b.shape, [batch, num_heads, length, total]))
    message: attention_bias does not broadcast to {[batch, num_heads, length, total]}
outputs:
  output: {type: "T[batch, length, num_heads * value_size]", doc: "The result of each head, side by side."}
  present_key: {type: "T[batch, num_heads, total, size]", optional: true, doc: "The earlier keys, and then the new ones."}
  present_value: {type: "T[batch, num_heads, total, value_size]", optional: true, doc: The same for the values.}
  qk:
    type: T[batch, num_heads, length, if past_sequence_length.is_some() { between(0, total) } else { total }]
    optional: true
    doc: The scores before the softmax.
kernel:
  body:
    when: past_sequence_length.is_none() && cache_indirection.is_none()
    steps:
      # Queries, keys and values, each as [batch, heads, tokens, size].
      given: |
        (0..3).map(|part| {
          let source = [query, key.unwrap_or(query), value.unwrap_or(key.unwrap_or(query))][part];
          let own = if part == 2 { value_size } else { size };
          if source.rank == 4 { source } else {
            let tokens = if source.rank == 5 {
              onnx.Gather(source, if part == 0 { 0 } else { part - 3 }, axis = 3)
            } else {
              onnx.Reshape(source, [0, 0, num_heads, own])
            };
            let shifted = if let Some(b) = bias {
              onnx.Add(tokens,
                onnx.Reshape(onnx.Slice(b, [part * width], [part * width + num_heads * own]), [num_heads, own]))
            } else { tokens };
            onnx.Transpose(shifted, perm = [0, 2, 1, 3])
          }
        })
      present_key: if let Some(cache) = past_key { onnx.Concat([cache, given[1]], axis = 2) } else { given[1] }
      present_value: if let Some(cache) = past_value { onnx.Concat([cache, given[2]], axis = 2) } else { given[2] }
      products: onnx.MatMul(onnx.Mul(given[0], score_factor(scale, size)), onnx.Transpose(present_key, perm = [0, 1, 3, 2]))
      # In 16 bits, mask_filter_value may be infinite.
      scores: onnx.Cast(if let Some(b) = attention_bias { onnx.Add(products, b) } else { products }, to = f32)
      places: onnx.Range(tensor(i32, 0), total, 1)
      masked: |
        if let Some(mask) = key_padding_mask {
          let kept = if mask.rank == 1 {
            let ends = onnx.Slice(mask, [0], [batch]);
            let has_starts = onnx.Equal(onnx.Size(mask), 2 * batch);
            let starts = onnx.Where(has_starts, onnx.Slice(onnx.Concat([mask, ends], axis = 0), [batch], [2 * batch]), 0);
            onnx.And(
              onnx.GreaterOrEqual(places, onnx.Unsqueeze(starts, [1, 2, 3])),
              onnx.Less(places, onnx.Unsqueeze(ends, [1, 2, 3])))
          } else {
            onnx.Unsqueeze(onnx.Greater(mask, 0), 1..5 - mask.rank)
          };
          onnx.Add(scores, onnx.Where(kept, tensor(f32, 0), mask_filter_value))
        } else { scores }
      seen: |
        if unidirectional {
          let own = onnx.Unsqueeze(onnx.Range(tensor(i32, earlier), earlier + length, 1), [1]);
          onnx.Where(onnx.Greater(places, own), -3.4028234663852886e38, masked)
        } else { masked }
      qk: onnx.Cast(seen, to = T)
      means: onnx.MatMul(onnx.Cast(onnx.Softmax(seen, axis = -1), to = T), present_value)
      by_token: onnx.Transpose(means, perm = [0, 2, 1, 3])
      output: onnx.Reshape(by_token, [batch, length, num_heads * value_size], allowzero = true)
examples:
  - doc: The second key is padding.
    given:
      query: {type: "f32[1,1,1]", data: [1]}
      key: {type: "f32[1,3,1]", data: [2, 9, 2]}
      value: {type: "f32[1,3,1]", data: [10, 99, 20]}
      key_padding_mask: {type: "i32[1,3]", data: [1, 0, 1]}
      num_heads: 1
    expect: [{type: "f32[1,1,1]", data: [15]}]
  - doc: The keys that count start at 1 and end before 3.
    given:
      query: {type: "f32[1,1,1]", data: [1]}
      key: {type: "f32[1,4,1]", data: [9, 2, 2, 9]}
      value: {type: "f32[1,4,1]", data: [99, 10, 20, 99]}
      key_padding_mask: {type: "i32[2]", data: [3, 1]}
      num_heads: 1
    expect: [{type: "f32[1,1,1]", data: [15]}]
  - given:
      query: "f16[b,s,8]"
      key: "f16[b,s,8]"
      value: "f16[b,s,6]"
      past_key: "f16[b,2,p,4]"
      past_value: "f16[b,2,p,3]"
      num_heads: 2
    expect: ["f16[b,s,6]", "f16[b,2,p+s,4]", "f16[b,2,p+s,3]"]
  - given: {query: {type: "f32[1,1,1,3,1]", data: [1, 2, 3]}, num_heads: 1}
    expect: [{type: "f32[1,1,1]", data: [3]}]
  - given: {query: "f32[b,s,8]", num_heads: 2}
    error: give key and value
