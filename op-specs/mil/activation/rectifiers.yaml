op: relu
since: 15
template: elementwise_unary
summary: Replace each negative element with zero.
kernel:
  map: max(x, 0)
examples:
  - given: {x: {type: "f32[2]", data: [-2, 3]}}
    expect: [{type: "f32[2]", data: [0, 3]}]
  - given: {x: "f16[n,64,h,w]"}
    expect: ["f16[n,64,h,w]"]
---
op: relu6
since: 15
template: elementwise_unary
summary: Keep each element between 0 and 6.
kernel:
  map: clamp(x, 0, 6)
examples:
  - given: {x: {type: "f32[3]", data: [-2, 3, 9]}}
    expect: [{type: "f32[3]", data: [0, 3, 6]}]
---
op: leaky_relu
since: 15
template: activation_with_alpha
summary: Scale each negative element.
inputs:
  alpha:
    doc: The slope below zero.
kernel:
  map: if x < 0 { alpha * x } else { x }
examples:
  - given: {x: {type: "f32[2]", data: [-2, 3]}, alpha: 0.25}
    expect: [{type: "f32[2]", data: [-0.5, 3]}]
  - given: {x: "f16[n]", alpha: {type: "f32[]", data: [0.5]}}
    expect: ["f16[n]"]
  - version: 16
    given: {x: "f16[n]", alpha: {type: "f32[]", data: [0.5]}}
    error: f32
---
op: clamped_relu
since: 15
template: activation_with_alpha_and_beta
summary: Scale each negative element, and cap the result.
inputs:
  alpha:
    doc: The slope below zero.
  beta:
    doc: The greatest result.
kernel:
  map: min(if x < 0 { alpha * x } else { x }, beta)
examples:
  - given: {x: {type: "f32[3]", data: [-2, 3, 9]}, alpha: 0.5, beta: 4.0}
    expect: [{type: "f32[3]", data: [-1, 3, 4]}]
---
op: thresholded_relu
since: 15
template: activation_with_alpha
summary: Replace each element below a threshold with zero.
inputs:
  alpha:
    doc: The least element that is kept.
kernel:
  map: if x < alpha { 0 } else { x }
examples:
  - given: {x: {type: "f32[3]", data: [1, 2, 3]}, alpha: 2.0}
    expect: [{type: "f32[3]", data: [0, 2, 3]}]
---
op: elu
since: 15
template: activation_with_alpha
summary: Bend the negative elements along an exponential curve.
inputs:
  alpha:
    doc: How far below zero the curve levels off.
kernel:
  map: if x < 0 { alpha * expm1(x) } else { x }
examples:
  - given: {x: {type: "f32[2]", data: [-1, 3]}, alpha: 2.0}
    expect: [{type: "f32[2]", data: [-1.2642411, 3]}]
---
op: softplus
since: 15
template: elementwise_unary
summary: Apply `log(1 + exp(x))`, a smooth `relu`.
kernel:
  map: softplus(x)
examples:
  - given: {x: {type: "f32[2]", data: [0, 500]}}
    expect: [{type: "f32[2]", data: [0.6931472, 500]}]
---
op: silu
since: 15
template: elementwise_unary
summary: Multiply each element by its sigmoid.
kernel:
  map: x * sigmoid(x)
examples:
  - given: {x: {type: "f32[2]", data: [-1, 2]}}
    expect: [{type: "f32[2]", data: [-0.2689414, 1.7615942]}]
