op: QLinearGlobalAveragePool
template: [quantized_unary, either_layout]
with:
  scale: x_scale
  zero_point: x_zero_point
  y_scale: y_scale
  y_zero_point: y_zero_point
  zero_of_y: y_zero_point
  result: onnx.ReduceMean(x, spatial)
summary: Take the mean of each channel of a quantized image, and quantize it.
inputs:
  x_zero_point: {optional: false}
  y_zero_point: {optional: false}
let:
  spatial: if channels_last { 1..X.rank - 1 } else { 2..X.rank }
constraints:
  - check: X.rank >= 3
    message: X must have at least 3 axes, got {X.rank}
outputs:
  Y: {type: "T[..dims.with_all(spatial, [1; X.rank - 2])]"}
examples:
  - given: {X: {type: "u8[1,1,2]", data: [2, 6]}, x_scale: 1.0, x_zero_point: 0, y_scale: 0.5, y_zero_point: 1}
    expect: [{type: "u8[1,1,1]", data: [9]}]
  - given: {X: "u8[n,h,w,8]", x_scale: 1.0, x_zero_point: 0, y_scale: 1.0, y_zero_point: 0, channels_last: true}
    expect: ["u8[n,1,1,8]"]
---
op: QLinearAveragePool
template: [quantized_unary, window, rounded_windows, either_layout]
with:
  scale: x_scale
  zero_point: x_zero_point
  y_scale: y_scale
  y_zero_point: y_zero_point
  zero_of_y: if let Some(zero) = y_zero_point { zero } else { tensor(T, 0) }
  result: |
    {
      let image = if channels_last { onnx.Transpose(x, perm = channels_to_front(dims.len())) } else { x };
      let means = onnx.AveragePool(
        image, auto_pad = auto_pad, kernel_shape = kernel_shape, strides = strides, pads = pads, ceil_mode = ceil_mode,
        count_include_pad = count_include_pad);
      if channels_last { onnx.Transpose(means, perm = channels_to_back(dims.len())) } else { means }
    }
summary: Take the mean of each window of a quantized image, and quantize it.
attrs:
  count_include_pad: {type: bool, default: false, doc: Whether the padding counts as zeros in the mean.}
outputs:
  Y: {type: "T[*]"}
examples:
  - given: {X: {type: "u8[1,1,4]", data: [2, 6, 1, 1]}, x_scale: 1.0, y_scale: 1.0, kernel_shape: [2], strides: [2]}
    expect: [{type: "u8[1,1,2]", data: [4, 1]}]
---
op: NhwcMaxPool
template: [dilated_window, rounded_windows]
summary: Take the greatest element of each window of an image whose channels come last.
types:
  T: bytes
inputs:
  x: {type: "T[?, ?, .., ?]", doc: A batch of signals or images.}
outputs:
  y: {type: "T[*]", doc: An element for each place of the window.}
kernel:
  body:
    greatest: >
      onnx.MaxPool(onnx.Transpose(x, perm = channels_to_front(x.rank)), auto_pad = auto_pad, kernel_shape = kernel_shape,
                   strides = strides, pads = pads, dilations = dilations, ceil_mode = ceil_mode)
    y: onnx.Transpose(greatest, perm = channels_to_back(x.rank))
examples:
  - given: {x: {type: "u8[1,2,2]", data: [1, 8, 5, 2]}, kernel_shape: [2]}
    expect: [{type: "u8[1,1,2]", data: [5, 8]}]
---
op: QLinearConv
template: [convolution, either_layout]
summary: ONNX's QLinearConv, for images whose channels may come last.
types:
  T1: bytes
  T2: bytes
  T3: bytes
inputs:
  x: {type: "T1[?, ?, .., ?]", doc: A batch of signals or images.}
  x_scale: {type: ["f32[]", "f32[1]"], doc: The scale of `x`.}
  x_zero_point: {type: ["T1[]", "T1[1]"], doc: The zero point of `x`.}
  w: {type: "T2[m, ?, ..]", doc: "A filter for each output channel, always with its channels first."}
  w_scale: {type: ["f32[]", "f32[?]"], doc: "The scale of all filters, or of each."}
  w_zero_point: {type: ["T2[]", "T2[?]"], doc: "The zero point of all filters, or of each."}
  y_scale: {type: ["f32[]", "f32[1]"], doc: The scale of the result.}
  y_zero_point: {type: ["T3[]", "T3[1]"], doc: The zero point of the result.}
  B: {type: "i32[m]", optional: true, doc: "What to add to each output channel, at the scale `x_scale * w_scale`."}
outputs:
  y: {type: "T3[*]", doc: The quantized result.}
kernel:
  body:
    image: if channels_last { onnx.Transpose(x, perm = channels_to_front(x.rank)) } else { x }
    response: >
      onnx.QLinearConv(image, x_scale, x_zero_point, w, w_scale, w_zero_point, y_scale, y_zero_point, B,
        auto_pad = auto_pad,
                       kernel_shape = kernel_shape, strides = strides, pads = pads, dilations = dilations, group = group)
    y: if channels_last { onnx.Transpose(response, perm = channels_to_back(x.rank)) } else { response }
examples:
  - given:
      x: u8[n,9,9,3]
      x_scale: 1.0
      x_zero_point: 0
      w: i8[8,3,3,3]
      w_scale: 1.0
      w_zero_point: 0
      y_scale: 1.0
      y_zero_point: u8[]
      channels_last: true
    expect: ["u8[n,7,7,8]"]
