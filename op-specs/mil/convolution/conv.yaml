op: conv
since: 15
template: [conv_operands, conv_filtering, mixed_precision]
summary: Slide filters over the spatial axes, and sum the products.
doc: >
  The filters are not flipped, and the padding is zeros. Core ML takes a dilation above 1 only with
  weights that are computed from constants alone, which this op does not check.
kernel:
  body:
    sums: >
      onnx.Conv(
        onnx.Cast(x, to = f32),
        onnx.Cast(weight, to = f32),
        if let Some(b) = bias { onnx.Cast(b, to = f32) } else { None },
        strides = steps,
        dilations = gaps,
        group = g,
        pads = [..before, ..(0..r).map(|a| padding[a] - before[a])]
      )
    y: onnx.Cast(sums, to = T)
versions:
  17:
    note: The weights and the bias may have another element type than `x`, and the bias need not be constant.
    inputs:
      weight: {type: "U[m, group_channels, ..kernel]"}
      bias: {type: "U[m]", const: false}
examples:
  - given: {x: "f16[n,3,h,w]", weight: "f16[32,3,3,3]", strides: [2, 2], pad_type: custom, pad: [1, 1, 0, 0]}
    expect: ["f16[n,32,(h+1)/2,(w-1)/2]"]
  - given:
      x: {type: "f32[1,1,5]", data: [1, 2, 3, 4, 5]}
      weight: {type: "f32[2,1,2]", data: [1, 10, 1, -1]}
      bias: [0.0, 0.5]
      dilations: [2]
    expect: [{type: "f32[1,2,3]", data: [31, 42, 53, -1.5, -1.5, -1.5]}]
  - doc: Each channel has its own filter, and the one element of padding comes first.
    given:
      x: {type: "f32[1,2,2]", data: [1, 2, 3, 4]}
      weight: {type: "f32[2,1,2]", data: [10, 1, 1, 1]}
      groups: 2
      pad_type: same_lower
    expect: [{type: "f32[1,2,2]", data: [1, 12, 3, 7]}]
  - version: 15
    given: {x: "f32[1,1,4]", weight: "f32[1,1,2]", pad_type: same_lower}
    error: needs version 16
  - given: {x: "f32[1,6,8]", weight: "f32[4,2,3]", groups: 2}
    error: x has 6 channels, but the filters take 2 groups of 2
  - given: {x: "f32[1,1,2]", weight: "f32[1,1,3]"}
    error: does not fit
---
op: conv_quantized
since: 15
template: [conv_operands, conv_quantization, conv_filtering]
summary: Convolve with filters that are stored as small integers.
doc: >
  A `linear` weight stands for `weight * quant_scale + quant_bias`. The bias is added as it is. With
  `lut` the op has a type but cannot run, since Core ML does not say which input holds the table.
types:
  U: [u8]
inputs:
  weight: {type: "U[m, group_channels, ..kernel]"}
  bias: {type: "U[m]"}
let:
  is_linear: quantization_type.value == "linear"
constraints:
  - check: 1 <= nbits.value && nbits.value <= 8
    message: nbits must be from 1 to 8, got {nbits.value}
  - check: "!is_linear || [quant_scale.size, quant_bias.size].all(|size| size == 1 || size == m)"
    message: quant_scale and quant_bias must have 1 or {m} elements
kernel:
  formula:
    filters[f < m, q < group_channels, ..tap < kernel]: |
      let scale = quant_scale[..unravel(f % quant_scale.size, quant_scale.shape)];
      let shift = quant_bias[..unravel(f % quant_bias.size, quant_bias.shape)];
      if is_linear { weight[f, q, ..tap] * scale + shift } else { unsupported("the table of lut is not defined") }
    y[i, f, ..place]: |
      let first = f / (m / g) * group_channels;
      let taps = positions(kernel).map(|tap| {
        let at = window_at(place, tap, steps, gaps, before);
        (0..group_channels).map(|q| x.get(i, first + q, ..at).unwrap_or(0) * filters[f, q, ..tap]).sum()
      });
      taps.sum() + bias.map_or(0, |bias| bias[f])
