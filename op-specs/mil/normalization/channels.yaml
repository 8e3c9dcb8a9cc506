op: batch_norm
since: 15
template: [channels_first, normalization_statistics, normalization_by_variance]
with: {most_axes: 3, shape: c}
summary: Normalize each channel by a given mean and variance.
doc: Unlike coremltools, this checks the rank of `x`, and that each parameter has an element for each channel.
kernel:
  formula:
    scale[q < c]: gamma.map_or(1, |gamma| gamma[q]) / sqrt(variance[q] + epsilon[])
    y[i, q, ..at]: (x[i, q, ..at] - mean[q]) * scale[q] + beta.map_or(0, |beta| beta[q])
examples:
  - given:
      x: {type: "f32[1,2,2]", data: [1, 5, 10, 40]}
      mean: [3.0, 10.0]
      variance: [3.0, 99.0]
      gamma: [1.0, 2.0]
      beta: [0.0, 0.5]
      epsilon: 1.0
    expect: [{type: "f32[1,2,2]", data: [-1, 1, 0.5, 6.5]}]
  - given: {x: "f16[n,c,h,w]", mean: [0.0, 0.0], variance: [1.0, 1.0]}
    expect: ["f16[n,2,h,w]"]
  - given: {x: "f32[1,2,4]", mean: [0.0, 0.0], variance: [1.0, 1.0], gamma: [1.0]}
    error: gamma
---
op: instance_norm
since: 15
template: [channels_first, normalization_by_variance]
with: {most_axes: 2, shape: c}
summary: Normalize each channel of each image by its own mean and variance.
doc: Unlike coremltools, this checks the rank of `x`, and that each parameter has an element for each channel.
kernel:
  formula:
    mean[i < n, q < c]: positions(spatial).map(|at| x[i, q, ..at]).sum() / spatial.product()
    variance[i < n, q < c]: positions(spatial).map(|at| pow(x[i, q, ..at] - mean[i, q], 2)).sum() / spatial.product()
    y[i, q, ..at]: |
      let normal = (x[i, q, ..at] - mean[i, q]) / sqrt(variance[i, q] + epsilon[]);
      normal * gamma.map_or(1, |gamma| gamma[q]) + beta.map_or(0, |beta| beta[q])
examples:
  - given: {x: {type: "f32[1,2,2]", data: [2, 6, 50, 10]}, gamma: [1.0, 3.0], beta: [0.0, 1.0]}
    expect: [{type: "f32[1,2,2]", data: [-1, 1, 4, -2]}]
  - given: {x: "f16[n,c,h,w]"}
    expect: ["f16[n,c,h,w]"]
  - given: {x: "f32[1,2,4]", gamma: [1.0]}
    error: gamma
---
op: local_response_norm
since: 15
template: [channels_first, mixed_precision]
with: {most_axes: 2}
summary: Damp each element by the squares of those in the channels around it.
doc: >
  The divisor is `k + alpha / size * squares`, to the power `beta`. Core ML does not say where a window
  of an even size lies. Here it has its extra channel before the element, as in PyTorch.
inputs:
  size:
    type: i32[]
    const: true
    doc: How many channels the window covers.
  alpha:
    type: T[]
    const: true
    default: 1.0e-4
    doc: The factor of the mean square.
  beta:
    type: T[]
    const: true
    default: 0.75
    doc: The power of the divisor.
  k:
    type: T[]
    const: true
    default: 1.0
    doc: What is added to the scaled mean square.
let:
  width: size.value
constraints:
  - check: width >= 1
    message: size must be at least 1, got {width}
kernel:
  formula:
    y[i, q, ..at]: |
      let near = max(q - width / 2, 0)..min(q + (width + 1) / 2, c);
      let squares = near.map(|p| pow(x[i, p, ..at], 2)).sum();
      x[i, q, ..at] / pow(k[] + alpha[] / width * squares, beta[])
versions:
  17:
    inputs:
      alpha: {type: "U[]"}
      beta: {type: "U[]"}
      k: {type: "U[]"}
examples:
  - given: {x: {type: "f32[1,3,1]", data: [3, 4, 0]}, size: 3, alpha: 3.0, beta: 0.5, k: 0.0}
    expect: [{type: "f32[1,3,1]", data: [0.6, 0.8, 0]}]
  - given: {x: {type: "f32[1,2,1]", data: [3, 4]}, size: 2, alpha: 2.0, beta: 0.5, k: 0.0}
    expect: [{type: "f32[1,2,1]", data: [1, 0.8]}]
  - given: {x: "f32[n,8,h,w]", size: 0}
    error: size must be at least 1
