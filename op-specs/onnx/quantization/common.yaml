functions:
  is_one_number:
    doc: Whether a shape is that of a scalar, or of a vector with one element.
    params: {dims: ints}
    body: dims.len() <= 1 && dims.product() == 1

  scale_shape:
    doc: The shape of scales for each index along an axis, or for each block of indices.
    params: {dims: ints, axis: int, block: int}
    body: >
      {
        let at = wrap_axis(axis, dims.len());
        if block == 0 { [dims[at]] } else { dims.with(at, ceil_div(dims[at], block)) }
      }

  scale_position:
    doc: Where a scale or zero point of shape `own` has the number for a position.
    params: {at: ints, own: ints, axis: int, block: int}
    body: >
      if own.product() == 1 { [0; own.len()] }
      else if block == 0 { [at[axis]] }
      else { at.with(axis, at[axis] / block) }

  code_range:
    doc: The least and the greatest finite number of a quantized type.
    params: {code: dtype}
    body: >
      match code {
        u2 => [0.0, 3.0],
        u4 => [0.0, 15.0],
        u8 => [0.0, 255.0],
        u16 => [0.0, 65535.0],
        i2 => [-2.0, 1.0],
        i4 => [-8.0, 7.0],
        i8 => [-128.0, 127.0],
        i16 => [-32768.0, 32767.0],
        f4e2m1 => [-6.0, 6.0],
        f6e2m3 => [-7.5, 7.5],
        f6e3m2 => [-28.0, 28.0],
        f8e4m3fn => [-448.0, 448.0],
        f8e4m3fnuz => [-240.0, 240.0],
        _ => [-57344.0, 57344.0],
      }

  in_precision:
    doc: A number rounded to the digits of a float type. The product in it splits off the leading digits, as Veltkamp's does.
    params: {x: float, precision: dtype}
    formula: |
      let split = x * (pow(2.0, if precision == f16 { 42 } else { 45 }) + 1);
      match precision {
        f16 | bf16 => if is_inf(x) { x } else { split - (split - x) },
        f32 | f8e8m0 => x as f32,
        _ => x,
      }

  per_row:
    doc: The shape in which a scale or zero point of shape `own` broadcasts to the left side of a product.
    params: {own: ints}
    body: if is_one_number(own) { [] } else if own.len() == 1 { [own[0], 1] } else { own }

  serves_matrices:
    doc: >
      Whether a scale or zero point has one number for all of `matrices`, or one for each row
      (`depth_axis` is -1) or column (-2).
    params: {own: ints, matrices: ints, depth_axis: int}
    body: >
      is_one_number(own)
      || matrices.len() >= 2 && if own.len() == 1 {
        own[0] == matrices[-3 - depth_axis]
      } else {
        stretches_to(own, matrices.with(depth_axis, 1))
      }

  packed_width:
    doc: The bits that a group of digits takes.
    params: {radix: int, digits: int}
    body: >
      {
        let count = [radix; digits].product();
        (0..63).filter(|width| [2; width].product() < count).len()
      }

templates:
  linear_quantization:
    params: [scale, zero_point]
    attrs:
      axis:
        type: int
        default: 1
        since: 13
        doc: The axis along which the scale varies, if it does.
      block_size:
        type: int
        default: 0
        since: 21
        doc: How many neighbours along the axis share a scale; 0 if there are no blocks.
    constraints:
      - check: block_size >= 0
        message: block_size must not be negative, got {block_size}
      - id: granularity
        check: is_one_number($scale.shape)
        message: $scale must be one number before version 13
      - check: >
          $zero_point.is_none_or(|zero| {
            is_one_number(zero.shape) && is_one_number($scale.shape) || zero.shape == $scale.shape
          })
        message: $zero_point must have the shape of $scale
    tuned: rust
    versions:
      13:
        note: The scale may vary along an axis.
        constraints:
          - id: granularity
            check: is_one_number($scale.shape) || $scale.shape == scale_shape(x.shape, axis, block_size)
            message: $scale must be one number or have shape {scale_shape(x.shape, axis, block_size)}

  packing:
    attrs:
      axis:
        type: int
        default: -1
        doc: The axis along which codes are packed.
      bits:
        type: int
        optional: true
        doc: The bits of one code, from 1 to 8. Give either this, or `radix` and `group_size`.
      radix:
        type: int
        optional: true
        doc: How many values a code can have, from 2 to 256.
      group_size:
        type: int
        optional: true
        doc: How many codes are stored together, as the digits of one number.
    let:
      at: wrap_axis(axis, X.rank)
      base: radix.unwrap_or([2; bits.unwrap_or(1)].product())
      digits: group_size.unwrap_or(1)
      width: packed_width(base, digits)
      word: bits(TStorage)
    constraints:
      - check: bits.is_some() != radix.is_some() && radix.is_some() == group_size.is_some()
        message: give either bits, or radix and group_size
      - check: bits.is_none_or(|n| 1 <= n && n <= 8)
        message: bits must be from 1 to 8
      - check: 2 <= base && base <= 256
        message: radix must be from 2 to 256, got {base}
      - check: 1 <= digits && digits <= 62
        message: group_size must be from 1 to 62, got {digits}
