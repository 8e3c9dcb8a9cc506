op: HannWindow
template: cosine_window
summary: Make the window `0.5 - 0.5 cos(t)`.
let:
  weights: "[0.5, -0.5]"
examples:
  - given: {size: 4}
    expect: [{type: "f32[4]", data: [0, 0.5, 1, 0.5]}]
  - given: {size: -1}
    error: must not be negative
---
op: HammingWindow
template: cosine_window
summary: Make a raised cosine window that does not fall to zero at its ends.
doc:
  - {until: 28, text: The window is `25/46 - 21/46 cos(t)`.}
  - {since: 29, text: The window is `alpha - beta cos(t)`.}
attrs:
  alpha:
    type: float
    default: 0.54
    since: 29
    doc: The constant term.
  beta:
    type: float
    default: 0.46
    since: 29
    doc: The weight of the cosine.
let:
  weights: "[25.0 / 46.0, -21.0 / 46.0]"
versions:
  29:
    note: The weights become attributes. Before, they were 25/46 and 21/46.
    let: {weights: "[alpha, -beta]"}
examples:
  - given: {size: 3, periodic: false}
    expect: [{type: "f32[3]", data: [0.08, 1, 0.08]}]
  - version: 17
    given: {size: 2}
    expect: [{type: "f32[2]", data: [0.08695652, 1]}]
---
op: BlackmanWindow
template: cosine_window
summary: Make the window `0.42 - 0.5 cos(t) + 0.08 cos(2 t)`.
let:
  weights: "[0.42, -0.5, 0.08]"
examples:
  - given: {size: 4, output_datatype: f16}
    expect: [{type: "f16[4]", data: [0, 0.34, 1, 0.34]}]
---
op: MelWeightMatrix
since: 17
summary: Make the triangular filters that turn a spectrum into bands of equal width in mels.
doc: The corners of each triangle are rounded down to whole bins.
types:
  T1: [i32, i64]
  T2: floats
  T3: numbers
inputs:
  num_mel_bins:
    type: ["T1[]", "T1[1]"]
    doc: The number of bands.
  dft_length:
    type: ["T1[]", "T1[1]"]
    doc: The length of the transform, whose one-sided spectrum the filters take.
  sample_rate:
    type: ["T1[]", "T1[1]"]
    doc: The samples in a second.
  lower_edge_hertz:
    type: ["T2[]", "T2[1]"]
    doc: The lowest frequency.
  upper_edge_hertz:
    type: ["T2[]", "T2[1]"]
    doc: The highest frequency.
attrs:
  output_datatype:
    type: dtype
    default: f32
    binds: T3
    doc: The element type.
let:
  length: dft_length.value
  rate: sample_rate.value
  low: lower_edge_hertz.value
  high: upper_edge_hertz.value
constraints:
  - check: num_mel_bins.value >= 0 && length >= 1 && rate >= 1
    message: dft_length and sample_rate must be positive, and num_mel_bins not negative
  - check: 0 <= low && low <= high
    message: "{low} to {high} is no band of frequencies"
outputs:
  output:
    type: T3[length / 2 + 1, num_mel_bins.value]
    doc: The weight of each bin in each band.
kernel:
  formula:
    # The bins at which the triangles start, peak and end. They are evenly spaced in mels.
    edge[k < num_mel_bins.value + 2]: |
      let (first, last) = (log1p(low / 700), log1p(high / 700));
      floor(700 * expm1(first + k * (last - first) / (num_mel_bins.value + 2)) * ((length + 1.0) / rate))
    output[bin, f]: |
      let peak = below(edge[f + 1], length / 2 + 1, "the band's bin");
      let (start, end) = (edge[f], below(edge[f + 2], length / 2 + 2, "the band's bin"));
      if bin == peak { 1 }
      else if start <= bin && bin < peak { (bin - start) as float / (peak - start) }
      else if peak < bin && bin < end { (end - bin) as float / (end - peak) }
      else { 0 }
examples:
  - given: {num_mel_bins: 80, dft_length: 400, sample_rate: 16000, lower_edge_hertz: "f32[]", upper_edge_hertz: "f32[]"}
    expect: ["f32[201,80]"]
  - given:
      num_mel_bins: 1
      dft_length: 8
      sample_rate: 9
      lower_edge_hertz: {type: "f32[]", data: [0]}
      upper_edge_hertz: {type: "f32[]", data: [6.9]}
    expect: [{type: "f32[5,1]", data: [0, 0.5, 1, 0.5, 0]}]
  - given:
      num_mel_bins: 1
      dft_length: 8
      sample_rate: 8
      lower_edge_hertz: {type: "f32[]", data: [3]}
      upper_edge_hertz: {type: "f32[]", data: [2]}
    error: is no band of frequencies
