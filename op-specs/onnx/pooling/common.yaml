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
    kernel: rust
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
    kernel: rust

  pooled_norm:
    attrs:
      p:
        type: int
        default: 2
        doc: The power of the norm.
    constraints:
      - check: p >= 1
        message: p must be at least 1, got {p}
