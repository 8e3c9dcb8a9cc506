functions:
  greatest_number:
    doc: The greatest of some numbers. NaN counts only where there is nothing else.
    params: {values: floats}
    formula: |
      if !values.is_empty() && values.all(|x| is_nan(x)) { NAN } else { values.filter(|x| !is_nan(x)).max() }

  roi_bin:
    doc: The pixels of an axis in bin `k` of a region that runs from `start` to `end`, both scaled.
    params: {start: float, end: float, k: int, bins: int, size: int}
    formula: |
      let (first, last) = (sign(start) * round(abs(start)), sign(end) * round(abs(end)));
      let step = (max(last - first + 1, 1) / bins) as f32;
      clamp(first + floor((k * step) as f32), 0, size) as int..clamp(first + ceil(((k + 1) * step) as f32), 0, size) as int

  roi_samples:
    doc: Where bin `k` of a region is sampled along an axis. With a `ratio` of 0, about once for each pixel.
    params: {start: float, end: float, scale: float, half_pixel: bool, k: int, bins: int, ratio: int}
    formula: |
      let length = (end - start) * scale;
      let bin = if half_pixel { length } else { max(length, 1) } / bins;
      let count = if ratio > 0 { ratio } else { ceil(bin) };
      (0..count).map(|s| start * scale - if half_pixel { 0.5 } else { 0 } + (k + (s + 0.5) / count) * bin)

  roi_taps:
    doc: The two pixels beside a sample, with their weights. A sample within a pixel of the image moves onto it.
    params: {at: float, size: int}
    formula: |
      if -1 <= at && at <= size && size > 0 { linear_taps(clamp(at, 0, size - 1)) } else { [(0, 0.0); 2] }

templates:
  pool:
    template: [auto_padded_window, floats_with_late_bf16]
    inputs:
      X:
        type: T[n, c, ..spatial]
        doc: A batch of signals or images, channels first.
    attrs:
      kernel_shape:
        type: ints
        doc: The shape of the window.
      ceil_mode:
        type: bool
        default: false
        doc: >
          Whether a last window that overhangs the end counts, provided that it starts before the
          padding there. It applies under `VALID` too.
    let:
      kernel: kernel_shape
      # How far past the end of each axis the last window may reach.
      overhang: >
        if ceil_mode {
          (0..r).map(|i| min(margins[r + i] + steps[i], spans[i]) - 1)
        } else {
          margins[r..]
        }
      sizes: >
        if same {
          (0..r).map(|i| ceil_div(spatial[i], steps[i]))
        } else {
          (0..r).map(|i| window_count(margins[i] + spatial[i] + overhang[i], spans[i], steps[i]))
        }
    outputs:
      Y:
        type: T[n, c, ..sizes]
        doc: An element for each place of the window.
    versions:
      11: {note: ONNX spells out the defaults and the sizes under `auto_pad`.}

  global_pool:
    template: floats_with_late_bf16
    inputs:
      X:
        type: T[n, c, ..spatial]
        doc: A batch of signals or images, channels first.
    outputs:
      Y:
        type: T[n, c, ..[1; spatial.len()]]
        doc: An element for each channel of each image.

  pooled_norm:
    attrs:
      p:
        type: int
        default: 2
        doc: The power of the norm.
    constraints:
      - check: p >= 1
        message: p must be at least 1, got {p}
