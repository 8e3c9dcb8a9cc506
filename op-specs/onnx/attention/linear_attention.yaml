op: LinearAttention
since: 27
summary: Answer queries from a matrix that gathers keys and values token by token.
doc: >
  For each token the state `S` of a head first decays, if the rule is gated. It then gains the outer
  product of the key `k` and the value `v`, or under a delta rule of `k` and `beta * (v - k S)`. The
  output is `scale * q S`. Consecutive heads share those of which there are fewer.
types:
  T: [f16, bf16, f32]
  S: [f16, bf16, f32]
inputs:
  query:
    type: T[batch, length, q_width]
    doc: The queries, head after head.
  key:
    type: T[batch, length, k_width]
    doc: The keys, head after head.
  value:
    type: T[batch, length, v_width]
    doc: The values, head after head.
  past_state:
    type: S[..past]
    optional: true
    doc: The state before the first token, zeros by default.
  decay:
    type: T[batch, length, decays]
    optional: true
    doc: The logarithm of the share that the state keeps, for each head or each of its rows.
  beta:
    type: T[batch, length, rates]
    optional: true
    doc: The rate of the delta rule, for each head or for all.
attrs:
  q_num_heads:
    type: int
    doc: The heads in `query`.
  kv_num_heads:
    type: int
    doc: The heads in `key`, and by default in `value`.
  v_num_heads:
    type: int
    default: 0
    since: 29
    doc: If not 0, the heads in `value`. There must then be as many heads of queries as of keys.
  update_rule:
    type: enum
    values: [linear, gated, delta, gated_delta]
    default: gated_delta
    doc: Whether the state decays (gated), and whether it corrects its own answer (delta).
  scale:
    type: float
    default: 0.0
    doc: The factor of the output, or 0 for one over the root of a key's size.
  chunk_size:
    type: int
    default: 64
    doc: A hint for runtimes that work in chunks of tokens. It changes no result.
let:
  heads: if v_num_heads == 0 { kv_num_heads } else { v_num_heads }
  output_heads: max(q_num_heads, heads)
  key_size: k_width / kv_num_heads
  value_size: v_width / heads
  state: "[batch, heads, key_size, value_size]"
  state_type: past_state.map_or(T, |past| past.dtype)
constraints:
  - check: splits_into_heads(k_width, kv_num_heads) && splits_into_heads(v_width, heads)
    message: key and value do not divide into {kv_num_heads} and {heads} heads
  - check: >
      if v_num_heads == 0 { q_num_heads >= 1 && q_num_heads % heads == 0 }
      else { q_num_heads == kv_num_heads && heads % kv_num_heads == 0 }
    message: "{q_num_heads} heads of queries, {kv_num_heads} of keys and {heads} of values cannot be paired"
  - check: key_size >= 1 && value_size >= 1 && q_width == q_num_heads * key_size
    message: queries must have the keys' size {key_size}, and no size may be 0
  - check: decay.is_some() == (update_rule == "gated" || update_rule == "gated_delta")
    message: decay must be given just when the rule is gated, and it is {update_rule}
  - check: beta.is_some() == (update_rule == "delta" || update_rule == "gated_delta")
    message: beta must be given just for a delta rule, and it is {update_rule}
  - check: decays.is_none_or(|count| count == heads || count == heads * key_size)
    message: decay must have {heads} or {heads * key_size} entries for each token
  - check: rates.is_none_or(|count| count == heads || count == 1)
    message: beta must have {heads} entries for each token, or 1
  - check: past.is_none_or(|dims| dims == state)
    message: past_state must have shape {state}
outputs:
  output:
    type: T[batch, length, output_heads * value_size]
    doc: The answers, head after head.
  present_state:
    type: (state_type)[..state]
    doc: The state after the last token.
  states:
    type: (state_type)[batch, length, ..state[1..]]
    optional: true
    since: 29
    doc: The state after each token.
cost: batch * length * (heads + output_heads) * key_size * value_size
kernel:
  formula:
    # `memory[b, t, ..]` is the state before token `t`, and `kept` is that after its decay.
    memory[b < batch, t < length + 1, h < heads, i < key_size, j < value_size]: |
      if t == 0 { past_state.map_or(0, |old| old[b, h, i, j]) } else {
        kept[b, t - 1, h, i, j] + key[b, t - 1, h * kv_num_heads / heads * key_size + i] * update[b, t - 1, h, j]
      }
    kept[b < batch, t < length, h < heads, i < key_size, j < value_size]: |
      memory[b, t, h, i, j] * decay.map_or(1, |g| exp(g[b, t, if g.shape[2] == heads { h } else { h * key_size + i }]))
    update[b < batch, t < length, h < heads, j < value_size]: |
      let given = value[b, t, h * value_size + j];
      beta.map_or(given, |rate| {
        let recalled = (0..key_size).map(|i| key[b, t, h * kv_num_heads / heads * key_size + i] * kept[b, t, h, i, j]);
        rate[b, t, h % rate.shape[2]] * (given - recalled.sum())
      })
    output[b, t, f]: |
      let reader = f / value_size;
      let (h, first) = (reader * heads / output_heads, reader * q_num_heads / output_heads * key_size);
      let terms = (0..key_size).map(|i| query[b, t, first + i] * memory[b, t + 1, h, i, f % value_size]);
      terms.sum() * if scale == 0 { 1 / sqrt(key_size) } else { scale }
    present_state[b, ..p]: memory[b, length, ..p]
    states[b, t, ..p]: memory[b, t + 1, ..p]
tuned: rust
examples:
  - given:
      query: f16[b,t,256]
      key: f16[b,t,128]
      value: f16[b,t,64]
      past_state: f32[b,2,64,32]
      q_num_heads: 4
      kv_num_heads: 2
      update_rule: linear
    expect: ["f16[b,t,128]", "f32[b,2,64,32]"]
  - given:
      query: {type: "f32[1,2,1]", data: [1, 10]}
      key: {type: "f32[1,2,1]", data: [1, 1]}
      value: {type: "f32[1,2,1]", data: [4, 6]}
      beta: {type: "f32[1,2,1]", data: [0.5, 0.5]}
      q_num_heads: 1
      kv_num_heads: 1
      update_rule: delta
    expect: [{type: "f32[1,2,1]", data: [2, 40]}, {type: "f32[1,1,1,1]", data: [4]}]
  - given: {query: "f32[1,2,4]", key: "f32[1,2,4]", value: "f32[1,2,4]", q_num_heads: 1, kv_num_heads: 1}
    error: decay must be given
