op: QuantizeLinear
since: 10
template: linear_quantization
with: {scale: y_scale, zero_point: y_zero_point}
summary: Quantize a tensor as `round(x / y_scale) + y_zero_point`.
doc: >
  Halves round to even, and the result is limited to the range of its type. Where that is a float
  type, the quotient is not rounded to a whole number.
types:
  T1: [f32, i32]
  Q: [i8, u8]
inputs:
  x:
    type: T1[*]
    doc: The numbers to quantize.
  y_scale:
    type: f32[*]
    doc:
      - The step between quantized values.
      - {since: 13, text: "There is one for the whole tensor, or one for each index along `axis`."}
      - {since: 21, text: "With `block_size`, there is one for each block."}
  y_zero_point:
    type: Q[*]
    optional: true
    doc: The quantized value that stands for 0; by default 0.
attrs:
  saturate:
    type: bool
    default: true
    since: 19
    doc: Whether a number too large for an 8-bit float becomes the largest one.
  output_dtype:
    type: dtype
    optional: true
    binds: Q
    since: 21
    doc: The element type of the result; by default that of the zero point, or else `u8`.
  precision:
    type: dtype
    optional: true
    since: 23
    doc: The type in which to divide; by default that of the scale.
let:
  quantized: if output_dtype.is_some() || y_zero_point.is_some() { Q } else { u8 }
  limits: code_range(quantized)
  is_whole: "[u2, u4, u8, u16, i2, i4, i8, i16].contains(quantized)"
  digits: precision.unwrap_or(y_scale.dtype)
outputs:
  y:
    type: (quantized)[..x.shape]
    doc: The quantized values.
kernel:
  formula:
    steps[..at < x.shape]: |
      let scale = y_scale[..scale_position(at, y_scale.shape, axis, block_size)];
      in_precision(in_precision(x[..at], digits) / in_precision(scale, digits), digits)
    y[..at]: |
      let zero = y_zero_point.map_or(0, |zero| zero[..scale_position(at, zero.shape, axis, block_size)]);
      let code = if is_whole { round(steps[..at]) } else { steps[..at] } + zero;
      if is_whole || saturate { clamp(code, limits[0], limits[1]) } else { code }
versions:
  19:
    types:
      T1: {add: [f16, bf16]}
      Q: {add: [float8]}
    inputs:
      y_scale: {type: "T1[*]"}
  21: {types: {Q: {add: [i16, u16, i4, u4]}}}
  23:
    note: The scale has an element type of its own.
    types:
      T2: [f16, bf16, f32, i32]
      Q: {add: [f4e2m1]}
    inputs:
      y_scale: {type: "T2[*]"}
  24: {types: {T2: {add: [f8e8m0]}}}
  25: {types: {Q: {add: [i2, u2]}}}
  28: {types: {Q: {add: [f6e2m3, f6e3m2]}}}
examples:
  - given: {x: {type: "f32[4]", data: [-9, 1, 3, 1000]}, y_scale: {type: "f32[]", data: [2]}}
    expect: [{type: "u8[4]", data: [0, 0, 2, 255]}]
  - doc: A scale for each row.
    given:
      x: {type: "f32[2,2]", data: [1, 2, 10, 20]}
      y_scale: {type: "f32[2]", data: [1, 10]}
      y_zero_point: {type: "i8[2]", data: [0, -5]}
      axis: 0
    expect: [{type: "i8[2,2]", data: [1, 2, -4, -3]}]
  - doc: A scale for each two elements, and codes of 4 bits.
    given:
      x: {type: "f16[3]", data: [2.5, -99, 35]}
      y_scale: {type: "f16[2]", data: [1, 10]}
      axis: 0
      block_size: 2
      output_dtype: i4
    expect: [{type: "i4[3]", data: [2, -8, 4]}]
  - given: {x: [0.75, 1000.0], y_scale: 2.0, output_dtype: f8e4m3fn}
    expect: [{type: "f8e4m3fn[2]", data: [0.375, 448]}]
  - given: {x: "f16[n,100]", y_scale: "f16[n,4]", block_size: 32, output_dtype: i4}
    expect: ["i4[n,100]"]
  - given: {x: "f32[2,3]", y_scale: "f32[2]"}
    error: y_scale must be one number or have shape
  - given: {x: "f32[2,3]", y_scale: "f32[3]", y_zero_point: "u8[2]"}
    error: must have the shape of y_scale
