templates:
  unary:
    params: [formula]
    types:
      T: reals
    inputs:
      x: T[..dims]
    outputs:
      y: T[..dims]
    kernel:
      map: $formula
