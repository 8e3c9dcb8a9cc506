op: Sigmoid
since: 6
template: map_x_to_y
summary: Apply the logistic function, `1 / (1 + exp(-x))`.
kernel: {map: sigmoid(X)}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[3]", data: [-1, 0, 200]}}
    expect: [{type: "f32[3]", data: [0.2689414, 0.5, 1]}]
---
op: HardSigmoid
since: 6
template: map_x_to_y
summary: Apply a straight line that is limited to between 0 and 1.
attrs:
  alpha:
    type: float
    default: 0.2
    doc: The slope.
  beta:
    type: float
    default: 0.5
    doc: The result at 0.
kernel:
  map: clamp(alpha * X + beta, 0, 1)
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[3]", data: [-5, 1, 5]}}
    expect: [{type: "f32[3]", data: [0, 0.7, 1]}]
---
op: Softsign
since: 1
template: map_input_to_output
summary: Squash each element to between -1 and 1.
kernel: {map: input / (1 + abs(input))}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[3]", data: [-3, 0, 1]}}
    expect: [{type: "f32[3]", data: [-0.75, 0, 0.5]}]
---
op: Softplus
since: 1
template: map_x_to_y
summary: Compute `log(1 + exp(x))`, a smooth Relu.
kernel: {map: softplus(X)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[2]", data: [0, 200]}}
    expect: [{type: "f32[2]", data: [0.6931472, 200]}]
---
op: Swish
since: 24
template: map_x_to_y
summary: Multiply each element by its sigmoid.
types:
  T: floats
attrs:
  alpha:
    type: float
    default: 1.0
    doc: A factor inside the sigmoid.
kernel: {map: X * sigmoid(alpha * X)}
examples:
  - given: {X: {type: "f32[3]", data: [-1, 0, 2]}}
    expect: [{type: "f32[3]", data: [-0.2689414, 0, 1.761594]}]
---
op: HardSwish
since: 14
template: map_x_to_y
summary: Multiply each element by a hard sigmoid of it.
kernel:
  map: X * clamp(X / 6 + 0.5, 0, 1)
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[3]", data: [-1.5, 1.5, 4]}}
    expect: [{type: "f32[3]", data: [-0.375, 1.125, 4]}]
---
op: Mish
since: 18
template: map_x_to_y
summary: Multiply each element by the hyperbolic tangent of its softplus.
kernel: {map: X * tanh(softplus(X))}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[3]", data: [-1, 0, 2]}}
    expect: [{type: "f32[3]", data: [-0.3034015, 0, 1.943959]}]
