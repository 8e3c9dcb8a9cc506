op: Gelu
since: 20
template: map_x_to_y
summary: Multiply each element by the chance that a standard normal variable is below it.
types:
  T: floats
attrs:
  approximate:
    type: enum
    values: [none, tanh]
    default: none
    doc: Whether a hyperbolic tangent takes the place of the error function.
kernel:
  map: >
    0.5 * X * (1 + match approximate {
      "none" => erf(X * sqrt(0.5)),
      "tanh" => tanh(sqrt(2 / PI) * (X + 0.044715 * X * X * X)),
    })
examples:
  - given: {X: {type: "f32[3]", data: [-1, 0, 1]}}
    expect: [{type: "f32[3]", data: [-0.1586553, 0, 0.8413447]}]
  - given: {X: {type: "f32[3]", data: [-1, 0, 1]}, approximate: tanh}
    expect: [{type: "f32[3]", data: [-0.158808, 0, 0.841192]}]
