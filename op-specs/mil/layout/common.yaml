functions:
  names_axis:
    doc: Whether `axis` is one of `rank` axes. A negative one counts from the end.
    params: {axis: int, rank: int}
    body: -rank <= axis && axis < rank

  slice_edge:
    doc: The position that a slice's begin or end names on an axis of size `n`, clamped as in Python.
    params: {index: int, n: int, step: int}
    body: >
      {
        let position = index + n * (usually(index < 0) as int);
        if step > 0 { min(max(position, 0), n) } else { min(max(position, -1), n - 1) }
      }

templates:
  # Ops that only move elements, and take small integers from version 17.
  layout_types:
    since: 15
    types:
      T: element
    versions:
      17:
        note: Takes integers of 8 and 16 bits.
        types: {T: {add: [i8, i16, u8, u16]}}

  # Those of them whose sizes or positions have the type `U`.
  layout_types_with_positions:
    template: layout_types
    types:
      U: [i32]
    versions:
      17: {types: {U: {add: [i8, i16]}}}

  # Ops whose input `axis` is an axis of the shape `dims`. It is `at`, counted from the start.
  along_one_axis:
    let:
      at: wrap_axis(axis.value, dims.len())
    constraints:
      - id: axis
        check: names_axis(axis.value, dims.len())
        message: axis {axis.value} is out of range for rank {dims.len()}

  # The inputs that come before those of `strided_slice`.
  sliced_input:
    inputs:
      x:
        type: T[..dims]
        doc: The tensor to slice.

  updated_input:
    template: sliced_input
    inputs:
      update:
        type: T[*]
        doc: The new elements, in the shape of the slice.

  # The slice `x[begin:end:stride]`. On each axis it has `sizes` positions, `steps` apart, from `firsts`.
  strided_slice:
    inputs:
      begin:
        type: U[count]
        doc: The first position on each axis. A negative one counts from the end.
      end:
        type: U[count]
        doc: The position to stop before on each axis. A negative one counts from the end.
      stride:
        type: U[count]
        const: true
        optional: true
        doc: The step on each axis, 1 by default. A negative one goes backward.
      begin_mask:
        type: bool[count]
        const: true
        optional: true
        doc: The axes on which `begin` is ignored, and the slice starts as early as it can. None by default.
      end_mask:
        type: bool[count]
        const: true
        optional: true
        doc: The axes on which `end` is ignored, and the slice goes as far as it can. None by default.
      squeeze_mask:
        type: bool[count]
        const: true
        optional: true
        doc: The axes on which the slice is the one position `begin`, and which it does not keep. None by default.
    let:
      from_start: begin_mask.map_or([false; count], |mask| mask.values)
      to_end: end_mask.map_or([false; count], |mask| mask.values)
      squeezed: squeeze_mask.map_or([false; count], |mask| mask.values)
      steps: (0..count).map(|a| if squeezed[a] { 1 } else { stride.map_or(1, |stride| stride.values[a]) })
      firsts: >
        (0..count).map(|a| {
          if from_start[a] {
            if steps[a] > 0 { 0 } else { dims[a] - 1 }
          } else {
            slice_edge(begin.values[a], dims[a], steps[a])
          }
        })
      stops: >
        (0..count).map(|a| {
          if to_end[a] {
            if steps[a] > 0 { dims[a] } else { -1 }
          } else {
            slice_edge(end.values[a], dims[a], steps[a])
          }
        })
      sizes: (0..count).map(|a| if squeezed[a] { 1 } else { max(ceil_div(stops[a] - firsts[a], steps[a]), 0) })
      kept: (0..count).filter(|a| !squeezed[a])
    constraints:
      - check: count == x.rank
        message: begin and end must have an entry for each of {x.rank} axes, got {count}
      - check: steps.all(|step| step != 0)
        message: stride {steps} must not hold 0
      - check: >
          (0..count).all(|a| !squeezed[a] || names_axis(if from_start[a] { 0 } else { begin.values[a] }, dims[a]))
        message: begin {begin.values} is outside of {dims} on an axis that is squeezed

  # Ops that trade channels for square blocks of pixels.
  depth_blocks:
    since: 15
    types:
      T: [f16, f32]
    inputs:
      x:
        type: T[n, c, h, w]
        doc: Images, channels first.
      block_size:
        type: i32[]
        const: true
        doc: The side of a block.
    let:
      b: block_size.value
    constraints:
      - check: b >= 1
        message: block_size must be at least 1, got {b}

  # Ops that trade images of the batch for blocks of pixels. `margins` names the input with the four margins.
  batch_blocks:
    params: [margins]
    since: 15
    types:
      T: [f16, f32]
    inputs:
      x:
        type: T[n, c, h, w]
        doc: Images, channels first.
      block_shape:
        type: i32[2]
        const: true
        doc: The height and the width of a block.
    let:
      bh: block_shape.values[0]
      bw: block_shape.values[1]
      top: ${margins}.values[0]
      bottom: ${margins}.values[1]
      left: ${margins}.values[2]
      right: ${margins}.values[3]
    constraints:
      - check: bh >= 1 && bw >= 1
        message: block_shape must be positive, got {block_shape.values}
      - check: ${margins}.values.all(|margin| margin >= 0)
        message: $margins must not be negative, got {${margins}.values}
