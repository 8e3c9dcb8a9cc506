op: constexpr_lut_to_dense
since: 16
template: palettes_in_blocks
summary: Expand a constant that is stored as indices into a palette.
types:
  IndicesT: [u8]
inputs:
  indices:
    type: IndicesT[..dims]
    const: true
    doc:
      - until: 17
        text: The indices in row-major order, packed into a vector of bytes from the lowest bit up, with no gaps.
      - {since: 18, text: An index for each element or vector of the result.}
  lut:
    type: T[*]
    const: true
    doc:
      - {until: 17, text: "The palette, with 2, 4, 16, 64 or 256 entries. That sets the bits of an index."}
      - since: 18
        text: >
          The palettes. The first axes say into how many equal blocks each axis of the indices is cut.
          The last two hold a block's palette, which has a vector for each possible index.
  shape:
    type: u32[?]
    const: true
    until: 17
    doc: The dims of the result.
  vector_axis:
    type: i32[]
    const: true
    optional: true
    since: 18
    doc: The axis along which the vectors are laid out. Vectors of one element need none.
let:
  dense: shape.map_or([], |shape| shape.values)
  width: palette_bits(lut.size)
constraints:
  - id: palette
    check: lut.rank == 1 && [2, 4, 16, 64, 256].contains(lut.size)
    message: lut must be a vector of 2, 4, 16, 64 or 256 entries, got shape {lut.shape}
  - id: bytes
    check: dims == [ceil_div(width * dense.product(), 8)]
    message: indices must be a vector of {ceil_div(width * dense.product(), 8)} bytes, got shape {dims}
outputs:
  y:
    type: T[..dense]
    doc: The constant.
kernel:
  formula:
    y[..p]: |
      let first = width * ravel(p, dense);
      let pair = indices[first / 8] as int + 256 * indices.get(first / 8 + 1).map_or(0, |byte| byte as int);
      lut[pair / [2; first % 8].product() % lut.size]
versions:
  18:
    note: The indices have their own shape and width. Each block has a palette, whose entries may be vectors.
    types: {IndicesT: palette_index}
    let: {width: null}
    constraints: {remove: [palette, bytes]}
    kernel:
      formula:
        y[..p]: |
          let q = p.with(at, p[at] / vector);
          lut[..block_of_position(q, dims, blocks), indices[..q] as int, p[at] % vector]
examples:
  - doc: Each row has its own palette of two vectors.
    given:
      indices: {type: "u1[2,2]", data: [1, 0, 0, 0]}
      lut: {type: "f32[2,1,2,2]", data: [1, 2, 3, 4, 5, 6, 7, 8]}
      vector_axis: 1
    expect: [{type: "f32[2,4]", data: [3, 4, 1, 2, 5, 6, 5, 6]}]
  - doc: The byte 54 is `00 11 01 10`, which is read from the right.
    version: 16
    given: {indices: {type: "u8[1]", data: [54]}, lut: [0.5, 1.5, 2.5, 3.5], shape: [3]}
    expect: [{type: "f32[3]", data: [2.5, 1.5, 3.5]}]
  - given: {indices: {type: "u2[1]", data: [1]}, lut: {type: "f32[1,2,1]", data: [1, 2]}}
    error: must have 4 entries
