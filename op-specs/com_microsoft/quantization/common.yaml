functions:
  byte_codes:
    doc: For each byte in turn, the codes of this many bits that it holds, lowest first.
    params: {width: int}
    body: (0..256).flat_map(|byte| (0..8 / width).map(|i| byte / [2; i * width].product() % [2; width].product()))

  channels_to_front:
    doc: The order of axes that puts the last one second.
    params: {rank: int}
    body: "[0, rank - 1, ..(1..rank - 1)]"

  channels_to_back:
    doc: The order of axes that puts the second one last.
    params: {rank: int}
    body: "[0, ..(2..rank), 1]"

templates:
  # Dequantizes `X` to `x`, computes `result` from it, and quantizes that.
  quantized_unary:
    params: [scale, zero_point, y_scale, y_zero_point, zero_of_y, result]
    types:
      T: bytes
    inputs:
      X: {type: "T[..dims]", doc: The quantized input.}
      $scale: {type: ["f32[]", "f32[1]"], doc: The scale of `X`.}
      $zero_point: {type: ["T[]", "T[1]"], optional: true, doc: The zero point of `X`.}
      $y_scale: {type: ["f32[]", "f32[1]"], doc: The scale of the result.}
      $y_zero_point: {type: ["T[]", "T[1]"], optional: true, doc: The zero point of the result.}
    outputs:
      Y: {type: "T[..dims]", doc: The quantized result.}
    kernel:
      body:
        x: onnx.DequantizeLinear(X, $scale, $zero_point)
        result: $result
        Y: onnx.QuantizeLinear(result, $y_scale, $zero_of_y)

  quantized_binary:
    params: [operation]
    types:
      T: bytes
    inputs:
      A: {type: "T[*]", doc: The first quantized input.}
      A_scale: {type: ["f32[]", "f32[1]"], doc: The scale of `A`.}
      A_zero_point: {type: ["T[]", "T[1]"], optional: true, doc: The zero point of `A`.}
      B: {type: "T[*]", doc: The second one. The two are broadcast together.}
      B_scale: {type: ["f32[]", "f32[1]"], doc: The scale of `B`.}
      B_zero_point: {type: ["T[]", "T[1]"], optional: true, doc: The zero point of `B`.}
      C_scale: {type: ["f32[]", "f32[1]"], doc: The scale of the result.}
      C_zero_point: {type: ["T[]", "T[1]"], optional: true, doc: The zero point of the result.}
    outputs:
      C: {type: "T[..broadcast(A.shape, B.shape)]", doc: The quantized result.}
    kernel:
      body:
        result: |
          onnx.$operation(onnx.DequantizeLinear(A, A_scale, A_zero_point),
            onnx.DequantizeLinear(B, B_scale, B_zero_point))
        C: onnx.QuantizeLinear(result, C_scale, if let Some(zero) = C_zero_point { zero } else { tensor(T, 0) })

  either_layout:
    attrs:
      channels_last: {type: bool, default: false, doc: "Whether the channels are the last axis, and not the second."}

  rounded_windows:
    attrs:
      ceil_mode: {type: bool, default: false, doc: Whether a last window that overhangs the end counts.}

  scaled_along_axis:
    params: [scale]
    attrs:
      axis: {type: int, default: 1, doc: "The axis along which the scale varies, if it does."}
    constraints:
      - check: is_one_number($scale.shape) || $scale.shape == scale_shape(x.shape, axis, 0)
        message: $scale must be one number, or one for each index along axis {axis}

  integer_product:
    constraints:
      - check: k == matmul_depth(B.shape)
        message: A has {k} columns, but B has {matmul_depth(B.shape)} rows
      - check: serves_matrices(b_scale.shape, B.shape, -2)
        message: b_scale must be one number, or one for each column of B
      - check: B.rank == 1 && b_scale.size == 1 || stretches_to(b_scale.shape, matmul_shape(A.shape, B.shape))
        message: b_scale of shape {b_scale.shape} does not broadcast to the result
      - check: bias.is_none_or(|b| b.size == if B.rank == 1 { 1 } else { B.shape[-1] })
        message: bias must have an element for each column of B

  packed_matrix:
    types:
      T1: model_floats
    inputs:
      A: {type: "T1[..rows, depth]", doc: The rows to multiply.}
    attrs:
      K: {type: int, doc: The number of columns of the weights.}
      N: {type: int, doc: The number of rows of the weights.}
      block_size: {type: int, doc: "How many weights share a scale: a power of 2, from 16."}
    constraints:
      - check: K >= 1 && N >= 1
        message: K and N must be positive, got {K} and {N}
      - check: (4..31).any(|power| block_size == [2; power].product())
        message: block_size must be a power of 2 from 16, got {block_size}
