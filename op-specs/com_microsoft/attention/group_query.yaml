op: GroupQueryAttention
template: heads
summary: Attention with a cache, in which several heads of queries share one head of keys and values.
doc: >
  Each sequence of the batch has its own length, and its new keys and values go into the cache right after
  its earlier ones. The rest of the cache is zeros. With a cache of 4-bit integers or 8-bit floats, the op
  infers, and does not run.
types:
  T: model_floats
  T_CACHE: [model_floats, bytes, f8e4m3fn]
inputs:
  query:
    type: "T[batch, length, width]"
    doc: "The heads of the queries side by side, and then those of keys and values if `key` is absent."
  key: {type: "T[batch, ?, ?]", optional: true, doc: The new keys.}
  value: {type: "T[batch, ?, ?]", optional: true, doc: The new values.}
  past_key: {type: "T_CACHE[batch, ?, ?, ?]", optional: true, doc: "The cache of keys, as `[batch, heads, room, size]`."}
  past_value: {type: "T_CACHE[batch, ?, ?, ?]", optional: true, doc: The cache of values.}
  seqlens_k: {type: "i32[*]", doc: "For each sequence, the position of its last token, new ones included."}
  total_sequence_length: {type: ["i32[]", "i32[1]"], doc: "The length of the longest sequence, new tokens included."}
  cos_cache: {type: "T[?, pairs]", optional: true, doc: The cosines for `do_rotary`.}
  sin_cache: {type: "T[?, pairs]", optional: true, doc: The sines for `do_rotary`.}
  position_ids:
    type: i64[?, ?]
    optional: true
    doc: >
      The position by which each token rotates. With no earlier tokens and no `query_seqlens`, all count up from
      the first element.
  attention_bias:
    type: "T[?, ?, length, ?]"
    optional: true
    doc: "What to add to the scores of each head, after `softcap`."
  head_sink: {type: "T[?]", optional: true, doc: "For each head, one more score in the softmax, which has no value."}
  k_scale: {type: "f32[*]", optional: true, doc: The scale of a quantized cache of keys.}
  v_scale: {type: "f32[*]", optional: true, doc: The scale of a quantized cache of values.}
  q_norm_weight:
    type: "T[?]"
    optional: true
    doc: The factors of a SimplifiedLayerNormalization of each query before it rotates.
  k_norm_weight: {type: "T[?]", optional: true, doc: The same for each key.}
  query_seqlens: {type: "i32[batch]", optional: true, doc: How many of the new tokens of each sequence are not padding.}
attrs:
  kv_num_heads: {type: int, doc: The number of heads of keys and values.}
  causal: {type: bool, default: true, doc: Whether a token sees only itself and those before it.}
  local_window_size: {type: int, default: -1, doc: "How many tokens a token sees, itself included, or -1 for no limit."}
  softcap: {type: float, default: 0.0, doc: "If it is above 0, a score becomes `softcap * tanh(score / softcap)`."}
  smooth_softmax: {type: int, default: -1, doc: "With 1, `head_sink` is 0 by default."}
  do_rotary: {type: bool, default: false, doc: Whether queries and new keys go through RotaryEmbedding.}
  rotary_interleaved: {type: bool, default: false, doc: Whether the pairs that rotate are neighbours.}
  qk_output: {type: int, default: 0, doc: "What `output_qk` holds: 1 for the scores, and 2 for their softmax."}
  qk_norm_epsilon: {type: float, default: 1.0e-6, doc: The `epsilon` for normalizing queries and keys.}
  q_norm_epsilon: {type: float, optional: true, doc: Another one for the queries.}
  k_norm_epsilon: {type: float, optional: true, doc: Another one for the keys.}
  sliding_window_cache: {type: bool, default: false, doc: Whether the cache keeps its size and drops the oldest tokens.}
  k_quant_type:
    type: enum
    values: [NONE, PER_TENSOR, PER_CHANNEL]
    default: NONE
    doc: How the cache of keys is quantized.
  v_quant_type: {type: enum, values: [NONE, PER_TENSOR, PER_CHANNEL], default: NONE, doc: The same for the values.}
  kv_cache_bit_width: {type: int, optional: true, doc: "The bits of a quantized element: 8, or 4 for two in a byte."}
