op: DFT
since: 17
summary: Take the discrete Fourier transform along an axis, or its inverse.
doc: >
  Only the inverse is scaled, by one over the length. A one-sided inverse cuts or pads the spectrum
  to `dft_length / 2 + 1` bins, as ONNX's reference does. onnxruntime then gives other values.
types:
  T1: floats
  T2: [i32, i64]
inputs:
  input:
    type: T1[..dims, parts]
    doc: The signal. Its last axis holds a real part, or a real and an imaginary one.
  dft_length:
    type: ["T2[]", "T2[1]"]
    optional: true
    doc: >
      The length of the transform, to which the axis is cut or padded with zeros. By default it is
      the size of the axis, or for a one-sided inverse `2 * (size - 1)`.
  axis:
    type: ["i64[]", "i64[1]"]
    optional: true
    since: 20
    or_attr: axis
    doc: The axis to transform, -2 by default. A negative one counts from the end, parts included.
attrs:
  axis:
    type: int
    default: 1
    until: 19
    doc: The axis to transform. A negative one counts from the end, parts included.
  inverse:
    type: bool
    default: false
    doc: Whether to go from a spectrum to a signal.
  onesided:
    type: bool
    default: false
    doc: Whether the signal is real, and the spectrum is only the half that determines the rest.
let:
  at: wrap_axis(axis.map_or(-2, |axis| axis.value), input.rank)
  to_real: onesided && inverse
  length: dft_length.map_or(if to_real { 2 * (dims[at] - 1) } else { dims[at] }, |length| length.value)
constraints:
  - check: at < dims.len()
    message: the last axis holds the parts of a number, and cannot be transformed
  - check: if onesided { parts == if inverse { 2 } else { 1 } } else { parts == 1 || parts == 2 }
    message: this transform cannot take numbers of {parts} parts
  - check: length >= 1
    message: the length of the transform must be positive, got {length}
outputs:
  output:
    type: T1[..dims.with(at, if onesided && !inverse { length / 2 + 1 } else { length }), if to_real { 1 } else { 2 }]
    doc: The transform, in the same form.
kernel:
  formula:
    output[..p, part]: |
      let terms = (0..length).map(|t| {
        let is_mirrored = to_real && t > length / 2;
        let q = p.with(at, if is_mirrored { length - t } else { t });
        let (re, im) = (input.get(..q, 0).unwrap_or(0), input.get(..q, 1).unwrap_or(0));
        turned(re, if is_mirrored { -im } else { im }, if inverse { p[at] * t } else { -p[at] * t }, length, part)
      });
      terms.sum() / if inverse { length } else { 1 }
tuned: rust
versions:
  20:
    note: The axis becomes an input, and by default is the last of the signal.
    attrs: {axis: {default: null, optional: true}}
examples:
  - given: {input: "f32[b,t,1]", onesided: true}
    expect: ["f32[b,t/2+1,2]"]
  - given: {input: {type: "f32[1,4,1]", data: [1, 2, 3, 4]}}
    expect: [{type: "f32[1,4,2]", data: [10, 0, -2, 2, -2, 0, -2, -2]}]
  - given: {input: {type: "f32[1,3,2]", data: [10, 0, -2, 2, -2, 0]}, inverse: true, onesided: true}
    expect: [{type: "f32[1,4,1]", data: [1, 2, 3, 4]}]
  - version: 17
    given: {input: "f32[b,8,6,2]", dft_length: 16}
    expect: ["f32[b,16,6,2]"]
  - given: {input: "f32[1,4,2]", axis: -1}
    error: cannot be transformed
  - doc: A NaN spoils both parts of every bin.
    given: {input: {type: "f32[2,1]", data: [nan, 0]}}
    expect: [{type: "f32[2,2]", data: [nan, nan, nan, nan]}]
---
op: STFT
since: 17
summary: Take the Fourier transform of each frame of a signal.
types:
  T1: floats
  T2: [i32, i64]
inputs:
  signal:
    type: T1[batch, samples, ..parts]
    doc: >
      The signals. The third axis holds a real part, or a real and an imaginary one. PyTorch exports
      a real signal without that axis, and onnxruntime accepts it.
  frame_step:
    type: ["T2[]", "T2[1]"]
    doc: The distance between the starts of frames.
  window:
    type: T1[weights]
    optional: true
    doc: The weight of each sample of a frame, 1 by default.
  frame_length:
    type: ["T2[]", "T2[1]"]
    optional: true
    doc: The length of a frame, by default that of the window, or else of the signal.
attrs:
  onesided:
    type: bool
    default: true
    doc: Whether to keep only the first half of each spectrum.
let:
  step: frame_step.value
  length: frame_length.map_or(weights.unwrap_or(samples), |length| length.value)
constraints:
  - check: parts == [1] || parts == [2] || parts.is_empty()
    message: a sample must have 1 or 2 parts, got {parts}
  - check: weights.is_none_or(|count| count == length)
    message: the window must have the frame's length {length}
  - check: step >= 1
    message: frame_step must be positive, got {step}
  - check: length >= 1 && length <= samples
    message: a frame of {length} does not fit in {samples} samples
outputs:
  output:
    type: T1[batch, window_count(samples, length, step), if onesided { length / 2 + 1 } else { length }, 2]
    doc: The spectrum of each frame, as real and imaginary parts.
kernel:
  formula:
    output[b, frame, f, part]: |
      (0..length).map(|t| {
        let s = frame * step + t;
        let (re, im) = (signal[b, s, ..[0; parts.len()]], if parts == [2] { signal[b, s, 1] } else { 0 });
        window.map_or(1, |window| window[t]) * turned(re, im, -f * t, length, part)
      }).sum()
tuned: rust
examples:
  - given: {signal: "f32[b,t,1]", frame_step: 160, window: "f32[400]"}
    expect: ["f32[b,(t-240)/160,201,2]"]
  - given: {signal: {type: "f32[1,3,1]", data: [1, 2, 4]}, frame_step: 1, frame_length: 2}
    expect: [{type: "f32[1,2,2,2]", data: [3, 0, -1, 0, 6, 0, -2, 0]}]
  - given: {signal: {type: "f32[1,3]", data: [1, 2, 4]}, frame_step: 1, frame_length: 2}
    expect: [{type: "f32[1,2,2,2]", data: [3, 0, -1, 0, 6, 0, -2, 0]}]
  - given: {signal: "f32[1,8,1]", frame_step: 2, frame_length: 16}
    error: does not fit in 8 samples
