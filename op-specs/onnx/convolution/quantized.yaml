op: ConvInteger
since: 10
template: [auto_padded_window, filters]
summary: Convolve 8-bit integers, less their zero points, into 32-bit sums.
doc: The padding is the input's zero point. A sum that overflows wraps around.
types:
  T1: [i8, u8]
  T2: [i8, u8]
  T3: [i32]
inputs:
  x:
    type: T1[n, c, ..spatial]
    doc: A batch of signals or images, channels first.
  w:
    type: T2[m, group_channels, ..kernel]
    doc: A filter for each output channel, over the input channels of its group.
  x_zero_point:
    type: ["T1[]", "T1[1]"]
    optional: true
    doc: The value of `x` that stands for zero, 0 by default.
  w_zero_point:
    type: ["T2[]", "T2[?]"]
    optional: true
    doc: The value of `w` that stands for zero, in all filters or in each. It is 0 by default.
constraints:
  - check: w_zero_point.is_none_or(|zero| zero.size == 1 || zero.size == m)
    message: w_zero_point must have 1 or {m} elements
outputs:
  y:
    type: T3[n, m, ..sizes]
    doc: The response of each filter at each place.
kernel:
  formula:
    y[i, f, ..place]: |
      let x_zero = x_zero_point.map_or(0, |zero| zero.value);
      let w_zero = w_zero_point.map_or(0, |zero| zero[..broadcast_from([f], zero.shape)]);
      positions([group_channels, ..kernel]).map(|k| {
        let at = window_at(place, k[1..], steps, gaps, before);
        x.get(i, f / (m / group) * group_channels + k[0], ..at).map_or(0, |x| (x - x_zero) * (w[f, ..k] - w_zero))
      }).sum()
tuned: rust
examples:
  - given:
      x: {type: "u8[1,1,3]", data: [11, 12, 13]}
      w: {type: "i8[2,1,2]", data: [1, 1, 0, 2]}
      x_zero_point: {type: "u8[]", data: [10]}
      w_zero_point: {type: "i8[2]", data: [0, 1]}
      pads: [1, 0]
    expect: [{type: "i32[1,2,3]", data: [1, 3, 5, 1, 1, 1]}]
  - given: {x: "u8[1,1,3]", w: "u8[2,1,2]", w_zero_point: "u8[3]"}
    error: must have 1 or 2 elements
---
op: QLinearConv
since: 10
template: [auto_padded_window, filters]
summary: Convolve quantized tensors, and quantize the result.
doc: >
  An integer stands for its distance from the zero point, times the scale. The result is rounded to
  the nearest, with halves to even, and saturates.
types:
  T1: [i8, u8]
  T2: [i8, u8]
  T3: [i8, u8]
  T4: [i32]
inputs:
  x:
    type: T1[n, c, ..spatial]
    doc: A batch of signals or images, channels first.
  x_scale:
    type: ["f32[]", "f32[1]"]
    doc: The scale of `x`.
  x_zero_point:
    type: ["T1[]", "T1[1]"]
    doc: The zero point of `x`.
  w:
    type: T2[m, group_channels, ..kernel]
    doc: A filter for each output channel, over the input channels of its group.
  w_scale:
    type: ["f32[]", "f32[?]"]
    doc: The scale of all filters, or of each.
  w_zero_point:
    type: ["T2[]", "T2[?]"]
    doc: The zero point of all filters, or of each.
  y_scale:
    type: ["f32[]", "f32[1]"]
    doc: The scale of `y`.
  y_zero_point:
    type: ["T3[]", "T3[1]"]
    doc: The zero point of `y`.
  B:
    type: T4[m]
    optional: true
    doc: What to add to each output channel, at the scale `x_scale * w_scale`.
constraints:
  - check: "[w_scale.size, w_zero_point.size].all(|size| size == 1 || size == m)"
    message: w_scale and w_zero_point must have 1 or {m} elements
outputs:
  y:
    type: T3[n, m, ..sizes]
    doc: The quantized response of each filter at each place.
kernel:
  formula:
    y[i, f, ..place]: |
      let w_zero = w_zero_point[..broadcast_from([f], w_zero_point.shape)];
      let products = positions([group_channels, ..kernel]).map(|k| {
        let at = window_at(place, k[1..], steps, gaps, before);
        x.get(i, f / (m / group) * group_channels + k[0], ..at).map_or(0, |x| (x - x_zero_point.value) * (w[f, ..k] - w_zero))
      });
      let total = products.sum() + B.map_or(0, |bias| bias[f]);
      let factor = ((x_scale.value * w_scale[..broadcast_from([f], w_scale.shape)]) as f32 / y_scale.value) as f32;
      round((total as f32 * factor) as f32) + y_zero_point.value
tuned: rust
examples:
  - given:
      x: {type: "u8[1,1,3]", data: [3, 5, 200]}
      x_scale: {type: "f32[]", data: [0.5]}
      x_zero_point: {type: "u8[]", data: [0]}
      w: {type: "i8[2,1,1]", data: [1, -1]}
      w_scale: {type: "f32[2]", data: [1, 4]}
      w_zero_point: {type: "i8[]", data: [0]}
      y_scale: {type: "f32[]", data: [1]}
      y_zero_point: {type: "i8[]", data: [1]}
    expect: [{type: "i8[1,2,3]", data: [3, 3, 101, -5, -9, -128]}]
  - given:
      x: u8[1,1,3]
      x_scale: f32[]
      x_zero_point: u8[]
      w: u8[2,1,1]
      w_scale: f32[3]
      w_zero_point: u8[]
      y_scale: f32[]
      y_zero_point: u8[]
    error: must have 1 or 2 elements