let:
  size: width / if key.is_some() { num_heads } else { num_heads + 2 * kv_num_heads }
  added: key.map_or(length, |k| k.shape[1])
  room: past_key.map_or(0, |cache| cache.shape[2])
  total: total_sequence_length.value
  cached: past_key.map_or(T, |cache| cache.dtype)
  stored: if kv_cache_bit_width == Some(4) { ceil_div(size, 2) } else { size }
  present: "[batch, kv_num_heads, if sliding_window_cache { room } else { max(room, total) }, stored]"
constraints:
  - check: kv_num_heads >= 1 && num_heads % kv_num_heads == 0
    message: "{num_heads} heads of queries cannot share {kv_num_heads} heads of keys"
  - check: size >= 1 && width == size * if key.is_some() { num_heads } else { num_heads + 2 * kv_num_heads }
    message: the {width} features of query do not split into its heads
  - check: key.map(|k| k.shape) == value.map(|v| v.shape) && key.is_none_or(|k| k.shape[2] == kv_num_heads * size)
    message: key and value must come together, with one length and {kv_num_heads * size} features
  - check: >
      past_key.map(|cache| cache.shape) == past_value.map(|cache| cache.shape)
      && past_key.is_none_or(|cache| cache.shape[1] == kv_num_heads && cache.shape[3] == stored)
    message: past_key and past_value must come together, with one length and {kv_num_heads} heads of size {stored}
  - check: seqlens_k.size == batch
    message: seqlens_k must have {batch} elements
  - check: total >= 1
    message: total_sequence_length must be positive, got {total}
  - check: "!do_rotary || cos_cache.is_some() && sin_cache.is_some()"
    message: do_rotary needs cos_cache and sin_cache
  - check: "!sliding_window_cache || 1 <= local_window_size && local_window_size <= room"
    message: a sliding cache with room for {room} tokens cannot hold a window of {local_window_size}
  - check: cached == T || k_scale.is_some() && v_scale.is_some()
    message: a quantized cache needs k_scale and v_scale
  - check: head_sink.is_none_or(|sink| sink.size == num_heads)
    message: head_sink must have {num_heads} elements
  - check: outputs.len() < 4 || qk_output == 1 || qk_output == 2
    message: output_qk needs a qk_output of 1 or 2
outputs:
  output: {type: "T[batch, length, num_heads * size]", doc: "The result of each head, side by side."}
  present_key: {type: "(cached)[..present]", optional: true, doc: "The cache with the new keys, grown if need be."}
  present_value: {type: "(cached)[..present]", optional: true, doc: The same for the values.}
  output_qk: {type: "T[batch, num_heads, length, total]", optional: true, doc: What `qk_output` asks for.}
