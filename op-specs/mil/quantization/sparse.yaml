op: constexpr_sparse_to_dense
since: 16
summary: Expand a constant of which only the elements that are not zero are stored.
types:
  T: palette_entry
  M: [u8]
inputs:
  nonzero_data:
    type: T[count]
    const: true
    doc: The stored elements, in row-major order.
  mask:
    type: M[*]
    const: true
    doc:
      - A 1 for each element that is stored.
      - {until: 17, text: The bits are packed into a vector of bytes from the lowest bit up. Those left over are 0.}
  shape:
    type: u32[?]
    const: true
    until: 17
    doc: The dims of the result.
let:
  dims: shape.map_or(mask.shape, |shape| shape.values)
  size: dims.product()
  marked: mask.values.map(|byte| bits_set_in_byte(byte)).sum()
constraints:
  - id: bytes
    check: mask.shape == [ceil_div(size, 8)]
    message: mask must be a vector of {ceil_div(size, 8)} bytes, got shape {mask.shape}
  - id: spare_bits
    check: size % 8 == 0 || mask.values[-1] < [2; size % 8].product()
    message: mask has a 1 past the {size} elements
  - check: marked == count
    message: mask marks {marked} elements, but {count} are stored
outputs:
  y:
    type: T[..dims]
    doc: The constant.
kernel:
  formula:
    bit[i < size]: mask[i / 8] as int / [2; i % 8].product() % 2
    before[i < size]: if i == 0 { 0 } else { before[i - 1] as int + bit[i - 1] as int }
    y[..p]: |
      let i = ravel(p, dims);
      if bit[i] == 1 { nonzero_data[before[i] as int] } else { 0 }
versions:
  18:
    note: The mask has the shape of the result, and the elements may have 4 bits.
    types: {T: stored_weight, M: [u1]}
    let: {marked: mask.values.sum()}
    constraints: {remove: [bytes, spare_bits]}
    kernel:
      formula:
        bit[i < size]: mask[..unravel(i, dims)] as int
examples:
  - given: {nonzero_data: [5.0, 7.0], mask: {type: "u1[2,2]", data: [0, 1, 1, 0]}}
    expect: [{type: "f32[2,2]", data: [0, 5, 7, 0]}]
  - version: 16
    given: {nonzero_data: [5.0, 7.0], mask: {type: "u8[1]", data: [9]}, shape: [5]}
    expect: [{type: "f32[5]", data: [5, 0, 0, 7, 0]}]
  - given: {nonzero_data: [5.0], mask: {type: "u1[2]", data: [1, 1]}}
    error: marks 2 elements, but 1 are stored
---
op: constexpr_lut_to_sparse
since: 18
template: palettes_in_blocks
summary: Look up the stored indices of a sparse constant in a palette, and keep it sparse.
doc: The outputs are what `constexpr_sparse_to_dense` takes.
inputs:
  indices_mask:
    type: u1[..dims]
    const: true
    doc: A 1 for each index that is stored.
  indices_nonzero_data:
    type: IndicesT[count]
    const: true
    doc: The stored indices, in row-major order.
  lut:
    type: T[*]
    const: true
    doc: The palettes, as for `constexpr_lut_to_dense`.
  vector_axis:
    type: i32[]
    const: true
    optional: true
    doc: The axis along which the vectors are laid out. Vectors of one element need none.
constraints:
  - check: indices_mask.values.sum() == count
    message: the mask marks {indices_mask.values.sum()} elements, but {count} are stored
outputs:
  mask:
    type: u1[..dense]
    doc: The mask, with each bit repeated for the elements of a vector.
  nonzero_data:
    type: T[count * vector]
    doc: The elements that it marks, in row-major order.
kernel:
  formula:
    mask[..p]: indices_mask[..p.with(at, p[at] / vector)]
    before[i < indices_mask.size]: |
      if i == 0 { 0 } else { before[i - 1] as int + indices_mask[..unravel(i - 1, dims)] as int }
    marked[k < count * vector]: |
      let from = marked.get(k - 1).map_or(0, |i| i as int + 1);
      (from..dense.product()).find(|i| mask[..unravel(i, dense)] == 1).unwrap_or(-1)
    nonzero_data[k]: |
      let p = unravel(below(marked[k] as int, dense.product(), "the marked element"), dense);
      let q = p.with(at, p[at] / vector);
      lut[..block_of_position(q, dims, blocks), indices_nonzero_data[before[ravel(q, dims)] as int] as int, p[at] % vector]
examples:
  - given:
      indices_mask: {type: "u1[1,3]", data: [1, 0, 1]}
      indices_nonzero_data: {type: "u1[2]", data: [1, 0]}
      lut: {type: "f32[1,1,2,2]", data: [1, 2, 3, 4]}
      vector_axis: 0
    expect: [{type: "u1[2,3]", data: [1, 0, 1, 1, 0, 1]}, {type: "f32[4]", data: [3, 1, 4, 2]}]
  - given:
      indices_mask: {type: "u1[2]", data: [1, 0]}
      indices_nonzero_data: {type: "u1[1]", data: [1]}
      lut: {type: "f32[1,2,2]", data: [1, 2, 3, 4]}
    error: need a vector_axis
---
op: constexpr_sparse_blockwise_shift_scale
template: [sparse_blockwise_data, scaled_in_blocks]
with: {stored: nonzero_data}
summary: Shift and scale the stored elements of a sparse constant, and keep it sparse.
doc: >
  Each becomes `scale * (nonzero_data - offset)`, with those of its block in the dense tensor. The
  outputs are what `constexpr_sparse_to_dense` takes.
constraints:
  - check: data_mask.values.sum() == count
    message: the mask marks {data_mask.values.sum()} elements, but {count} are stored
outputs:
  mask:
    type: u1[..dims]
    doc: The same mask.
  scaled_data:
    type: DstT[count]
    doc: The elements that it marks, in row-major order.
kernel:
  formula:
    mask[..p]: data_mask[..p]
    marked[k < count]: |
      let from = marked.get(k - 1).map_or(0, |i| i as int + 1);
      (from..data_mask.size).find(|i| data_mask[..unravel(i, dims)] == 1).unwrap_or(-1)
    scaled_data[k]: |
      let p = unravel(below(marked[k] as int, data_mask.size, "the marked element"), dims);
      let block = block_of_position(p, dims, blocks);
      scale[..block] * (nonzero_data[k] - offset.map_or(0, |offset| offset[..block]))
examples:
  - given:
      data_mask: {type: "u1[4]", data: [0, 1, 1, 1]}
      nonzero_data: {type: "i8[3]", data: [4, 5, 6]}
      scale: [0.5, 2.0]
      offset: [0.0, 1.0]
    expect: [{type: "u1[4]", data: [0, 1, 1, 1]}, {type: "f32[3]", data: [2, 8, 10]}]
  - given: {data_mask: {type: "u1[2]", data: [0, 0]}, nonzero_data: {type: "i8[1]", data: [4]}, scale: [0.5]}
    error: marks 0 elements
