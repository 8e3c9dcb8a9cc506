op: MatMulNBits
template: packed_matrix
summary: Multiply by the transpose of a matrix whose weights are packed in a few bits each.
doc: >
  A weight is `(code - zero_point) * scale`, and each block of a row has its own scale and zero point. A byte
  holds its first code in its lowest bits. An empty `B` stands for weights of 0. With `g_idx`,
  onnxruntime ignores packed zero points, and this op uses them.
types:
  T3: [u8, model_floats]
inputs:
  B: {type: "u8[*]", doc: "The codes, as `[N, blocks, bytes of a block]`."}
  scales: {type: "T1[*]", doc: The scale of each block of each row.}
  zero_points:
    type: T3[*]
    optional: true
    doc: The zero point of each block, as floats or with each row packed into bytes. By default it is the middle code.
  g_idx: {type: "i32[?]", optional: true, doc: "The block of each column, if blocks are not runs of neighbours."}
  bias: {type: "T1[?]", optional: true, doc: What to add to each row of the result.}
attrs:
  bits: {type: int, default: 4, doc: "The bits of a code: 2, 4 or 8."}
  accuracy_level: {type: int, default: 0, doc: How coarsely onnxruntime may round `A`. Here it is never rounded.}
  weight_prepacked: {type: int, default: 0, doc: "Above 0, `B` is in a layout for one GPU, and the op does not run."}
let:
  blocks: ceil_div(K, block_size)
  omitted: B.size == 0
constraints:
  - check: bits == 2 || bits == 4 || bits == 8
    message: bits must be 2, 4 or 8, got {bits}
  - check: depth == K
    message: A has {depth} columns, but K is {K}
  - check: omitted || B.size == N * blocks * block_size * bits / 8
    message: B must have shape {[N, blocks, block_size * bits / 8]}, got {B.shape}
  - check: omitted || scales.size == N * blocks
    message: scales must have shape {[N, blocks]}, got {scales.shape}
  - check: >
      omitted
      || zero_points.is_none_or(|zero| zero.size == N * if zero.dtype == u8 { ceil_div(blocks * bits, 8) } else { blocks })
    message: zero_points does not fit {N} rows of {blocks} blocks
  - check: bias.is_none_or(|b| b.size == N)
    message: bias must have {N} elements
outputs:
  Y: {type: "T1[..rows, N]", doc: The products.}
kernel:
  body:
    when: weight_prepacked == 0
    steps:
      table: onnx.Reshape(tensor(T1, byte_codes(bits)), [256, -1])
      # Each run of weights in a row has one zero point and one scale.
      runs: |
        [zero_points.unwrap_or(scales), scales].map(|given| {
          let plain = if given.dtype == u8 {
            onnx.Gather(table, onnx.Cast(given, to = i32))
          } else { onnx.Cast(given, to = T1) };
          let each = onnx.Reshape(plain, [N, -1, 1]);
          if let Some(chosen) = g_idx {
            onnx.Gather(each, onnx.Slice(chosen, [0], [K]), axis = 1)
          } else { onnx.Slice(each, [0], [blocks], [1]) }
        })
      unpacked: |
        onnx.Reshape(onnx.Gather(table, onnx.Cast(B, to = i32)), [N, -1, if g_idx.is_some() { 1 } else { block_size }])
      codes: if g_idx.is_some() { onnx.Slice(unpacked, [0], [K], [1]) } else { unpacked }
      centred: if zero_points.is_some() { onnx.Sub(codes, runs[0]) } else { onnx.Sub(codes, [2; bits - 1].product()) }
      weights: |
        if omitted { onnx.Expand(tensor(T1, 0), [N, K]) } else {
          onnx.Slice(onnx.Reshape(onnx.Mul(centred, runs[1]), [N, -1]), [0], [K], [1])
        }
      product: onnx.MatMul(A, onnx.Transpose(weights))
      Y: if let Some(b) = bias { onnx.Add(product, b) } else { product }
