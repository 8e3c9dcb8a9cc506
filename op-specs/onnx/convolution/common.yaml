functions:
  window_span:
    doc: How many positions a window reaches over, from its first tap to its last.
    params: {taps: int, gap: int}
    body: (taps - 1) * gap + 1

  window_count:
    doc: How many places a window takes on an axis of a size that includes its padding.
    params: {padded: int, span: int, step: int}
    body: (padded - span) / step + 1

  same_padding:
    doc: The padding in all that gives a window one place for each step along an axis.
    params: {size: int, span: int, step: int}
    body: max((ceil_div(size, step) - 1) * step + span - size, 0)

  leading_half:
    doc: The part of a padding that goes at the start, when the odd element goes at the end or not.
    params: {total: int, odd_at_end: bool}
    body: if odd_at_end { total / 2 } else { total - total / 2 }

  window_at:
    doc: The position in the input of one tap of the window that is at a place. It may be in the padding.
    params: {place: ints, tap: ints, steps: ints, gaps: ints, before: ints}
    body: (0..place.len()).map(|a| place[a] * steps[a] - before[a] + tap[a] * gaps[a])

  window_over:
    doc: The place of the window that has this tap at a position, with -1 on an axis where none has.
    params: {position: ints, tap: ints, steps: ints, gaps: ints, before: ints}
    body: >
      (0..position.len()).map(|a| {
        let ahead = position[a] + before[a] - tap[a] * gaps[a];
        if ahead % steps[a] == 0 { ahead / steps[a] } else { -1 }
      })

templates:
  # Ops on floats that took bf16 late.
  floats_with_late_bf16:
    types:
      T: [f16, f32, f64]
    versions:
      22: {types: {T: {add: [bf16]}}}

  # A window of shape `kernel` slides over axes of sizes `spatial`. The op defines both.
  sliding_window:
    attrs:
      strides:
        type: ints
        optional: true
        doc: The step of the window along each spatial axis, 1 by default.
      dilations:
        type: ints
        optional: true
        doc: The distance between the window's taps along each spatial axis, 1 by default.
      pads:
        type: ints
        optional: true
        doc: The padding at the start of each spatial axis, then at the end of each. None by default.
    let:
      r: kernel.len()
      steps: strides.unwrap_or([1; r])
      gaps: dilations.unwrap_or([1; r])
      margins: pads.unwrap_or([0; 2 * r])
      spans: (0..r).map(|i| window_span(kernel[i], gaps[i]))
      before: margins[..r]
      sizes: (0..r).map(|i| window_count(margins[i] + spatial[i] + margins[r + i], spans[i], steps[i]))
    constraints:
      - check: r >= 1 && spatial.len() == r
        message: a window of shape {kernel} does not match the spatial axes {spatial}
      - check: kernel.all(|taps| taps >= 1)
        message: the window's shape {kernel} must be positive
      - check: strides.is_none() || steps.len() == r && steps.all(|step| step >= 1)
        message: strides must be {r} positive numbers, got {steps}
      - id: dilations
        check: dilations.is_none() || gaps.len() == r && gaps.all(|gap| gap >= 1)
        message: dilations must be {r} positive numbers, got {gaps}
      - check: pads.is_none() || margins.len() == 2 * r && margins.all(|pad| pad >= 0)
        message: pads must be {2 * r} numbers that are not negative, got {margins}
      - id: fits
        check: sizes.all(|size| size >= 1)
        message: a window that spans {spans} does not fit in {spatial} with pads {margins}

  auto_padded_window:
    template: sliding_window
    attrs:
      auto_pad:
        type: enum
        values: [NOTSET, SAME_UPPER, SAME_LOWER, VALID]
        default: NOTSET
        doc: >
          `NOTSET` uses `pads`, and `VALID` does not pad. The other two pad so that only the stride
          changes the size, with an odd element at the end (`SAME_UPPER`) or at the start.
    let:
      same: auto_pad == "SAME_UPPER" || auto_pad == "SAME_LOWER"
      automatic: (0..r).map(|i| same_padding(spatial[i], spans[i], steps[i]))
      before: >
        if same {
          automatic.map(|total| leading_half(total, auto_pad == "SAME_UPPER"))
        } else {
          margins[..r]
        }
      sizes: >
        if same {
          (0..r).map(|i| ceil_div(spatial[i], steps[i]))
        } else {
          (0..r).map(|i| window_count(margins[i] + spatial[i] + margins[r + i], spans[i], steps[i]))
        }
    constraints:
      - check: auto_pad == "NOTSET" || margins.all(|pad| pad == 0)
        message: pads {margins} cannot be combined with auto_pad {auto_pad}

  # Filters `[m, group_channels, ..kernel]` meet images `[n, c, ..spatial]`.
  filters:
    attrs:
      group:
        type: int
        default: 1
        doc: The number of groups of channels. Each group of the output sees one of the input.
      kernel_shape:
        type: ints
        optional: true
        doc: The spatial shape of the filters, stated again.
    constraints:
      - id: groups
        check: group >= 1 && m % group == 0
        message: "{m} filters do not divide into {group} groups"
      - id: channels
        check: c == group * group_channels
        message: the input has {c} channels, but the filters take {group} groups of {group_channels}
      - check: kernel_shape.is_none_or(|shape| shape == kernel)
        message: kernel_shape {kernel_shape} differs from the filters' shape {kernel}
    cost: n * m * sizes.product() * group_channels * kernel.product()
