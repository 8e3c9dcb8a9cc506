functions:
  window_at:
    doc: The position in the input of one tap of the window that is at a place. It may be in the padding.
    params: {place: ints, tap: ints, steps: ints, gaps: ints, before: ints}
    body: (0..place.len()).map(|a| place[a] * steps[a] - before[a] + tap[a] * gaps[a])

templates:
  channels_first:
    params: [most_axes]
    types:
      T: [f16, f32]
    inputs:
      x:
        type: T[n, c, ..spatial]
        doc: A batch, channels first, with 1 to $most_axes spatial axes.
    constraints:
      - check: 3 <= x.rank && x.rank <= 2 + $most_axes
        message: x must have a batch axis, a channel axis and 1 to $most_axes spatial axes, got rank {x.rank}
    outputs:
      y:
        type: T[n, c, ..spatial]
        doc: The result for each element.

  # A window slides over axes of sizes `swept`. The op defines its shape `kernel`, and the `gaps` between its taps.
  padded_window:
    inputs:
      strides:
        type: i32[?]
        const: true
        optional: true
        doc: The step of the window along each spatial axis, 1 by default.
      pad_type:
        type: string[]
        const: true
        values: [valid, custom, same, same_lower]
        doc: >
          `valid` does not pad, and `custom` uses `pad`. The other two pad so that only the stride
          changes the size, with an odd element at the end (`same`) or at the start.
      pad:
        type: i32[?]
        const: true
        optional: true
        doc: The padding before and after the first spatial axis, then the next, and so on. Only `custom` reads it.
    let:
      r: spatial.len()
      swept: spatial
      steps: strides.map_or([1; r], |strides| strides.values)
      spans: (0..r).map(|a| (kernel[a] - 1) * gaps[a] + 1)
      same: pad_type.value != "valid" && pad_type.value != "custom"
      odd_at_end: pad_type.value == "same"
      margins: if pad_type.value == "custom" { pad.map_or([0; 2 * r], |pad| pad.values) } else { [0; 2 * r] }
      # How far past the end of each axis a window may reach.
      reach: (0..r).map(|a| margins[2 * a + 1])
      places: >
        (0..r).map(|a| {
          let padded = margins[2 * a] + swept[a] + reach[a];
          if same { ceil_div(swept[a], steps[a]) } else { (padded - spans[a]) / steps[a] + 1 }
        })
      padding: >
        (0..r).map(|a| {
          let covered = (places[a] - 1) * steps[a] + spans[a];
          if same { max(covered - swept[a], 0) } else { margins[2 * a] + margins[2 * a + 1] }
        })
      before: >
        (0..r).map(|a| {
          if !same { margins[2 * a] } else if odd_at_end { padding[a] / 2 } else { ceil_div(padding[a], 2) }
        })
    constraints:
      - id: same_lower
        check: "!same || odd_at_end"
        message: pad_type same_lower needs version 16
      - check: kernel.len() == r && kernel.all(|taps| taps >= 1)
        message: the window must have {r} positive sizes, got {kernel}
      - check: steps.len() == r && steps.all(|step| step >= 1)
        message: strides must be {r} positive numbers, got {steps}
      - check: gaps.len() == r && gaps.all(|gap| gap >= 1)
        message: dilations must be {r} positive numbers, got {gaps}
      - check: margins.len() == 2 * r && margins.all(|margin| margin >= 0)
        message: pad must be {2 * r} numbers that are not negative, got {margins}
      - id: fits
        check: places.all(|count| count >= 1)
        message: a window that spans {spans} does not fit in {swept} with pad {margins}
    versions:
      16:
        note: "`pad_type` may be `same_lower`."
        constraints: {remove: [same_lower]}

  conv_operands:
    template: channels_first
    with: {most_axes: 3}
    inputs:
      weight:
        type: T[m, group_channels, ..kernel]
        doc: A filter for each output channel, over the input channels of its group.
      bias:
        type: T[m]
        const: true
        optional: true
        doc: What to add to each output channel.

  conv_window:
    template: padded_window
    inputs:
      pad_type: {default: valid}
      dilations:
        type: i32[?]
        const: true
        optional: true
        doc: The distance between the window's taps along each spatial axis, 1 by default.
      groups:
        type: i32[]
        const: true
        default: 1
        doc: The number of groups of channels. Each group of the output sees one of the input.
    let:
      gaps: dilations.map_or([1; r], |dilations| dilations.values)
      g: groups.value

  conv_filtering:
    template: conv_window
    constraints:
      - check: g >= 1 && m % g == 0
        message: "{m} filters do not divide into {g} groups"
      - check: c == g * group_channels
        message: x has {c} channels, but the filters take {g} groups of {group_channels}
    outputs:
      y:
        type: T[n, m, ..places]
        doc: The response of each filter at each place.
    cost: n * places.product() * weight.size

  # These two are templates so that their inputs come before those of the window.
  conv_quantization:
    inputs:
      quantization_type:
        type: string[]
        const: true
        values: [linear, lut]
        doc: Whether the weights are scaled and shifted, or are indices into a table.
      nbits:
        type: i32[]
        const: true
        default: 8
        doc: The bits that a weight uses, from 1 to 8.
      quant_scale:
        type: T[*]
        const: true
        doc: The factor of the weights, for all filters or for each.
      quant_bias:
        type: T[*]
        const: true
        doc: What to add to the scaled weights, for all filters or for each.

  conv_cropping:
    inputs:
      pad: {}
      output_shape:
        type: i32[?]
        const: true
        optional: true
        doc: The whole shape of the result, to choose among those that a stride makes alike.
      pad_type: {}
