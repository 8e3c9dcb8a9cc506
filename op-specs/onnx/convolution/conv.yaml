op: Conv
template: [auto_padded_window, filters, floats_with_late_bf16]
summary: Slide filters over the spatial axes, and sum the products.
doc: >
  The filters are not flipped, and the padding is zeros. A window must fit at least once on each
  axis.
inputs:
  X:
    type: T[n, c, ..spatial]
    doc: A batch of signals or images, channels first.
  W:
    type: T[m, group_channels, ..kernel]
    doc: A filter for each output channel, over the input channels of its group.
  B:
    type: T[m]
    optional: true
    doc: What to add to each output channel.
outputs:
  Y:
    type: T[n, m, ..sizes]
    doc: The response of each filter at each place.
kernel:
  formula:
    Y[i, f, ..place]: |
      let first = f / (m / group) * group_channels;
      let products = positions([group_channels, ..kernel]).map(|k| {
        let at = (0..r).map(|a| place[a] * steps[a] - before[a] + k[a + 1] * gaps[a]);
        X.get(i, first + k[0], ..at).unwrap_or(0) * W[f, ..k]
      });
      products.sum() + B.map_or(0, |bias| bias[f])
tuned: rust
versions:
  11: {note: ONNX spells out the defaults and the sizes under `auto_pad`.}
examples:
  - given: {X: "f32[n,3,h,w]", W: "f32[64,3,7,7]", strides: [2, 2], pads: [3, 3, 3, 3]}
    expect: ["f32[n,64,(h+1)/2,(w+1)/2]"]
  - given: {X: "f16[1,8,t]", W: "f16[8,1,5]", group: 8, strides: [3], auto_pad: SAME_UPPER}
    expect: ["f16[1,8,(t+2)/3]"]
  - given:
      X: {type: "f32[1,1,3,3]", data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
      W: {type: "f32[2,1,2,2]", data: [1, 1, 1, 1, 1, 0, 0, -1]}
      B: {type: "f32[2]", data: [0, 10]}
    expect: [{type: "f32[1,2,2,2]", data: [12, 16, 24, 28, 6, 6, 6, 6]}]
  - doc: Each channel has its own filter, and the one element of padding comes first.
    given:
      X: {type: "f64[1,2,3]", data: [1, 2, 3, 4, 5, 6]}
      W: {type: "f64[2,1,2]", data: [1, 1, -1, 1]}
      group: 2
      auto_pad: SAME_LOWER
    expect: [{type: "f64[1,2,3]", data: [1, 3, 5, 4, 1, 1]}]
  - given: {X: "f32[1,4,8,8]", W: "f32[8,3,3,3]"}
    error: the input has 4 channels, but the filters take 1 groups of 3
  - given: {X: "f32[1,1,4]", W: "f32[1,1,3]", dilations: [2]}
    error: does not fit
  - given: {X: "f32[1,1,4]", W: "f32[1,1,3]", strides: [0]}
    error: strides must be 1 positive numbers
  - doc: The padding is multiplied too, so a NaN in a filter reaches every place.
    given: {X: {type: "f32[1,1,1]", data: [1]}, W: {type: "f32[1,1,2]", data: [nan, 1]}, pads: [1, 0]}
    expect: [{type: "f32[1,1,1]", data: [nan]}]
---
op: ConvTranspose
template: [auto_padded_window, filters, floats_with_late_bf16]
summary: Spread each element over a window of the output, as the gradient of Conv does.
doc: >
  Here `pads` crops the output. `SAME_UPPER` and `SAME_LOWER` multiply each size by its stride,
  whatever `output_padding` is. Where the windows do not reach that far the rest is the bias, while
  onnxruntime returns a shorter output.
inputs:
  X:
    type: T[n, c, ..spatial]
    doc: A batch of signals or images, channels first.
  W:
    type: T[c, group_filters, ..kernel]
    doc: For each input channel, a filter for each output channel of its group.
  B:
    type: T[?]
    optional: true
    doc: What to add to each output channel.
attrs:
  output_padding:
    type: ints
    optional: true
    doc: Extra elements at the end of each spatial axis, which tell apart sizes that a stride merges.
  output_shape:
    type: ints
    optional: true
    doc: The spatial sizes of the output. The cropping then follows from them, and `pads` is not used.
let:
  m: group * group_filters
  extra: output_padding.unwrap_or([0; r])
  uncropped: (0..r).map(|i| (spatial[i] - 1) * steps[i] + spans[i] + extra[i])
  sizes: >
    if let Some(shape) = output_shape {
      shape[-r..]
    } else if same {
      (0..r).map(|i| spatial[i] * steps[i])
    } else {
      (0..r).map(|i| uncropped[i] - margins[i] - margins[r + i])
    }
  automatic: (0..r).map(|i| max(uncropped[i] - sizes[i], 0))
  before: >
    if same || output_shape.is_some() {
      automatic.map(|total| leading_half(total, auto_pad == "SAME_UPPER"))
    } else {
      margins[..r]
    }
constraints:
  - id: fits
    check: output_shape.is_none_or(|shape| shape.len() == r || shape.len() == r + 2)
    message: output_shape must have {r} sizes, got {output_shape}
  - id: groups
    check: group >= 1 && c % group == 0
    message: "{c} channels do not divide into {group} groups"
  - id: channels
    check: B.is_none_or(|bias| bias.size == m)
    message: B must have an element for each of {m} output channels
  - check: extra.len() == r && (0..r).all(|i| extra[i] >= 0 && extra[i] < max(steps[i], gaps[i]))
    message: output_padding must be {r} numbers below the stride or the dilation, got {extra}
  - check: sizes.all(|size| size >= 1)
    message: the output's sizes {sizes} must be positive
outputs:
  Y:
    type: T[n, m, ..sizes]
    doc: The sum of the windows.
cost: X.size * group_filters * kernel.product()
kernel:
  formula:
    Y[i, f, ..at]: |
      let first = f / group_filters * (c / group);
      let products = positions([c / group, ..kernel]).map(|k| {
        let place = window_over(at, k[1..], steps, gaps, before);
        X.get(i, first + k[0], ..place).map_or(0, |x| x * W[first + k[0], f % group_filters, ..k[1..]])
      });
      products.sum() + B.map_or(0, |bias| bias[f])
tuned: rust
versions:
  11: {note: ONNX spells out the defaults and the sizes under `auto_pad`.}
examples:
  - given: {X: "f32[n,16,h,w]", W: "f32[16,8,4,4]", strides: [2, 2], pads: [1, 1, 1, 1]}
    expect: ["f32[n,8,2*h,2*w]"]
  - given: {X: "f32[1,1,4]", W: "f32[1,1,5]", strides: [3], output_padding: [2], auto_pad: SAME_UPPER}
    expect: ["f32[1,1,12]"]
  - given:
      X: {type: "f32[1,1,2]", data: [1, 10]}
      W: {type: "f32[1,1,3]", data: [1, 2, 3]}
      strides: [2]
    expect: [{type: "f32[1,1,5]", data: [1, 2, 13, 20, 30]}]
  - given:
      X: {type: "f32[1,1,2]", data: [1, 10]}
      W: {type: "f32[1,1,3]", data: [1, 2, 3]}
      strides: [2]
      output_shape: [4]
    expect: [{type: "f32[1,1,4]", data: [2, 13, 20, 30]}]
  - given: {X: "f32[1,1,4]", W: "f32[1,1,3]", strides: [2], output_padding: [2]}
    error: below the stride or the dilation
  - given: {X: "f32[1,1,1]", W: "f32[1,1,2]", pads: [1, 1]}
    error: must be positive
