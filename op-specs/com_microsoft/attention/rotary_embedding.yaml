op: RotaryEmbedding
summary: Rotate pairs of features in each head by angles that depend on the token's position.
doc: A cache with more columns than there are pairs is read as if its elements lay in shorter rows, as in onnxruntime.
types:
  T: model_floats
inputs:
  input:
    type: ["T[?, ?, ?]", "T[?, ?, ?, ?]"]
    doc: The tokens, as `[batch, length, heads * size]` or `[batch, heads, length, size]`.
  position_ids:
    type: ["i64[]", "i64[1]", "i64[?, ?]"]
    doc: The position of the first token, or of each as `[batch, length]`.
  cos_cache: {type: "T[places, pairs]", doc: The cosine for each pair at each position.}
  sin_cache: {type: "T[places, pairs]", doc: "The sines, in the same way."}
attrs:
  num_heads: {type: int, default: 0, doc: "The number of heads, or 0 if a head is as wide as the caches say."}
  rotary_embedding_dim: {type: int, default: 0, doc: "How many features at the start of a head rotate, or 0 for all."}
  interleaved: {type: bool, default: false, doc: "Whether a pair is two neighbours, or else one feature from each half."}
  is_packed_batching: {type: bool, default: false, doc: Whether sequences lie end to end. It changes no value.}
  scale: {type: float, default: 1.0, doc: "Has no effect, as in onnxruntime."}
let:
  batch: input.shape[0]
  length: input.shape[-2]
  size: if input.rank == 4 { input.shape[3] } else if num_heads > 0 { input.shape[2] / num_heads } else { 2 * pairs }
  rotated: if rotary_embedding_dim > 0 { rotary_embedding_dim } else { size }
  half: rotated / 2
  # For each feature that rotates: its pair, and whether it is the second of the two.
  roles: (0..rotated).map(|i| if interleaved { (i / 2, i % 2) } else { (i % half, i / half) })
  partners: roles.map(|(pair, second)| if interleaved { 2 * pair + 1 - second } else { pair + half * (1 - second) })
constraints:
  - check: rotary_embedding_dim == 0 || rotary_embedding_dim > 0 && num_heads > 0
    message: rotary_embedding_dim must be 0, or positive and come with num_heads
  - check: size >= 1 && input.shape[-1] % size == 0
    message: "{input.shape[-1]} features do not split into heads of size {size}"
  - check: rotated <= size && rotated % 2 == 0 && (2 * pairs == rotated || 2 * pairs == size)
    message: "{pairs} pairs cannot rotate {rotated} of a head's {size} features"
  - check: position_ids.rank < 2 || position_ids.shape == [batch, length]
    message: position_ids must be one number or have shape {[batch, length]}
outputs:
  output: {type: "T[..input.shape]", doc: The rotated tokens.}
kernel:
  body:
    place: |
      if position_ids.rank == 2 { onnx.Reshape(position_ids, [batch, length], allowzero = true) } else {
        onnx.Add(onnx.Unsqueeze(onnx.Range(0, length, 1), [0]), onnx.Reshape(position_ids, [1]))
      }
    angles: |
      [cos_cache, sin_cache].map(|cache| {
        let table = if half == pairs { cache } else {
          onnx.Reshape(onnx.Slice(onnx.Reshape(cache, [-1]), [0], [places * half]), [-1, half])
        };
        let rows = onnx.Gather(table, onnx.Unsqueeze(place, [5 - input.rank]));
        onnx.Gather(rows, roles.map(|role| role.0), axis = 3)
      })
    heads: if input.rank == 4 { input } else { onnx.Reshape(input, [0, 0, input.shape[2] / size, size]) }
    x: if rotated == size { heads } else { onnx.Slice(heads, [0], [rotated], [3]) }
    sines: onnx.Mul(angles[1], roles.map(|role| 2 * role.1 - 1))
    turned: onnx.Add(onnx.Mul(x, angles[0]), onnx.Mul(onnx.Gather(x, partners, axis = 3), sines))
    whole: if rotated == size { turned } else { onnx.Concat([turned, onnx.Slice(heads, [rotated], [size], [3])], axis = 3) }
    output: if input.rank == 4 { whole } else { onnx.Reshape(whole, [0, 0, input.shape[2]]) }
examples:
  - doc: Position 1 is a quarter turn.
    given:
      input: {type: "f32[1,2,2]", data: [1, 2, 3, 4]}
      position_ids: [0]
      cos_cache: {type: "f32[2,1]", data: [1, 0]}
      sin_cache: {type: "f32[2,1]", data: [0, 1]}
    expect: [{type: "f32[1,2,2]", data: [1, 2, -4, 3]}]
  - given: {input: "f16[b,s,64]", position_ids: "i64[b,s]", cos_cache: "f16[99,8]", sin_cache: "f16[99,8]"}
    expect: ["f16[b,s,64]"]
  - given: {input: "f32[b,4,s,16]", position_ids: "i64[1]", cos_cache: "f32[99,4]", sin_cache: "f32[99,4]"}
    error: 4 pairs cannot rotate 16