examples:
  - given:
      x: {type: "f32[1,1,2]", data: [1, 10]}
      weight: {type: "u8[2,1,2]", data: [4, 6, 0, 1]}
      quantization_type: linear
      quant_scale: [0.5, 3.0]
      quant_bias: -1.0
    expect: [{type: "f32[1,2,1]", data: [21, 19]}]
  - given:
      x: f32[n,1,t]
      weight: u8[4,1,3]
      quantization_type: linear
      nbits: 9
      quant_scale: 1.0
      quant_bias: 0.0
    error: nbits must be from 1 to 8
---
op: conv_transpose
since: 15
template: [conv_operands, conv_cropping, conv_window, mixed_precision]
summary: Spread each element over a window of the output, as the gradient of `conv` does.
doc: >
  The window slides over the output, so padding crops the result. Unlike coremltools, this rejects
  weights for another number of channels than `x` has, and an `output_shape` that `conv` would not
  bring back to the shape of `x`.
inputs:
  weight:
    type: T[c, group_filters, ..kernel]
    const: true
    doc: For each input channel, a filter for each output channel of its group.
  bias: {type: "T[?]"}
  pad_type:
    values: [valid, custom, same]
    doc: "`valid` does not crop, `custom` crops by `pad`, and `same` multiplies each size by its stride."
let:
  m: g * group_filters
  swept: >
    if let Some(shape) = output_shape {
      shape.values[2..]
    } else if same {
      (0..r).map(|a| spatial[a] * steps[a])
    } else {
      (0..r).map(|a| (spatial[a] - 1) * steps[a] + spans[a] - margins[2 * a] - margins[2 * a + 1])
    }
constraints:
  - id: fits
    check: output_shape.is_none_or(|shape| shape.size == x.rank && shape.values[..2] == [n, m])
    message: output_shape must have {x.rank} sizes, and start with {n} and {m}
  - check: g >= 1 && c % g == 0
    message: "{c} channels do not divide into {g} groups"
  - check: bias.is_none_or(|bias| bias.size == m)
    message: bias must have an element for each of {m} output channels
  - check: swept.all(|size| size >= 1)
    message: the output's sizes {swept} must be positive
  - check: output_shape.is_none() || places == spatial
    message: a convolution of the sizes {swept} gives {places}, but x has {spatial}
outputs:
  y:
    type: T[n, m, ..swept]
    doc: The sum of the windows.
cost: x.size * group_filters * kernel.product()
kernel:
  formula:
    y[i, f, ..at]: |
      let first = f / group_filters * (c / g);
      let channels = first..first + c / g;
      let taps = positions(kernel).map(|tap| {
        let ahead = (0..r).map(|a| at[a] + before[a] - tap[a] * gaps[a]);
        let place = (0..r).map(|a| if ahead[a] % steps[a] == 0 { ahead[a] / steps[a] } else { -1 });
        channels.map(|q| x.get(i, q, ..place).map_or(0, |v| v * weight[q, f % group_filters, ..tap])).sum()
      });
      taps.sum() + bias.map_or(0, |bias| bias[f])
versions:
  16: null
  17:
    note: The weights and the bias may have another element type than `x`, and need not be constant.
    inputs:
      weight: {type: "U[c, group_filters, ..kernel]", const: false}
      bias: {type: "U[?]", const: false}
examples:
  - given: {x: "f16[n,8,h,w]", weight: "f16[8,4,3,3]", strides: [2, 2], pad_type: same}
    expect: ["f16[n,4,2*h,2*w]"]
  - given: {x: {type: "f32[1,1,2]", data: [1, 100]}, weight: {type: "f32[1,1,3]", data: [1, 2, 3]}, strides: [2]}
    expect: [{type: "f32[1,1,5]", data: [1, 2, 103, 200, 300]}]
  - doc: No window reaches the last element, so it is the bias.
    given:
      x: {type: "f32[1,1,2]", data: [1, 100]}
      weight: {type: "f32[1,1,2]", data: [1, 2]}
      bias: [0.5]
      strides: [2]
      pad_type: custom
      pad: [1, 0]
      output_shape: [1, 1, 4]
    expect: [{type: "f32[1,1,4]", data: [2.5, 100.5, 200.5, 0.5]}]
  - given: {x: "f32[1,1,4]", weight: "f32[1,1,3]", output_shape: [1, 1, 9]}
    error: gives [7], but x has [4]
  - given: {x: "f32[1,2,4]", weight: "f32[3,1,3]"}
    error: weight
