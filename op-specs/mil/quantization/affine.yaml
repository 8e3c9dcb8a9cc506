op: quantize
template: scaled_along_axis
summary: Turn floats into integers of 8 bits, by a scale and a zero point.
doc: >
  The result is `round(input / scale) + zero_point`, kept within the range of its type. A half rounds
  to the even number. Core ML rejects a scale only if all of it is 0, and this rejects any 0.
types:
  SrcT: [f16, f32]
  DstT: [u8, i8]
inputs:
  input:
    type: SrcT[..dims]
    doc: The floats.
  zero_point:
    type: DstT[*]
    const: true
    optional: true
    doc: The integer that stands for 0, in the shape of `scale`. It is 0 by default.
  scale:
    type: ["SrcT[]", "SrcT[?]"]
    const: true
    doc: The step from one integer to the next, for the whole tensor or for each position on `axis`.
  axis:
    type: i32[]
    const: true
    optional: true
    doc: The axis that a vector of scales runs along. A negative one counts from the end.
  output_dtype:
    type: string[]
    const: true
    values: [uint8, int8]
    doc: The element type of the result.
let:
  target: if output_dtype.value == "int8" { i8 } else { u8 }
  least: if target == i8 { -128 } else { 0 }
constraints:
  - check: zero_point.is_none_or(|zero| zero.dtype == target)
    message: zero_point must be {target}, as output_dtype says
  - check: scale.values.all(|step| step != 0)
    message: scale must not be 0
outputs:
  y:
    type: (target)[..dims]
    doc: The integers.
kernel:
  formula:
    y[..p]: |
      let q = [p[at]; scale.rank];
      clamp(round((input[..p] / scale[..q]) as f32) + zero_point.map_or(0, |zero| zero[..q]), least, least + 255)
examples:
  - given: {input: [-1.0, 0.25, 0.75, 900.0], scale: 0.5, zero_point: {type: "u8[]", data: [1]}, output_dtype: uint8}
    expect: [{type: "u8[4]", data: [0, 1, 3, 255]}]
  - given: {input: "f32[n,2]", scale: [0.5, 2.0], axis: -1, output_dtype: int8}
    expect: ["i8[n,2]"]
  - given: {input: "f32[3,2]", scale: [0.5, 2.0], output_dtype: int8}
    error: axis must be given
---
op: dequantize
template: scaled_along_axis
summary: Turn integers of 8 bits back into floats.
doc: The result is `scale * (input - zero_point)`.
types:
  SrcT: [u8, i8]
  DstT: [f16, f32]
inputs:
  input:
    type: SrcT[..dims]
    doc: The integers.
  zero_point:
    type: SrcT[*]
    const: true
    optional: true
    doc: The integer that stands for 0, in the shape of `scale`. It is 0 by default.
  scale:
    type: ["DstT[]", "DstT[?]"]
    const: true
    doc: The step from one integer to the next, for the whole tensor or for each position on `axis`.
  axis:
    type: i32[]
    const: true
    optional: true
    doc: The axis that a vector of scales runs along. A negative one counts from the end.
outputs:
  y:
    type: DstT[..dims]
    doc: The floats.
kernel:
  formula:
    y[..p]: |
      let q = [p[at]; scale.rank];
      scale[..q] * (input[..p] - zero_point.map_or(0, |zero| zero[..q]))
examples:
  - given: {input: {type: "u8[2,2]", data: [0, 4, 1, 9]}, zero_point: {type: "u8[2]", data: [2, 1]}, scale: [0.5, 2.0], axis: 0}
    expect: [{type: "f32[2,2]", data: [-1, 1, 0, 16]}]
  - given: {input: "i8[b,s]", scale: {type: "f16[]", data: [0.5]}}
    expect: ["f16[b,s]"]
  - given: {input: "i8[3,2]", scale: [0.5, 2.0], axis: 0}
    error: scale must have 3 entries
---
op: constexpr_affine_dequantize
since: 16
template: along_one_axis
summary: Expand a constant that is stored as integers of 8 bits.
doc: The result is `scale * (quantized_data - zero_point)`.
types:
  SrcT: [u8, i8]
  ZeroPointT: [u8, i8, f32]
  DstT: [f16, f32]
inputs:
  quantized_data:
    type: SrcT[..dims]
    const: true
    doc: The stored integers.
  zero_point:
    type: ["ZeroPointT[]", "ZeroPointT[?]"]
    const: true
    doc: The number that stands for 0, for the whole tensor or for each position on `axis`.
  scale:
    type: ["DstT[]", "DstT[?]"]
    const: true
    doc: The step from one integer to the next, for the whole tensor or for each position on `axis`.
  axis:
    type: i32[]
    const: true
    doc: The axis that the vectors run along. A negative one counts from the end.
constraints:
  - check: "[zero_point, scale].all(|t| t.rank == 0 || t.size == dims[at])"
    message: a vector of zero points or scales must have {dims[at]} entries
outputs:
  y:
    type: DstT[..dims]
    doc: The constant.
kernel:
  formula:
    y[..p]: scale[..[p[at]; scale.rank]] * (quantized_data[..p] - zero_point[..[p[at]; zero_point.rank]])
examples:
  - given: {quantized_data: {type: "i8[2,2]", data: [-3, 1, 5, 2]}, zero_point: 1.0, scale: [0.5, 2.0], axis: 1}
    expect: [{type: "f32[2,2]", data: [-2, 0, 2, 2]}]
  - given: {quantized_data: {type: "i8[1]", data: [7]}, zero_point: 0.0, scale: [0.5, 2.0], axis: 0}
    error: must have 1 entries
---
op: constexpr_blockwise_shift_scale
template: [blockwise_data, scaled_in_blocks]
with: {stored: data}
summary: Expand a constant that is stored with a scale and an offset for each block.
doc: The result is `scale * (data - offset)`.
outputs:
  y:
    type: DstT[..dims]
    doc: The constant.
kernel:
  formula:
    y[..p]: |
      let block = block_of_position(p, dims, blocks);
      scale[..block] * (data[..p] - offset.map_or(0, |offset| offset[..block]))
examples:
  - given: {data: {type: "i4[4]", data: [-8, 2, 3, 7]}, scale: [0.5, 2.0], offset: {type: "i4[2]", data: [0, 3]}}
    expect: [{type: "f32[4]", data: [-4, 1, 0, 8]}]
  - given: {data: {type: "u8[3]", data: [1, 2, 3]}, scale: [0.5, 2.0]}
    error: does not divide into [2] blocks
---
op: constexpr_cast
since: 16
summary: Widen a constant that is stored in half precision.
inputs:
  source_val:
    type: f16[..dims]
    const: true
    doc: The stored numbers.
  output_dtype:
    type: string[]
    const: true
    values: [fp32]
    doc: The element type of the result.
outputs:
  y:
    type: f32[..dims]
    doc: The constant.
kernel:
  formula:
    y[..p]: source_val[..p] as float
versions:
  18: {note: "A saved model holds the arguments as inputs, and no longer as attributes."}
examples:
  - given: {source_val: {type: "f16[2]", data: [0.5, -3]}, output_dtype: fp32}
    expect: [{type: "f32[2]", data: [0.5, -3]}]