examples:
  - doc: The byte 0xA7 holds the codes 7 and 10, which stand for -1 and 2.
    given: {A: [10, 1], B: {type: "u8[1,1,8]", data: [167, 0, 0, 0, 0, 0, 0, 0]}, scales: [0.5], K: 2, N: 1, block_size: 16}
    expect: [[-4]]
  - given:
      A: [10, 1]
      B: {type: "u8[0,1,8]", data: []}
      scales: {type: "f32[0]", data: []}
      bias: [3]
      K: 2
      N: 1
      block_size: 16
    expect: [[3]]
  - given: {A: "f16[b,s,64]", B: "u8[6,2,16]", scales: "f16[6,2]", K: 64, N: 6, block_size: 32}
    expect: ["f16[b,s,6]"]
  - given: {A: "f32[b,64]", B: "u8[6,2,16]", scales: "f32[6,2]", K: 64, N: 6, block_size: 32, bits: 8}
    error: B must have shape [6, 2, 32]
---
op: MatMulBnb4
template: packed_matrix
summary: Multiply by a matrix whose weights are in one of the 4-bit formats of bitsandbytes.
doc: A code picks one of 16 levels from -1 to 1. A byte holds its first code in its highest bits.
inputs:
  B: {type: "u8[*]", doc: "The codes of the `[N, K]` weights, in row-major order."}
  absmax: {type: "T1[*]", doc: The scale of each block. A block may run on into the next row.}
attrs:
  quant_type: {type: int, doc: "The levels: 0 for FP4, and 1 for NF4."}
  transB: {type: bool, default: true, doc: Whether to multiply by the transpose of the weights.}
  training_mode: {type: bool, default: false, doc: Has no effect on the result.}
let:
  fp4: "[0.0, 0.0625, 8.0, 12.0, 4.0, 6.0, 2.0, 3.0].map(|level| level / 12.0)"
  levels: >
    if quant_type == 0 { [..fp4, ..fp4.map(|level| -level)] } else {
      [-1.0, -0.6961928, -0.52507305, -0.3949175, -0.28444138, -0.18477343, -0.091050036, 0.0,
       0.0795803, 0.1609302, 0.2461123, 0.33791524, 0.44070983, 0.562617, 0.72295684, 1.0]
    }
constraints:
  - check: quant_type == 0 || quant_type == 1
    message: quant_type must be 0 or 1, got {quant_type}
  - check: depth == if transB { K } else { N }
    message: A has {depth} columns, which does not fit weights of shape {[N, K]}
  - check: B.size == ceil_div(N * K, 2) && absmax.size == ceil_div(N * K, block_size)
    message: B must have {ceil_div(N * K, 2)} elements, and absmax {ceil_div(N * K, block_size)}
outputs:
  Y: {type: "T1[..rows, if transB { N } else { K }]", doc: The products.}
kernel:
  body:
    table: onnx.Reshape(tensor(T1, (0..256).flat_map(|byte| [levels[byte / 16], levels[byte % 16]])), [256, 2])
    whole_blocks: onnx.Pad(onnx.Reshape(onnx.Cast(B, to = i32), [-1]), [0, absmax.size * block_size / 2 - B.size])
    scaled: onnx.Mul(onnx.Reshape(onnx.Gather(table, whole_blocks), [-1, block_size]), onnx.Reshape(absmax, [-1, 1]))
    weights: onnx.Reshape(onnx.Slice(onnx.Reshape(scaled, [-1]), [0], [N * K]), [N, K])
    Y: onnx.MatMul(A, if transB { onnx.Transpose(weights) } else { weights })
examples:
  - doc: The byte 0xF0 holds the greatest level and the least.
    given: {A: [10, 1], B: {type: "u8[1]", data: [240]}, absmax: [2], K: 2, N: 1, block_size: 16, quant_type: 1}
    expect: [[18]]
---
op: GatherBlockQuantized
summary: Pick slices of a table that is quantized in blocks, and dequantize them.
doc: An index that is out of range gives zeros.
types:
  T1: [i4, u4, u8, float8, f4e2m1]
  T2: model_floats
  Tind: [i32, i64]
inputs:
  data: {type: "T1[.., ?]", doc: "The codes. In `u8`, those along the last axis are packed, lowest bits first."}
  indices: {type: "Tind[*]", doc: The slices to pick. A negative index counts from the end.}
  scales: {type: "T2[*]", doc: The scale of each block. Axes of size 1 are broadcast.}
  zero_points:
    type: T1[*]
    optional: true
    doc: The zero point of each block, packed as `data` is. By default it is the middle code in `u8`, and otherwise 0.
