op: DeformConv
since: 19
template: [sliding_window, filters, floats_with_late_bf16]
summary: Convolve with taps that move by a fractional offset at each place.
doc: A moved tap interpolates linearly between its neighbours, which are zero outside the input.
inputs:
  X:
    type: T[n, c, ..spatial]
    doc: A batch of images, channels first.
  W:
    type: T[m, group_channels, ..kernel]
    doc: A filter for each output channel, over the input channels of its group.
  offset:
    type: T[n, ..offsets]
    doc: How far each tap moves at each place. The channels run over offset groups, taps, then axes.
  B:
    type: T[m]
    optional: true
    doc: What to add to each output channel.
  mask:
    type: T[n, ..weights]
    optional: true
    doc: A factor for each tap at each place. The channels run over offset groups, then taps.
attrs:
  offset_group:
    type: int
    default: 1
    doc: The number of groups of input channels that have their own offsets.
let:
  taps: offset_group * kernel.product()
constraints:
  - check: offset_group >= 1 && c % offset_group == 0
    message: "{c} channels do not divide into {offset_group} offset groups"
  - check: offsets == [taps * r, ..sizes]
    message: offset must have shape {[n, taps * r, ..sizes]}
  - check: weights.is_none_or(|dims| dims == [taps, ..sizes])
    message: mask must have shape {[n, taps, ..sizes]}
outputs:
  Y:
    type: T[n, m, ..sizes]
    doc: The response of each filter at each place.
kernel:
  formula:
    Y[i, f, ..place]: |
      let products = positions([group_channels, ..kernel]).map(|k| {
        let channel = f / (m / group) * group_channels + k[0];
        let row = channel / (c / offset_group) * kernel.product() + ravel(k[1..], kernel);
        let at = window_at(place, k[1..], steps, gaps, before).enumerate().map(|(a, p)| p + offset[i, row * r + a, ..place]);
        interpolated(X, [i, channel], at) * mask.map_or(1, |mask| mask[i, row, ..place]) * W[f, ..k]
      });
      products.sum() + B.map_or(0, |bias| bias[f])
examples:
  - given: {X: "f32[n,4,8,8]", W: "f32[6,4,3,3]", offset: "f32[n,18,6,6]"}
    expect: ["f32[n,6,6,6]"]
  - given:
      X: {type: "f32[1,1,1,2]", data: [2, 4]}
      W: {type: "f32[1,1,1,1]", data: [1]}
      offset: {type: "f32[1,2,1,2]", data: [0, 0, 0.5, 0.5]}
    expect: [{type: "f32[1,1,1,2]", data: [3, 2]}]
  - given: {X: "f32[1,4,8,8]", W: "f32[6,4,3,3]", offset: "f32[1,9,6,6]"}
    error: offset must have shape
