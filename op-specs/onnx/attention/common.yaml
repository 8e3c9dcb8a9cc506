functions:
  by_heads:
    doc: A shape as `[batch, heads, length, size]`, which it may be already, or `[batch, length, heads * size]`.
    params: {dims: ints, heads: int}
    body: if dims.len() == 3 { [dims[0], heads, dims[1], dims[2] / heads] } else { dims.pick(0..4) }

  splits_into_heads:
    doc: Whether a size is a whole number of heads.
    params: {size: int, heads: int}
    body: heads >= 1 && size % heads == 0

  of_head:
    doc: Feature `j` of a head at a token, in a tensor that has its heads of this size packed or on their own axis.
    params: {x: tensor, b: int, head: int, token: int, j: int, size: int}
    formula: |
      if x.rank == 3 { x[b, token, head * size + j] } else { x[b, head, token, j] }
