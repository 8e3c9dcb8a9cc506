templates:
  variance_epsilon:
    attrs:
      epsilon:
        type: float
        default: 1.0e-5
        doc: What is added under the square root, so that the divisor is not zero.

  stash_type:
    attrs:
      stash_type:
        type: dtype
        default: f32
        doc: The least precision of the statistics. They are always taken in `f64` here.

  # Each row of `X`, of shape `dims`, is normalized alone.
  row_norm:
    template: [variance_epsilon, stash_type]
    attrs:
      axis:
        type: int
        default: -1
        doc: The first of the axes to normalize over. A negative one counts from the end.
    let:
      first: wrap_axis(axis, dims.len())
      reduced: "[..dims[..first], ..[1; dims.len() - first]]"
      row: dims[first..]
    constraints:
      - check: in_range(axis, X.rank)
        message: axis {axis} is out of range for rank {X.rank}
    tuned: rust
