op: InstanceNormalization
since: 6
template: [variance_epsilon, floats_with_late_bf16]
summary: Normalize each channel of each image to mean 0 and variance 1, then scale and shift it.
inputs:
  input:
    type: T[n, c, ..spatial]
    doc: A batch of signals or images, channels first.
  scale:
    type: T[c]
    doc: The factor of each channel.
  B:
    type: T[c]
    doc: What to add to each channel.
outputs:
  output:
    type: T[n, c, ..spatial]
    doc: The normalized batch.
kernel:
  formula:
    mean[i < n, q < c]: positions(spatial).map(|p| input[i, q, ..p]).sum() / spatial.product()
    variance[i < n, q < c]: positions(spatial).map(|p| pow(input[i, q, ..p] - mean[i, q], 2)).sum() / spatial.product()
    output[i, q, ..p]: (input[i, q, ..p] - mean[i, q]) / sqrt(variance[i, q] + epsilon) * scale[q] + B[q]
tuned: rust
examples:
  - given:
      input: {type: "f32[1,2,2]", data: [1, 3, 30, 10]}
      scale: {type: "f32[2]", data: [1, 2]}
      B: {type: "f32[2]", data: [0, 5]}
      epsilon: 0.0
    expect: [{type: "f32[1,2,2]", data: [-1, 1, 7, 3]}]
  - given: {input: "f32[n,?,h,w]", scale: "f32[32]", B: "f32[32]"}
    expect: ["f32[n,32,h,w]"]
---
op: GroupNormalization
since: 18
template: [variance_epsilon, stash_type]
summary: Normalize each group of channels of each image, then scale and shift it.
types:
  T: floats
inputs:
  X:
    type: T[n, c, ..spatial]
    doc: A batch of signals or images, channels first.
  scale:
    type: T[parameters]
    doc:
      - {until: 20, text: The factor of each group.}
      - {since: 21, text: The factor of each channel.}
  bias:
    type: T[parameters]
    doc:
      - {until: 20, text: What to add to each group.}
      - {since: 21, text: What to add to each channel.}
attrs:
  stash_type: {since: 21}
  num_groups:
    type: int
    doc: The number of groups of consecutive channels.
let:
  group: "[c / num_groups, ..spatial]"
constraints:
  - check: num_groups >= 1 && c % num_groups == 0
    message: "{c} channels do not divide into {num_groups} groups"
  - id: parameters
    check: parameters == num_groups
    message: scale and bias must have an element for each of {num_groups} groups
outputs:
  Y:
    type: T[n, c, ..spatial]
    doc: The normalized batch.
kernel:
  formula:
    mean[i < n, g < num_groups]: positions(group).map(|k| X[i, g * group[0] + k[0], ..k[1..]]).sum() / group.product()
    variance[i < n, g < num_groups]: |
      positions(group).map(|k| pow(X[i, g * group[0] + k[0], ..k[1..]] - mean[i, g], 2)).sum() / group.product()
    Y[i, q, ..p]: |
      let (g, own) = (q / group[0], q / (c / parameters));
      (X[i, q, ..p] - mean[i, g]) / sqrt(variance[i, g] + epsilon) * scale[own] + bias[own]
tuned: rust
versions:
  21:
    note: The scale and the bias are for channels. ONNX deprecates the version before.
    constraints:
      - id: parameters
        check: parameters == c
        message: scale and bias must have an element for each of {c} channels
examples:
  - given:
      X: {type: "f32[1,4]", data: [1, 3, 30, 10]}
      scale: {type: "f32[4]", data: [1, 2, 3, 4]}
      bias: {type: "f32[4]", data: [0, 0, 0, 1]}
      num_groups: 2
      epsilon: 0.0
    expect: [{type: "f32[1,4]", data: [-1, 2, 3, -3]}]
  - version: 18
    given:
      X: {type: "f32[1,4]", data: [1, 3, 30, 10]}
      scale: {type: "f32[2]", data: [1, 2]}
      bias: {type: "f32[2]", data: [0, 1]}
      num_groups: 2
      epsilon: 0.0
    expect: [{type: "f32[1,4]", data: [-1, 1, 3, -1]}]
  - given: {X: "f32[1,6,8]", scale: "f32[6]", bias: "f32[6]", num_groups: 4}
    error: 6 channels do not divide into 4 groups
---
op: LRN
summary: Damp each element by the energy of the channels around it.
doc: The divisor is `(bias + alpha / size * s) ^ beta`, where `s` sums the squares in a window of channels.
types:
  T: [f16, f32, f64]
inputs:
  X:
    type: T[n, c, ..spatial]
    doc: A batch of signals or images, channels first.
attrs:
  size:
    type: int
    doc: The number of channels in a window. An even one has its extra channel above.
  alpha:
    type: float
    default: 1.0e-4
    doc: The weight of the squares.
  beta:
    type: float
    default: 0.75
    doc: The exponent.
  bias:
    type: float
    default: 1.0
    doc: What is added to the weighted squares.
constraints:
  - check: size >= 1
    message: size must be at least 1, got {size}
outputs:
  Y:
    type: T[n, c, ..spatial]
    doc: The damped batch.
kernel:
  formula:
    Y[i, q, ..p]: |
      let near = max(q - (size - 1) / 2, 0)..=min(q + size / 2, c - 1);
      X[i, q, ..p] / pow(bias + alpha / size * near.map(|k| pow(X[i, k, ..p], 2)).sum(), beta)
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[1,2,1]", data: [3, 4]}, size: 2, alpha: 2.0, beta: 0.5, bias: 0.0}
    expect: [{type: "f32[1,2,1]", data: [0.6, 1]}]
  - given: {X: "f32[1,3,4,4]", size: 0}
    error: size must be at least 1
