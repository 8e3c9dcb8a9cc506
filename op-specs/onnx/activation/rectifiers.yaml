op: Relu
since: 6
template: map_x_to_y
summary: Replace negative elements by 0.
kernel:
  map: max(X, 0)
versions:
  13: {types: {T: {add: [bf16]}}}
  14: {types: {T: {add: [signed]}}}
examples:
  - given: {X: {type: "f32[3]", data: [-2, 0, 3]}}
    expect: [{type: "f32[3]", data: [0, 0, 3]}]
---
op: LeakyRelu
since: 6
template: map_x_to_y
summary: Scale negative elements by a constant.
attrs:
  alpha:
    type: float
    default: 0.01
    doc: The slope below 0.
kernel:
  map: if X < 0 { alpha * X } else { X }
versions:
  16: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[2]", data: [-2, 3]}, alpha: 0.25}
    expect: [{type: "f32[2]", data: [-0.5, 3]}]
---
op: PRelu
since: 7
template: map_x_to_y
summary: Scale negative elements by learned slopes.
inputs:
  slope:
    type: T[*]
    doc: The slopes below 0, which are broadcast to the shape of `X`.
constraints:
  - check: stretches_to(slope.shape, dims)
    message: slope {slope.shape} does not broadcast to {dims}
kernel:
  map: if X < 0 { slope * X } else { X }
versions:
  9: {types: {T: {add: [i32, i64, u32, u64]}}}
  16: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[2,2]", data: [-4, -4, 4, -8]}, slope: {type: "f32[2]", data: [0.5, 0.25]}}
    expect: [{type: "f32[2,2]", data: [-2, -1, 4, -2]}]
  - given: {X: "f32[2,1]", slope: "f32[3]"}
    error: does not broadcast
---
op: ThresholdedRelu
since: 10
template: map_x_to_y
summary: Replace elements that do not exceed a threshold by 0.
attrs:
  alpha:
    type: float
    default: 1.0
    doc: The threshold.
kernel:
  map: if X > alpha { X } else { 0 }
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[3]", data: [0.5, 1, 1.5]}}
    expect: [{type: "f32[3]", data: [0, 0, 1.5]}]
---
op: Shrink
since: 9
template: map_input_to_output
summary: Replace small elements by 0, and move the others toward it.
types:
  T: [integers, f16, f32, f64]
attrs:
  bias:
    type: float
    default: 0.0
    doc: How far the other elements move.
  lambd:
    type: float
    default: 0.5
    doc: The largest magnitude that becomes 0.
kernel:
  map: if input < -lambd { input + bias } else if input > lambd { input - bias } else { 0 }
examples:
  - given: {input: {type: "f32[3]", data: [-3, 0.5, 2]}, bias: 1.0}
    expect: [{type: "f32[3]", data: [-2, 0, 1]}]
---
op: Elu
since: 6
template: map_x_to_y
summary: Bend negative elements exponentially toward `-alpha`.
attrs:
  alpha:
    type: float
    default: 1.0
    doc: The magnitude that negative results approach.
kernel:
  map: if X < 0 { alpha * expm1(X) } else { X }
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[2]", data: [-1, 2]}}
    expect: [{type: "f32[2]", data: [-0.6321206, 2]}]
---
op: Selu
since: 6
template: map_x_to_y
summary: Apply a scaled Elu, whose defaults keep the mean at 0 and the variance at 1.
attrs:
  alpha:
    type: float
    default: 1.6732631921768188
    doc: The scale of the negative side.
  gamma:
    type: float
    default: 1.0507010221481323
    doc: The scale of both sides.
kernel:
  map: gamma * if X < 0 { alpha * expm1(X) } else { X }
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[2]", data: [-1, 2]}}
    expect: [{type: "f32[2]", data: [-1.111331, 2.101402]}]
---
op: Celu
since: 12
template: map_x_to_y
summary: Apply a form of Elu whose slope is continuous for every `alpha`.
types:
  T: [f32]
attrs:
  alpha:
    type: float
    default: 1.0
    doc: The magnitude that negative results approach.
kernel:
  map: if X < 0 { alpha * expm1(X / alpha) } else { X }
versions:
  28: {types: {T: floats}}
examples:
  - given: {X: {type: "f32[2]", data: [-1, 2]}, alpha: 2.0}
    expect: [{type: "f32[2]", data: [-0.7869387, 2]}]
