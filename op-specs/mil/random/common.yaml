templates:
  # Random ops have types, and no kernel.
  random_draws:
    since: 15
    deterministic: false
    types:
      T: [f16, f32]

  random_of_shape:
    template: random_draws
    inputs:
      shape:
        type: i32[?]
        doc: The dims of the result.
    constraints:
      - check: shape.values.all(|d| d >= 0)
        message: shape {shape.values} must not be negative
    outputs:
      y:
        type: T[..shape.values]
        doc: The numbers that were drawn.
