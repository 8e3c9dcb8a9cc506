op: Attention
since: 23
summary: Mix values by the softmax of the scaled products of queries and keys.
doc:
  - >-
    `Q`, `K` and `V` are all `[batch, heads, length, size]`, or all `[batch, length, heads * size]`.
    Consecutive query heads may share a head of keys and values. The queries follow the past keys.
  - {since: 24, text: With `nonpad_kv_seqlen` they are the last of the keys in use.}
  - |
    A query that may see no key gives zeros.

    onnxruntime lets a lone query after a past see all the new keys, even with `is_causal`. It may
    also report a hidden score as the least finite number, and not as negative infinity.
types:
  T1: floats
  T2: floats
  U: [numbers, bool]
inputs:
  Q:
    type: T1[batch, ..q_rest]
    doc: The queries.
  K:
    type: T1[batch, ..k_rest]
    doc: The new keys.
  V:
    type: T2[batch, ..v_rest]
    doc: The new values.
  attn_mask:
    type: U[..mask_dims]
    optional: true
    doc: >
      Which keys a query may see, or numbers to add to the scores. It broadcasts to
      `[batch, heads, queries]` before its last axis, and keys past the end of that are hidden.
  past_key:
    type: T1[batch, past_heads, past, past_key_size]
    optional: true
    doc: The keys before `K`.
  past_value:
    type: T2[batch, past_heads, past, past_value_size]
    optional: true
    doc: The values before `V`.
  nonpad_kv_seqlen:
    type: i64[batch]
    optional: true
    since: 24
    doc: How many of the keys each batch entry uses, when `K` and `V` are a whole cache.
attrs:
  q_num_heads:
    type: int
    optional: true
    doc: The heads in `Q`, if it has three axes.
  kv_num_heads:
    type: int
    optional: true
    doc: The heads in `K` and `V`, if they have three axes.
  scale:
    type: float
    optional: true
    doc: The factor of the products, by default one over the root of a head's size.
  softcap:
    type: float
    default: 0.0
    doc: If positive, a score `s` becomes `softcap * tanh(s / softcap)` before the mask applies.
  is_causal:
    type: bool
    default: false
    doc: Whether the keys after a query's own position are hidden.
  left_window_size:
    type: int
    default: -1
    since: 25
    doc: How many keys before its own position a query sees, or -1 for all.
  right_window_size:
    type: int
    default: -1
    since: 25
    doc: How many keys after its own position a query sees, or -1 for all.
  softmax_precision:
    type: dtype
    optional: true
    doc: The least precision of the softmax. It is never below `f32` here.
  qk_matmul_output_mode:
    type: int
    default: 0
    doc: Which scores to return. 0 is the scaled products, 1 capped, 2 masked, and 3 after the softmax.
let:
  packed: Q.rank == 3
  q: by_heads(Q.shape, q_num_heads.unwrap_or(1))
  k: by_heads(K.shape, kv_num_heads.unwrap_or(1))
  v: by_heads(V.shape, kv_num_heads.unwrap_or(1))
  keys: past.unwrap_or(0) + k[2]
  mask_broadcasts: "true"
  cached: past.unwrap_or(0)
constraints:
  - check: (Q.rank == 3 || Q.rank == 4) && K.rank == Q.rank && V.rank == Q.rank
    message: Q, K and V must all have 3 axes or all have 4
  - check: >
      !packed
        || splits_into_heads(q_rest[1], q_num_heads.unwrap_or(0))
        && [k_rest[1], v_rest[1]].all(|size| splits_into_heads(size, kv_num_heads.unwrap_or(0)))
    message: with 3 axes, q_num_heads and kv_num_heads must be given and divide the last ones
  - check: q_num_heads.is_none_or(|heads| heads == q[1]) && kv_num_heads.is_none_or(|heads| heads == k[1])
    message: q_num_heads and kv_num_heads differ from the inputs' {q[1]} and {k[1]} heads
  - check: q[3] == k[3] && k[1..3] == v[1..3]
    message: by heads, queries {q}, keys {k} and values {v} do not match
  - check: splits_into_heads(q[1], k[1])
    message: "{q[1]} query heads cannot share {k[1]} heads of keys"
  - check: past_key.is_some() == past_value.is_some() && (past_key.is_none() || nonpad_kv_seqlen.is_none())
    message: past_key and past_value go together, and not with nonpad_kv_seqlen
  - check: past_key.is_none() || [past_heads, past_key_size, past_value_size] == [Some(k[1]), Some(k[3]), Some(v[3])]
    message: the past must have {k[1]} heads, with keys of size {k[3]} and values of size {v[3]}
  - check: mask_dims.is_none_or(|dims| dims.is_empty() || stretches_to(dims[..-1], q[..3]))
    message: attn_mask of shape {mask_dims} does not broadcast to {[..q[..3], keys]}
  - check: mask_dims.is_none_or(|dims| dims.is_empty() || dims[-1] <= max(keys, 1))
    message: attn_mask of shape {mask_dims} is for more than {keys} keys
  - check: left_window_size >= -1 && right_window_size >= -1
    message: a window's size must be at least -1
  - check: qk_matmul_output_mode >= 0 && qk_matmul_output_mode <= 3
    message: qk_matmul_output_mode must be from 0 to 3, got {qk_matmul_output_mode}
