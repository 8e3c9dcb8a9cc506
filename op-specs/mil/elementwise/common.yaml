templates:
  elementwise_unary:
    types:
      T: [f16, f32]
    inputs:
      x:
        type: T[..dims]
        doc: A tensor of any shape.
    outputs:
      y:
        type: T[..dims]
        doc: The result for each element.

  elementwise_binary:
    types:
      T: [f16, f32, i32]
    inputs:
      x:
        type: T[*]
        doc: The left operand.
      y:
        type: T[*]
        doc: The right operand. The two are broadcast together.
    outputs:
      z:
        type: T[..broadcast(x.shape, y.shape)]
        doc: The result for each pair of elements.

  elementwise_comparison:
    template: elementwise_binary
    outputs:
      z:
        type: bool[..broadcast(x.shape, y.shape)]

  elementwise_logic:
    template: elementwise_binary
    types:
      T: [bool]
    traits: [commutative]

  # From version 17 an op's weights and constants share a float type `U` of their own.
  mixed_precision:
    versions:
      17:
        note: The parameters may have another element type than `x`.
        types:
          U: [f16, f32]

  with_epsilon:
    template: mixed_precision
    params: [epsilon, added_to]
    inputs:
      epsilon:
        type: T[]
        const: true
        default: $epsilon
        doc: A small number that is added to $added_to, to keep it away from zero.
    versions:
      17:
        inputs:
          epsilon: {type: "U[]"}
