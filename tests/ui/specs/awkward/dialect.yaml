dialect: awkward
summary: Ops for a test.
functions:
  Twice: {params: {cx: int, Unused: ints}, body: cx * 2}
templates:
  full:
    summary: Has one of everything.
    inputs:
      x: f32[n]
      more: {type: "f32[]", optional: true}
    attrs:
      size: int
      mode: {type: enum, values: [a, b], optional: true}
    outputs:
      y: f32[Twice(n, [size]) / 2]
    kernel: {map: -x}
