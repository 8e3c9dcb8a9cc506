functions:
  slice_bound:
    doc: The position that a slice's start or end names on an axis of size `n`, clamped to `low..=high`.
    params: {index: int, n: int, low: int, high: int}
    # All indices before `-n` mean the same. The least are raised, or adding a symbolic `n` may overflow.
    body: >
      {
        let raised = max(index, min(-1 - n, -9000000000000000000));
        min(max(raised + n * (usually(index < 0) as int), low), high)
      }

  slice_start:
    doc: The first position of a slice.
    params: {n: int, start: int, step: int}
    body: slice_bound(start, n, 0, if step > 0 { n } else { n - 1 })

  slice_len:
    doc: The number of positions in a slice.
    params: {n: int, start: int, end: int, step: int}
    body: >
      {
        let first = slice_start(n, start, step);
        if step > 0 {
          ceil_div(max(slice_bound(end, n, 0, n) - first, 0), step)
        } else {
          max(ceil_div(slice_bound(end, n, -1, n - 1) - first, step), 0)
        }
      }

  with_axis_sizes:
    doc: Each position in some tuples, with the size of the axis that it is on.
    params: {tuples: ints, sizes: ints}
    body: tuples.enumerate().map(|(n, i)| (i, sizes[n % sizes.len()]))

  tuples_fit:
    doc: Whether each position in some tuples is in range for its axis.
    params: {tuples: ints, sizes: ints}
    body: with_axis_sizes(tuples, sizes).all(|(i, size)| in_range(i, size))

  first_misfit:
    doc: The first position in some tuples that is out of range.
    params: {tuples: ints, sizes: ints}
    body: with_axis_sizes(tuples, sizes).filter(|(i, size)| !in_range(i, size))[0].0

templates:
  # Ops whose `indices` are positions on one axis of `data`, which has the shape `dims`.
  indexed_axis:
    types:
      T: basic
      Tind: [i32, i64]
    attrs:
      axis:
        type: int
        default: 0
        doc: The axis that the indices address. A negative one counts from the end.
    let:
      at: wrap_axis(axis, data.rank)
    constraints:
      - check: in_range(axis, data.rank)
        message: axis {axis} is out of range for rank {data.rank}
      # The kernel checks the indices that are many, or not known until then.
      - check: "!is_static(indices) || indices.size > 64 || indices.values.all(|i| in_range(i, dims[at]))"
        message: >-
          index {indices.values.filter(|i| !in_range(i, dims[at]))[0]} is out of range for an axis of size {dims[at]}

  # Ops whose `indices` replace one coordinate of each element.
  indexed_elements:
    template: indexed_axis
    inputs:
      data:
        type: T[..dims]
        doc: The tensor that the indices point into.
      indices:
        type: Tind[..index_dims]
        doc: Positions on `axis`; negative ones count from the end. On other axes, it is no larger than `data`.
    constraints:
      - check: indices.rank == data.rank
        message: indices must have the rank of data, {data.rank}, got {indices.rank}
      - check: index_dims.without([at]).zip(dims.without([at])).all(|(used, d)| used <= d)
        message: indices {index_dims} may be larger than data {dims} only on axis {axis}

  scattered_elements:
    template: indexed_elements
    inputs:
      updates:
        type: T[..index_dims]
        doc: One value for each index.
    outputs:
      output:
        type: T[..dims]
        doc: A copy of `data` with the updates applied.

  # The `reduction` attribute of the scatters, and its history.
  scatter_reduction:
    params: [hits]
    attrs:
      reduction:
        type: enum
        values: [none, add, mul]
        default: none
        since: 16
        doc:
          - How updates combine with each other and with the old value.
          - With `none` they replace it, and the last one wins.
          - {since: 29, text: A `mean` of integers rounds down.}
    kernel:
      formula:
        output[..p]: |
          let all = [data[..p], ..$hits];
          match reduction {
            "none" => all[-1],
            "add" => all.sum(),
            "mul" => all.product(),
            "max" => all.max(),
            "min" => all.min(),
            _ => if is_float(T) { all.sum() / all.len() } else { (all.sum() - modulo(all.sum(), all.len())) / all.len() },
          }
    tuned: rust
    versions:
      13: {types: {T: {add: [bf16]}}}
      16: {note: Adds `reduction`., moves: null}
      18:
        note: Adds the `max` and `min` reductions.
        attrs: {reduction: {values: {add: [max, min]}}}
      29:
        note: Adds the `mean` reduction.
        attrs: {reduction: {values: {add: [mean]}}}
        constraints:
          - check: reduction != "mean" || ![bool, string, c64, c128].contains(T)
            message: a mean needs real numbers, got {T}