outputs:
  Y:
    type: T1[batch, ..if packed { [q[2], q[1] * v[3]] } else { [q[1], q[2], v[3]] }]
    doc: The mixed values, in the layout of `Q`.
  present_key:
    type: T1[batch, k[1], keys, k[3]]
    optional: true
    doc: The past keys and the new ones.
  present_value:
    type: T2[batch, k[1], keys, v[3]]
    optional: true
    doc: The past values and the new ones.
  qk_matmul_output:
    type: T1[batch, q[1], q[2], keys]
    optional: true
    doc: The scores, at the stage that `qk_matmul_output_mode` names.
cost: batch * q[1] * q[2] * keys * (q[3] + v[3])
kernel:
  formula:
    present_key[b < batch, h < k[1], t < keys, j < k[3]]: |
      if t < cached { past_key.map_or(0, |old| old[b, h, t, j]) } else { of_head(K, b, h, t - cached, j, k[3]) }
    present_value[b < batch, h < k[1], t < keys, j < v[3]]: |
      if t < cached { past_value.map_or(0, |old| old[b, h, t, j]) } else { of_head(V, b, h, t - cached, j, v[3]) }
    product[b < batch, h < q[1], i < q[2], t < keys]: |
      let terms = (0..q[3]).map(|j| of_head(Q, b, h, i, j, q[3]) * present_key[b, h / (q[1] / k[1]), t, j]);
      scale.unwrap_or(1 / sqrt(max(q[3], 1))) * terms.sum()
    capped[..p < [batch, q[1], q[2], keys]]: if softcap > 0 { softcap * tanh(product[..p] / softcap) } else { product[..p] }
    masked[b < batch, h < q[1], i < q[2], t < keys]: |
      let used = nonpad_kv_seqlen.map(|lengths| below(lengths[b], keys + 1, "nonpad_kv_seqlen"));
      let ahead = t - i - used.map_or(cached, |used| used - q[2]);
      let (left, right) = (left_window_size, if is_causal { 0 } else { right_window_size });
      let is_seen = t < used.unwrap_or(keys) && (left < 0 || -ahead <= left) && (right < 0 || ahead <= right);
      let bias = attn_mask.map_or(0, |mask| {
        let is_covered = mask.rank == 0 || t < mask.shape[-1] || mask_broadcasts && mask.shape[-1] == 1;
        if !is_covered { -INFINITY } else {
          let given = mask[..broadcast_from([b, h, i, t], mask.shape)];
          if mask.dtype == bool { log(given) } else { given }
        }
      });
      if is_seen && bias != -INFINITY { capped[b, h, i, t] + bias } else { -INFINITY }
    top[..r < q[..3]]: (0..keys).map(|t| masked[..r, t]).max()
    total[..r < q[..3]]: (0..keys).map(|t| exp(masked[..r, t] - top[..r])).sum()
    # With every key hidden, the weights are zeros.
    weight[..r < q[..3], t < keys]: if top[..r] == -INFINITY { 0 } else { exp(masked[..r, t] - top[..r]) / total[..r] }
    Y[b, ..p]: |
      let (h, (i, j)) = if packed { (p[1] / v[3], (p[0], p[1] % v[3])) } else { (p[0], (p[1], p[2])) };
      (0..keys).map(|t| weight[b, h, i, t] * present_value[b, h / (q[1] / k[1]), t, j]).sum()
    qk_matmul_output[..p]: |
      match qk_matmul_output_mode { 0 => product[..p], 1 => capped[..p], 2 => masked[..p], _ => weight[..p] }
tuned: rust
versions:
  24:
    note: Adds `nonpad_kv_seqlen`. A mask of width 1 no longer holds for every key.
    let: {mask_broadcasts: "false"}
examples:
  - given:
      Q: f16[b,32,s,128]
      K: f16[b,8,s,128]
      V: f16[b,8,s,128]
      past_key: f16[b,8,p,128]
      past_value: f16[b,8,p,128]
    outputs: 3
    expect: ["f16[b,32,s,128]", "f16[b,8,p+s,128]", "f16[b,8,p+s,128]"]
  - given: {Q: "f32[b,s,64]", K: "f32[b,t,32]", V: "f32[b,t,10]", q_num_heads: 4, kv_num_heads: 2}
    expect: ["f32[b,s,20]"]
  - doc: The scores are equal, so each query takes the mean of the values up to its own.
    given:
      Q: {type: "f32[1,1,2,1]", data: [0, 0]}
      K: {type: "f32[1,1,2,1]", data: [1, 2]}
      V: {type: "f32[1,1,2,1]", data: [2, 6]}
      is_causal: true
    expect: [{type: "f32[1,1,2,1]", data: [2, 4]}]
  - given:
      Q: {type: "f32[1,1,2,1]", data: [1, 1]}
      K: {type: "f32[1,1,2,1]", data: [1, 2]}
      V: {type: "f32[1,1,2,1]", data: [2, 6]}
      attn_mask: {type: "bool[2,2]", data: [false, false, false, true]}
    expect: [{type: "f32[1,1,2,1]", data: [0, 6]}]
  - given: {Q: "f32[1,3,4,8]", K: "f32[1,2,4,8]", V: "f32[1,2,4,8]"}
    error: 3 query heads cannot share 2 heads
  - given: {Q: "f32[1,4,8]", K: "f32[1,4,8]", V: "f32[1,4,8]"}
    error: q_num_heads and kv_num_heads must be given
  - given:
      Q: {type: "f32[1,1,1,1]", data: [1]}
      K: {type: "f32[1,1,1,1]", data: [1]}
      V: {type: "f32[1,1,1,1]", data: [1]}
      nonpad_kv_seqlen: [2]
    error: nonpad_kv_seqlen 2 is outside 0..2
