type_sets:
  palette_index: [u1, u2, u3, u4, u6, u8]
  palette_entry: [i8, u8, f16, f32]
  stored_weight: [i4, u4, palette_entry]

functions:
  divides_into_blocks:
    doc: Whether each axis of `dims` can be cut into as many equal blocks as `counts` says.
    params: {dims: ints, counts: ints}
    body: dims.len() == counts.len() && dims.zip(counts).all(|(d, count)| count >= 1 && d % count == 0)

  block_of_position:
    doc: The block that a position is in, when the axes `dims` are cut into `counts` blocks.
    params: {p: ints, dims: ints, counts: ints}
    body: (0..p.len()).map(|a| p[a] / (dims[a] / counts[a]))

  palette_bits:
    doc: The bits that it takes to number the entries of a palette of up to 256.
    params: {entries: int}
    body: "[1, 2, 4, 8, 16, 32, 64, 128].map(|power| (power < entries) as int).sum()"

  bits_set_in_byte:
    doc: How many bits of a byte are 1.
    params: {byte: int}
    body: "[1, 2, 4, 8, 16, 32, 64, 128].map(|power| byte / power % 2).sum()"

templates:
  # The scale and the zero point are scalars, or vectors along `axis` of the shape `dims`.
  scaled_along_axis:
    since: 17
    let:
      at: axis.map_or(0, |axis| wrap_axis(axis.value, dims.len()))
    constraints:
      - check: dims.len() >= 1
        message: input must not be a scalar
      - check: axis.is_some() == (scale.rank == 1)
        message: axis must be given if scale is a vector, and only then
      - check: scale.rank == 0 || scale.size == dims[at]
        message: scale must have {dims[at]} entries, got {scale.size}
      - check: zero_point.is_none_or(|zero| zero.shape == scale.shape)
        message: zero_point must have the shape of scale, {scale.shape}

  # The numbers that `$stored` holds for a tensor of the shape `dims`, with a scale and an offset for each block.
  scaled_in_blocks:
    params: [stored]
    since: 18
    types:
      SrcT: stored_weight
      DstT: [f16, f32]
      OffsetT: stored_weight
    inputs:
      scale:
        type: DstT[..blocks]
        const: true
        doc: The scale of each block. Its shape says into how many equal blocks each axis is cut.
      offset:
        type: OffsetT[*]
        const: true
        optional: true
        doc: What to subtract first in each block, zero by default. It is a float, or of the type of `$stored`.
    constraints:
      - check: dims.len() >= 1
        message: the tensor must not be a scalar
      - check: divides_into_blocks(dims, blocks)
        message: shape {dims} does not divide into {blocks} blocks
      - check: offset.is_none_or(|offset| offset.shape == blocks)
        message: offset must have the shape of scale, {blocks}
      - check: offset.is_none_or(|offset| [f16, f32, SrcT].contains(offset.dtype))
        message: offset must be a float or {SrcT}

  blockwise_data:
    inputs:
      data:
        type: SrcT[..dims]
        const: true
        doc: The stored numbers.

  sparse_blockwise_data:
    inputs:
      data_mask:
        type: u1[..dims]
        const: true
        doc: A 1 for each element that is stored.
      nonzero_data:
        type: SrcT[count]
        const: true
        doc: The stored numbers, in row-major order.

  # From version 18, `lut` has a palette of vectors for each block of indices, which have the shape `dims`.
  palettes_in_blocks:
    types:
      IndicesT: palette_index
      T: palette_entry
    versions:
      18:
        let:
          blocks: lut.shape[..-2]
          vector: lut.shape[-1]
          at: vector_axis.map_or(0, |axis| wrap_axis(axis.value, dims.len()))
          dense: dims.with(at, dims[at] * vector)
        constraints:
          - check: dims.len() >= 1 && lut.rank == dims.len() + 2
            message: the indices must have an axis, and lut two more than they, got ranks {dims.len()} and {lut.rank}
          - check: divides_into_blocks(dims, blocks)
            message: shape {dims} does not divide into {blocks} blocks
          - check: lut.shape[-2] == [2; bits(IndicesT)].product()
            message: a palette for {IndicesT} must have {[2; bits(IndicesT)].product()} entries, got {lut.shape[-2]}
          - check: vector == 1 || vector > 1 && vector_axis.is_some()
            message: the entries are vectors of {vector}, which need a vector_axis and at least one element