---
op: DequantizeLinear
since: 10
template: linear_quantization
with: {scale: x_scale, zero_point: x_zero_point}
summary: Turn quantized values back into `(x - x_zero_point) * x_scale`.
types:
  T1: [i8, u8, i32]
  T2: [f32]
inputs:
  x:
    type: T1[*]
    doc: The quantized values.
  x_scale:
    type: T2[*]
    doc:
      - The step between quantized values.
      - {since: 13, text: "There is one for the whole tensor, or one for each index along `axis`."}
      - {since: 21, text: "With `block_size`, there is one for each block."}
  x_zero_point:
    type: T1[*]
    optional: true
    doc: The quantized value that stands for 0; by default 0.
attrs:
  output_dtype:
    type: dtype
    optional: true
    binds: T3
    since: 23
    doc: The element type of the result; by default that of the scale.
outputs:
  y:
    type: (output_dtype.unwrap_or(T2))[..x.shape]
    doc: The numbers that they stand for.
kernel:
  formula:
    y[..at]: |
      let scale = x_scale[..scale_position(at, x_scale.shape, axis, block_size)];
      let zero = x_zero_point.map_or(0, |zero| zero[..scale_position(at, zero.shape, axis, block_size)]);
      (x[..at] - zero) * scale
versions:
  19: {types: {T1: {add: [float8]}, T2: {add: [f16, bf16]}}}
  21: {types: {T1: {add: [i16, u16, i4, u4]}}}
  23: {types: {T1: {add: [f4e2m1]}, T3: [f16, bf16, f32]}}
  24:
    types: {T2: {add: [f8e8m0]}}
    constraints:
      - check: output_dtype.is_some() || T2 != f8e8m0
        message: with an f8e8m0 scale, output_dtype must be given
  25: {types: {T1: {add: [i2, u2]}}}
  28: {types: {T1: {add: [f6e2m3, f6e3m2]}}}
examples:
  - given:
      x: {type: "u8[3]", data: [0, 128, 255]}
      x_scale: {type: "f32[]", data: [0.5]}
      x_zero_point: {type: "u8[]", data: [128]}
    expect: [{type: "f32[3]", data: [-64, 0, 63.5]}]
  - doc: The last block may be short.
    given:
      x: {type: "i8[1,3]", data: [1, 2, 3]}
      x_scale: {type: "f16[1,2]", data: [1, 10]}
      block_size: 2
    expect: [{type: "f16[1,3]", data: [1, 2, 30]}]
  - version: 10
    given: {x: "u8[2,3]", x_scale: "f32[3]"}
    error: must be one number before version 13
---
op: DynamicQuantizeLinear
since: 11
summary: Quantize a tensor to `u8`, with a scale and zero point that fit its range.
doc: The range is widened to include 0. If every element is 0, the scale is 1.
inputs:
  x:
    type: f32[..dims]
    doc: The numbers to quantize.
outputs:
  y:
    type: u8[..dims]
    doc: The quantized values.
  y_scale:
    type: f32[]
    doc: The step between quantized values.
  y_zero_point:
    type: u8[]
    doc: The quantized value that stands for 0.
kernel:
  body:
    low: onnx.Min([onnx.ReduceMin(x, keepdims = false), tensor(f32, 0.0)])
    high: onnx.Max([onnx.ReduceMax(x, keepdims = false), tensor(f32, 0.0)])
    y_scale: onnx.Where(onnx.Equal(low, high), 1.0, onnx.Div(onnx.Sub(high, low), 255.0))
    y_zero_point: onnx.QuantizeLinear(onnx.Neg(low), y_scale)
    y: onnx.QuantizeLinear(x, y_scale, y_zero_point)
examples:
  - given: {x: {type: "f32[3]", data: [-10, 3, 500]}}
    expect: [{type: "u8[3]", data: [0, 7, 255]}, {type: "f32[]", data: [2]}, {type: "u8[]", data: [5]}]
  - given: {x: {type: "f32[2]", data: [0, 0]}}
    expect: [{type: "u8[2]", data: [0, 0]}, {type: "f32[]", data: [1]}, {type: "u8[]", data: [0]}]
