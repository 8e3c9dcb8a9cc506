op: sigmoid
since: 15
template: elementwise_unary
summary: Squash each element to between 0 and 1, by `1 / (1 + exp(-x))`.
kernel:
  map: sigmoid(x)
examples:
  - given: {x: {type: "f32[3]", data: [-200, 0, 1]}}
    expect: [{type: "f32[3]", data: [0, 0.5, 0.7310586]}]
---
op: sigmoid_hard
since: 15
template: activation_with_alpha_and_beta
summary: Apply a straight line, and keep the result between 0 and 1.
inputs:
  alpha:
    doc: The slope of the line.
  beta:
    doc: Its height at zero.
kernel:
  map: clamp(alpha * x + beta, 0, 1)
examples:
  - given: {x: {type: "f32[3]", data: [-4, 1, 4]}, alpha: 0.25, beta: 0.5}
    expect: [{type: "f32[3]", data: [0, 0.75, 1]}]
---
op: scaled_tanh
since: 15
template: activation_with_alpha_and_beta
summary: Apply a hyperbolic tangent that is stretched along both axes.
inputs:
  alpha:
    doc: The factor of the result.
  beta:
    doc: The factor of `x`.
kernel:
  map: alpha * tanh(beta * x)
examples:
  - given: {x: {type: "f32[2]", data: [0, 2]}, alpha: 3.0, beta: 0.5}
    expect: [{type: "f32[2]", data: [0, 2.2847825]}]
---
op: softsign
since: 15
template: elementwise_unary
summary: Squash each element to between -1 and 1, by `x / (1 + abs(x))`.
kernel:
  map: x / (1 + abs(x))
examples:
  - given: {x: {type: "f32[2]", data: [-3, 1]}}
    expect: [{type: "f32[2]", data: [-0.75, 0.5]}]
