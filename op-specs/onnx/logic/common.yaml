templates:
  test_pairs:
    template: map_pairs
    outputs:
      C:
        type: bool[..broadcast(A.shape, B.shape)]

  ordering:
    template: test_pairs
    types:
      T: [f16, f32, f64]
    versions:
      9: {types: {T: [integers, f16, f32, f64]}}

  connective:
    template: test_pairs
    types:
      T: [bool]

  bitwise:
    template: map_pairs
    types:
      T: integers

  test_floats:
    inputs:
      X:
        type: T1[..dims]
        doc: A tensor of any shape.
    outputs:
      Y:
        type: bool[..dims]
        doc: The answer for each element.
