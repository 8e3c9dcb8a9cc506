dialect: fuse
summary: Rewrites that replace a written-out computation by the ONNX op for it.
import: onnx
functions:
  is_scale:
    doc: >
      Whether a number may go into the scale of an Attention. onnxruntime takes only a positive one, and the
      product of two of these is far from the ends of `f32`.
    params: {factor: float}
    body: factor > 1.0e-9 && factor < 1.0e9
templates:
  gelu:
    params: [product]
    types: {T: floats}
    inputs: {x: "T[*]"}
    match:
      gate: onnx.Add(onnx.Erf(onnx.Div(x, sqrt(2.0))), 1.0)
      y: $product
    replace:
      y: onnx.Gelu(x)
    examples:
      - given: {x: "f32[n,8]"}

  norm:
    types: {T: f32}
    inputs:
      x: T[.., n]
      axes: {type: "i64[1]", const: true}
      epsilon: {type: "T[]", const: true}
      scale: T[n]
    constraints:
      - axes.value == -1 || axes.value == x.rank - 1
      - n > 0
      - {id: epsilon, check: epsilon.value > 0.0}

  rms_norm:
    params: [normalized]
    template: norm
    match:
      root: onnx.Sqrt(onnx.Add(onnx.ReduceMean(onnx.Pow(x, 2.0), axes), epsilon))
      y: onnx.Mul($normalized, scale)
    replace:
      y: onnx.RMSNormalization(x, scale, epsilon = epsilon.value)
    examples:
      - given: {x: "f32[b,s,4]", axes: [-1], epsilon: 1.0e-5, scale: "f32[4]"}

  # `kt` holds the keys, transposed.
  heads:
    types: {T: f32}
    inputs:
      q: T[batch, heads, queries, size]
      kt: T[batch, heads, size, keys]
      v: T[batch, heads, keys, width]
    attrs: {axis: int}
    constraints:
      - axis == -1 || axis == 3
      - heads > 0 && size > 0 && width > 0

  attention:
    params: [scores, scale]
    template: heads
    match:
      products: onnx.MatMul(q, kt)
      y: onnx.MatMul(onnx.Softmax($scores, axis = axis), v)
    replace:
      y: onnx.Attention(q, onnx.Transpose(kt, perm = [0, 1, 3, 2]), v, scale = $scale)

  masked_attention:
    params: [scores, scale]
    template: heads
    inputs:
      mask: T[..dims]
    constraints:
      - mask.rank >= 1 && stretches_to(dims[..-1], [batch, heads, queries])
    match:
      products: onnx.MatMul(q, kt)
      y: onnx.MatMul(onnx.Softmax(onnx.Add($scores, mask), axis = axis), v)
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
      y: onnx.Attention(q, onnx.Transpose(kt, perm = [0, 1, 3, 2]), v, whole, scale = $scale)

  # For rules that take one more node into an Attention.
  into_attention:
    types: {T: f32}
    inputs:
      q: T[?, ?, ?, ?]
      k: T[?, ?, ?, ?]
      v: T[?, ?, ?, ?]
      mask: {type: "T[*]", optional: true}
    attrs: {scale: float}
    constraints: [is_scale(scale)]

  constant_factor:
    inputs:
      factor: {type: "T[*]", const: true}
    constraints:
      - factor.size == 1 && factor.rank <= 4
      - is_scale(factor.value)