attrs:
  gather_axis: {type: int, default: 0, doc: The axis to pick from.}
  quantize_axis: {type: int, default: 1, doc: The axis along which the blocks lie.}
  block_size: {type: int, default: 128, doc: "How many codes share a scale, or 0 for all along the axis."}
  bits: {type: int, default: 4, doc: "The bits of a code in `u8`: 2, 4 or 8."}
let:
  picked: wrap_axis(gather_axis, data.rank)
  blocked: wrap_axis(quantize_axis, data.rank)
  packed: T1 == u8 && bits < 8
  dims: if packed { data.shape.with(-1, data.shape[-1] * 8 / bits) } else { data.shape }
  block: if block_size == 0 { max(dims[blocked], 1) } else { block_size }
  grid: dims.with(blocked, ceil_div(dims[blocked], block))
  result: "[..dims[..picked], ..indices.shape, ..dims[picked + 1..]]"
constraints:
  - check: block_size >= 0
    message: block_size must not be negative, got {block_size}
  - check: T1 != u8 || (bits == 2 || bits == 4 || bits == 8) && picked == 0 && !(packed && data.rank == 1)
    message: codes in u8 must have 2, 4 or 8 bits, and be picked along the first axis and packed along another
  - check: scales.rank == data.rank && stretches_to(scales.shape, grid)
    message: scales must have shape {grid}, got {scales.shape}
  - check: >
      zero_points.is_none_or(|zero| {
        zero.shape == if packed { grid.with(-1, ceil_div(grid[-1] * bits, 8)) } else { grid }
      })
    message: zero_points does not fit blocks of shape {grid}
outputs:
  output: {type: "T2[..result]", doc: The dequantized slices.}
kernel:
  body:
    flat: onnx.Cast(onnx.Reshape(indices, [-1]), to = i64)
    place: onnx.Mod(flat, dims[picked])
    # The codes and any zero points of the slices, as floats.
    numbers: |
      [data, zero_points.unwrap_or(data)].enumerate().map(|(part, codes)| {
        let at = if part == 1 && picked == blocked { onnx.Div(place, block) } else { place };
        if packed {
          let table = onnx.Reshape(tensor(T2, byte_codes(bits)), [256, -1]);
          let unpacked = onnx.Gather(table, onnx.Cast(onnx.Gather(codes, at), to = i32));
          onnx.Reshape(unpacked, [..[0; data.rank - 1], codes.shape[-1] * 8 / bits])
        } else if T1 == u8 {
          onnx.Cast(onnx.Gather(codes, at), to = T2)
        } else {
          onnx.Gather(onnx.Cast(codes, to = T2), at, axis = picked)
        }
      })
    factors: |
      onnx.Gather(onnx.Expand(scales, grid), if picked == blocked { onnx.Div(place, block) } else { place },
        axis = picked)
    block_of: onnx.Div(onnx.Range(0, dims[blocked], 1), block)
    centred: |
      if zero_points.is_some() {
        onnx.Sub(numbers[0], if picked == blocked { numbers[1] } else { onnx.Gather(numbers[1], block_of, axis = blocked) })
      } else if T1 == u8 { onnx.Sub(numbers[0], [2; bits - 1].product()) } else { numbers[0] }
    slices: onnx.Mul(centred, if picked == blocked { factors } else { onnx.Gather(factors, block_of, axis = blocked) })
    inside: onnx.And(onnx.Less(flat, dims[picked]), onnx.GreaterOrEqual(flat, -dims[picked]))
    kept: onnx.Where(onnx.Reshape(inside, [-1, ..[1; data.rank - picked - 1]]), slices, 0.0)
    output: onnx.Reshape(kept, result, allowzero = true)
examples:
  - given:
      data: {type: "u8[2,1]", data: [0, 167]}
      indices: [-1, 2]
      scales: {type: "f32[2,1]", data: [1, 0.5]}
      block_size: 16
    expect: [{type: "f32[2,2]", data: [-0.5, 1, 0, 0]}]
  - given: {data: "i4[128,64]", indices: "i64[b,s]", scales: "f16[128,2]", block_size: 32}
    expect: ["f16[b,s,64]"]
