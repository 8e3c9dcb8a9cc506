op: RotaryEmbedding
since: 23
summary: Rotate pairs of features in each head by angles that depend on the token's position.
types:
  T: [f16, bf16, f32]
  M: [i64]
inputs:
  X:
    type: T[..dims]
    doc: The tokens, as `[batch, heads, length, size]` or `[batch, length, heads * size]`.
  cos_cache:
    type: T[..rows, pairs]
    doc: The cosine for each pair, at each position or, without `position_ids`, for each token.
  sin_cache:
    type: T[..rows, pairs]
    doc: The sines, in the same way.
  position_ids:
    type: M[?, ?]
    optional: true
    doc: The position of each token. A batch of one serves every entry.
attrs:
  num_heads:
    type: int
    optional: true
    doc: The heads in `X`, if it has three axes.
  rotary_embedding_dim:
    type: int
    default: 0
    doc: How many features at the start of a head rotate, or 0 for all.
  interleaved:
    type: bool
    default: false
    doc: Whether a pair is two neighbours, or else one feature from each half of those that rotate.
let:
  x: by_heads(dims, num_heads.unwrap_or(1))
  rotated: if rotary_embedding_dim == 0 { x[3] } else { rotary_embedding_dim }
  tokens: position_ids.map_or(rows, |ids| ids.shape)
constraints:
  - check: X.rank == 4 || X.rank == 3 && splits_into_heads(dims[2], num_heads.unwrap_or(0))
    message: X must have 4 axes, or 3 and a num_heads that divides the last
  - check: rotated == 2 * pairs && rotated <= x[3]
    message: "{pairs} pairs cannot rotate {rotated} of a head's {x[3]} features"
  - check: rows.len() == if position_ids.is_some() { 1 } else { 2 }
    message: the caches must have 2 axes with position_ids, and 3 without
  - check: (tokens[0] == x[0] || tokens[0] == 1) && tokens[1] == x[2]
    message: there are angles for {tokens} tokens, but X has {[x[0], x[2]]}
outputs:
  Y:
    type: T[..dims]
    doc: The rotated tokens.
kernel:
  formula:
    Y[..p, f]: |
      let (j, token) = (f % x[3], [p[0] % tokens[0], p[-1]]);
      if j >= rotated { X[..p, f] } else {
        let row = position_ids.map_or(token, |ids| [below(ids[..token], rows[0], "position")]);
        let (pair, gap) = if interleaved { (j / 2, 1) } else { (j % pairs, pairs) };
        let partner = if j / gap % 2 == 0 { -X[..p, f + gap] } else { X[..p, f - gap] };
        cos_cache[..row, pair] * X[..p, f] + sin_cache[..row, pair] * partner
      }
examples:
  - given: {X: "f16[b,8,s,64]", cos_cache: "f16[b,s,32]", sin_cache: "f16[b,s,32]"}
    expect: ["f16[b,8,s,64]"]
  - doc: Position 1 is a quarter turn, and the third feature stays.
    given:
      X: {type: "f32[1,2,3]", data: [1, 2, 3, 4, 5, 6]}
      cos_cache: {type: "f32[2,1]", data: [1, 0]}
      sin_cache: {type: "f32[2,1]", data: [0, 1]}
      position_ids: {type: "i64[1,2]", data: [1, 0]}
      num_heads: 1
      rotary_embedding_dim: 2
    expect: [{type: "f32[1,2,3]", data: [-2, 1, 3, 4, 5, 6]}]
  - given:
      X: {type: "f32[1,1,1,2]", data: [1, 2]}
      cos_cache: {type: "f32[1,1]", data: [1]}
      sin_cache: {type: "f32[1,1]", data: [0]}
      position_ids: {type: "i64[1,1]", data: [1]}
    error: position 1 is outside 0..1
  - given: {X: "f32[1,2,4,8]", cos_cache: "f32[1,4,8]", sin_cache: "f32[1,4,8]"}
    error: 8 pairs cannot rotate 8
