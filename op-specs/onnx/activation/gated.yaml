op: GeGLU
since: 29
template: gated_unit
summary: Multiply values by the Gelu of a gate.
attrs:
  approximate:
    type: enum
    values: [none, tanh]
    default: none
    doc: Whether a hyperbolic tangent takes the place of the error function.
kernel:
  map: >
    B * 0.5 * A * (1 + match approximate {
      "none" => erf(A * sqrt(0.5)),
      "tanh" => tanh(sqrt(2 / PI) * (A + 0.044715 * A * A * A)),
    })
examples:
  - given: {A: {type: "f32[2]", data: [0, 1]}, B: {type: "f32[2]", data: [5, 10]}}
    expect: [{type: "f32[2]", data: [0, 8.413447]}]
  - given: {A: "f32[2,3]", B: "f32[1,3]"}
    error: B must be
---
op: SwiGLU
since: 28
template: gated_unit
summary: Multiply values by the Swish of a gate.
attrs:
  alpha:
    type: float
    default: 1.0
    doc: A factor inside the sigmoid.
kernel: {map: A * sigmoid(alpha * A) * B}
examples:
  - given: {A: {type: "f32[2]", data: [0, 1]}, B: {type: "f32[2]", data: [5, 10]}}
    expect: [{type: "f32[2]", data: [0, 7.310586]}]
  - given: {A: "f32[2,3]", B: "f32[3]"}
    error: B must be