kernel:
  body:
    when: cached == T || cached == i8
    steps:
      # Positions are laid out as [batch, 1, query, key].
      longest: onnx.Cast(onnx.Reshape(total_sequence_length, [1]), to = i64)
      places: onnx.Range(0, onnx.Squeeze(onnx.Max([longest, tensor(i64, room)]), [0]), 1)
      end: onnx.Add(onnx.Cast(onnx.Reshape(seqlens_k, [-1, 1, 1, 1]), to = i64), 1)
      starts: |
        [length, added].map(|count| {
          let fresh = if let Some(counts) = query_seqlens {
            onnx.Cast(onnx.Reshape(counts, [-1, 1, 1, 1]), to = i64)
          } else { tensor(i64, count) };
          onnx.Max([onnx.Sub(end, fresh), tensor(i64, 0)])
        })
      steps: onnx.Range(0, length, 1)
      own: onnx.Add(starts[0], onnx.Unsqueeze(steps, [1]))
      turns: |
        if let Some(ids) = position_ids {
          let counted = onnx.Add(onnx.Slice(ids, [0, 0], [1, 1]), steps);
          if query_seqlens.is_some() { ids } else {
            onnx.Expand(onnx.Where(onnx.Equal(longest, length), counted, ids), [batch, length])
          }
        } else { onnx.Squeeze(own, [1, 3]) }
      # Queries, keys and values, each as [batch, heads, tokens, size].
      given: |
        (0..3).map(|part| {
          let heads = if part == 0 { num_heads } else { kv_num_heads };
          let first = [0, num_heads, num_heads + kv_num_heads][part] * size;
          let flat = if key.is_some() {
            [query, key.unwrap_or(query), value.unwrap_or(query)][part]
          } else { onnx.Slice(query, [first], [first + heads * size], [2]) };
          let split = onnx.Transpose(onnx.Reshape(flat, [0, 0, heads, size]), perm = [0, 2, 1, 3]);
          let normal = if let Some(weight) = [q_norm_weight, k_norm_weight, None][part] {
            let epsilon = [q_norm_epsilon, k_norm_epsilon][part].unwrap_or(qk_norm_epsilon);
            com_microsoft.SimplifiedLayerNormalization(split, weight, epsilon = epsilon)
          } else { split };
          if do_rotary && part < 2 {
            com_microsoft.RotaryEmbedding(
              normal, if part == 0 { turns } else { onnx.Slice(turns, [0], [added], [1]) },
              cos_cache.unwrap_or(query), sin_cache.unwrap_or(query), num_heads = heads,
              rotary_embedding_dim = 2 * pairs.unwrap_or(0), interleaved = rotary_interleaved)
          } else { normal }
        })
      # How many of the oldest tokens a sliding cache has dropped, before this step and after it.
      dropped: |
        [starts[1], end].map(|count| {
          let at_once = room - local_window_size + 1;
          let excess = onnx.Max([onnx.Sub(count, room), tensor(i64, 0)]);
          onnx.Mul(onnx.Div(onnx.Add(excess, at_once - 1), at_once), at_once)
        })
      cache_scales: |
        [k_scale.unwrap_or(query), v_scale.unwrap_or(query)].map(|given_scale| {
          onnx.Reshape(given_scale, if given_scale.size == 1 { [1] } else { [kv_num_heads, 1, size] })
        })
      # Each row of the new cache is one of the old rows, of the new rows, or a row of zeros after those.
      slots: onnx.Unsqueeze(places, [1])
      old_rows: if sliding_window_cache { onnx.Max([onnx.Sub(slots, dropped[0]), tensor(i64, 0)]) } else { slots }
      new_rows: onnx.Add(onnx.Min([onnx.Sub(slots, starts[1]), tensor(i64, added)]), room)
      sources: onnx.Where(onnx.Less(slots, starts[1]), old_rows, new_rows)
      caches: |
        [past_key, past_value].enumerate().map(|(part, past)| {
          let fresh = if cached == T { given[part + 1] } else {
            onnx.QuantizeLinear(onnx.Div(onnx.Cast(given[part + 1], to = f32), cache_scales[part]), tensor(f32, 1),
              tensor(i8, 0))
          };
          let rows = if let Some(old) = past { onnx.Concat([old, fresh], axis = 2) } else { fresh };
          onnx.GatherND(onnx.Pad(rows, [0, 0, 0, 0, 0, 0, 1, 0]), onnx.Expand(sources, [kv_num_heads, 1, 1]),
            batch_dims = 2)
        })
      kept: |
        caches.map(|cache| if sliding_window_cache {
          let rows = onnx.Min([onnx.Add(onnx.Slice(slots, [0], [room]), dropped[1]), onnx.Sub(longest, 1)]);
          onnx.GatherND(cache, onnx.Expand(rows, [kv_num_heads, 1, 1]), batch_dims = 2)
        } else { cache })
      present_key: kept[0]
      present_value: kept[1]
      shared: |
        (0..2).map(|part| {
          let filled = onnx.Cast(onnx.Slice(caches[part], [0], longest, [2]), to = f32);
          let real = if cached == T { filled } else { onnx.Mul(filled, cache_scales[part]) };
          onnx.Gather(real, (0..num_heads).map(|head| head * kv_num_heads / num_heads), axis = 1)
        })
      products: >
        onnx.MatMul(onnx.Mul(onnx.Cast(given[0], to = f32), score_factor(scale, size)),
          onnx.Transpose(shared[0], perm = [0, 1, 3, 2]))
      capped: if softcap > 0.0 { onnx.Mul(onnx.Tanh(onnx.Div(products, softcap)), softcap) } else { products }
      scores: |
        if let Some(b) = attention_bias {
          onnx.Add(capped, onnx.Cast(onnx.Slice(b, [0], longest, [3]), to = f32))
        } else { capped }
      keys: onnx.Slice(places, [0], longest)
      before_end: onnx.Less(keys, if causal { onnx.Min([end, onnx.Add(own, 1)]) } else { end })
      seen: |
        if local_window_size >= 0 {
          onnx.And(before_end, onnx.Greater(keys, onnx.Sub(own, local_window_size)))
        } else { before_end }
      masked: onnx.Where(seen, scores, -3.4028234663852886e38)
      weights: |
        if head_sink.is_some() || smooth_softmax == 1 {
          let sink = if let Some(given_sink) = head_sink {
            onnx.Reshape(onnx.Cast(given_sink, to = f32), [-1, 1, 1])
          } else { tensor(f32, 0) };
          let widened = onnx.Concat([masked, onnx.Expand(sink, [batch, num_heads, length, 1])], axis = 3);
          onnx.Slice(onnx.Softmax(widened, axis = -1), [0], [-1], [3])
        } else { onnx.Softmax(masked, axis = -1) }
      output_qk: onnx.Cast(if qk_output == 1 { onnx.Where(seen, scores, 0.0) } else { weights }, to = T)
      means: onnx.Transpose(onnx.MatMul(weights, shared[1]), perm = [0, 2, 1, 3])
      output: onnx.Cast(onnx.Reshape(means, [0, 0, num_heads * size]), to = T)
