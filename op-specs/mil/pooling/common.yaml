templates:
  # These two are templates so that their inputs come before those of the window.
  pool_divisor:
    inputs:
      exclude_padding_from_average:
        type: bool[]
        const: true
        default: false
        doc: Whether the padding is left out of the mean, or else counts as zeros.

  pool_kernel:
    inputs:
      kernel_sizes:
        type: i32[?]
        const: true
        doc: The size of the window along each spatial axis.

  pool:
    template: [channels_first, pool_kernel, padded_window]
    inputs:
      ceil_mode:
        type: bool[]
        const: true
        default: false
        doc: >
          Whether a last window that overhangs the end counts. On a padded axis it does not if it starts
          past the input. Unlike coremltools, this rejects it with `same_lower` as well as with `same`.
    let:
      kernel: kernel_sizes.values
      gaps: "[1; r]"
      reach: >
        (0..r).map(|a| {
          let margin = margins[2 * a + 1];
          if !ceil_mode.value {
            margin
          } else if margin == 0 {
            steps[a] - 1
          } else {
            clamp(kernel[a], margin, margin + steps[a]) - 1
          }
        })
    constraints:
      - check: "!ceil_mode.value || r <= 2 && !same"
        message: ceil_mode needs 1 or 2 spatial axes, and the pad_type valid or custom
      - check: "!ceil_mode.value || (0..r).all(|a| margins[2 * a] == margins[2 * a + 1])"
        message: ceil_mode needs the same padding at both ends of an axis, got {margins}
    outputs:
      y:
        type: T[n, c, ..places]
        doc: An element for each place of the window.
