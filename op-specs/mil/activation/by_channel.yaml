op: prelu
since: 15
template: activation_by_channel
with: {most_axes: 3}
summary: Scale each negative element by a factor for its channel.
doc: Core ML lets the factors differ only if `x` has rank 4.
inputs:
  alpha:
    doc: The slope below zero, for each channel.
constraints:
  - check: x.rank == 4 || alpha.values.all(|slope| abs(slope - alpha.values[0]) <= 1e-5)
    message: at rank {x.rank} all elements of alpha must be equal
kernel:
  formula:
    y[i, q, ..at]: max(x[i, q, ..at], 0) + alpha[q] * min(x[i, q, ..at], 0)
examples:
  - given: {x: {type: "f32[1,2,1,2]", data: [-4, 1, -4, 2]}, alpha: [0.5, 0.25]}
    expect: [{type: "f32[1,2,1,2]", data: [-2, 1, -1, 2]}]
  - given: {x: "f32[n,c,t]", alpha: [0.5, 0.5]}
    expect: ["f32[n,2,t]"]
  - given: {x: "f32[1,2,8]", alpha: [0.5, 0.25]}
    error: must be equal
---
op: softplus_parametric
since: 15
template: activation_by_channel
with: {most_axes: 3}
summary: Apply `alpha * log(1 + exp(beta * x))`, with factors for each channel.
inputs:
  alpha:
    doc: The factor of the result, for each channel.
  beta:
    type: T[c]
    const: true
    doc: The factor of `x`, for each channel.
kernel:
  formula:
    y[i, q, ..at]: alpha[q] * softplus(beta[q] * x[i, q, ..at])
versions:
  17:
    inputs:
      beta: {type: "U[c]"}
examples:
  - given: {x: {type: "f32[1,2,1]", data: [0, 100]}, alpha: [2.0, 0.5], beta: [1.0, 3.0]}
    expect: [{type: "f32[1,2,1]", data: [1.3862944, 150]}]
  - given: {x: "f32[1,1]", alpha: [1.0], beta: [1.0]}
    error: 1 to 3 spatial axes