examples:
  - doc: The cache has room for three tokens, and holds one.
    given:
      query: {type: "f32[1,1,2]", data: [0, 100]}
      key: {type: "f32[1,1,1]", data: [2]}
      value: {type: "f32[1,1,1]", data: [20]}
      past_key: {type: "f32[1,1,3,1]", data: [1, 0, 0]}
      past_value: {type: "f32[1,1,3,1]", data: [10, 0, 0]}
      seqlens_k: [1]
      total_sequence_length: 2
      num_heads: 2
      kv_num_heads: 1
    expect:
      - {type: "f32[1,1,2]", data: [15, 20]}
      - {type: "f32[1,1,3,1]", data: [1, 2, 0]}
      - {type: "f32[1,1,3,1]", data: [10, 20, 0]}
  - given:
      query: f16[b,s,128]
      past_key: f16[b,2,p,16]
      past_value: f16[b,2,p,16]
      seqlens_k: i32[b]
      total_sequence_length: {type: "i32[]", data: [p+s]}
      num_heads: 4
      kv_num_heads: 2
    expect: ["f16[b,s,64]", "f16[b,2,p+s,16]", "f16[b,2,p+s,16]"]
  - doc: Normalized, the query is `log(2)` and the key -1, so the value has half of the weight that the sink has.
    given:
      query: {type: "f32[1,1,3]", data: [5, -7, 30]}
      seqlens_k: [0]
      total_sequence_length: 1
      q_norm_weight: [0.693147]
      k_norm_weight: [1]
      smooth_softmax: 1
      num_heads: 1
      kv_num_heads: 1
    expect: [{type: "f32[1,1,1]", data: [10]}]
  - given: {query: "f32[1,1,40]", seqlens_k: [0], total_sequence_length: 1, num_heads: 4, kv_num_heads: 3}
    error: cannot share 3 heads
