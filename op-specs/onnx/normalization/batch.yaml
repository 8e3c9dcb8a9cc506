op: BatchNormalization
since: 7
template: variance_epsilon
summary: Normalize each channel by a mean and a variance, then scale and shift it.
doc: >
  The result is `(X - mean) / sqrt(variance + epsilon) * scale + B`. In training the statistics are
  those of the batch, and otherwise the given ones.
types:
  T: [f16, f32, f64]
inputs:
  X:
    type: T[n, ..rest]
    doc: A batch, channels first. A vector is a batch with one channel.
  scale:
    type: T[c, ..places]
    doc: The factor of each channel.
  B:
    type: T[c, ..places]
    doc: What to add to each channel.
  mean:
    type: T[c, ..places]
    until: 13
    doc: The running mean of each channel.
  var:
    type: T[c, ..places]
    until: 13
    doc: The running variance of each channel.
  input_mean:
    type: U[c]
    since: 14
    doc: The running mean of each channel.
  input_var:
    type: U[c]
    since: 14
    doc: The running variance of each channel.
attrs:
  momentum:
    type: float
    default: 0.9
    doc: The share of the running statistics that a batch leaves in place.
  spatial:
    type: bool
    default: true
    until: 8
    doc: Whether the parameters are for whole channels. Otherwise they have the shape of one item of the batch.
  training_mode:
    type: bool
    default: false
    since: 14
    doc: Whether to use the statistics of the batch, and update the running ones.
let:
  training: outputs.len() > 1
  # The axes of `X` that share each element of `scale`.
  others: "[n, ..rest[scale.rank..]]"
constraints:
  - check: if rest.is_empty() { c == 1 } else { c == rest[0] }
    message: the parameters are for {c} channels, but X has shape {X.shape}
  - id: places
    check: places == if spatial { [] } else { rest[1..] }
    message: parameters of shape {scale.shape} do not suit X of shape {X.shape} when spatial is {spatial}
  - check: training || outputs.len() == 1
    message: the running statistics are outputs only in training mode
outputs:
  Y:
    type: T[n, ..rest]
    doc: The normalized batch.
  mean:
    type: T[c, ..places]
    optional: true
    until: 13
    doc: The updated running mean. Asking for it selects training.
  var:
    type: T[c, ..places]
    optional: true
    until: 13
    doc: The updated running variance.
  saved_mean:
    type: T[c, ..places]
    optional: true
    until: 13
    doc: The mean of the batch.
  saved_var:
    type: T[c, ..places]
    optional: true
    until: 13
    doc: The variance of the batch.
  running_mean:
    type: U[c]
    optional: true
    since: 14
    doc: The updated running mean.
  running_var:
    type: U[c]
    optional: true
    since: 14
    doc: The updated running variance.
kernel:
  formula:
    batch_mean[..q < scale.shape]: positions(others).map(|k| X[k[0], ..q[..rest.len()], ..k[1..]]).sum() / others.product()
    batch_var[..q < scale.shape]: |
      positions(others).map(|k| pow(X[k[0], ..q[..rest.len()], ..k[1..]] - batch_mean[..q], 2)).sum() / others.product()
    old_mean[..q < scale.shape]: input_mean.map_or(mean.map_or(0, |old| old[..q]), |old| old[..q])
    old_var[..q < scale.shape]: input_var.map_or(var.map_or(0, |old| old[..q]), |old| old[..q])
    Y[i, ..p]: |
      let q = [..p, 0][..scale.rank];
      let (center, spread) = if training { (batch_mean[..q], batch_var[..q]) } else { (old_mean[..q], old_var[..q]) };
      (X[i, ..p] - center) / sqrt(spread + epsilon) * scale[..q] + B[..q]
    running_mean[..q]: old_mean[..q] * momentum + batch_mean[..q] * (1 - momentum)
    running_var[..q]: old_var[..q] * momentum + batch_var[..q] * (1 - momentum)
    mean[..q]: old_mean[..q] * momentum + batch_mean[..q] * (1 - momentum)
    var[..q]: old_var[..q] * momentum + batch_var[..q] * (1 - momentum)
    saved_mean[..q]: batch_mean[..q]
    saved_var[..q]: batch_var[..q]
tuned: rust
versions:
  9:
    note: The parameters are always for whole channels.
    inputs:
      scale: {type: "T[c]"}
      B: {type: "T[c]"}
      mean: {type: "T[c]"}
      var: {type: "T[c]"}
    constraints: {remove: [places]}
    outputs:
      mean: {type: "T[c]"}
      var: {type: "T[c]"}
      saved_mean: {type: "T[c]"}
      saved_var: {type: "T[c]"}
  14:
    note: An attribute selects training, and the statistics have their own type.
    types: {T: floats, U: floats}
    let: {training: training_mode}
  15:
    note: The scale and the shift have their own type.
    types: {U: null, T1: floats, T2: floats}
    inputs:
      scale: {type: "T1[c]"}
      B: {type: "T1[c]"}
      input_mean: {type: "T2[c]"}
      input_var: {type: "T2[c]"}
    outputs:
      running_mean: {type: "T2[c]"}
      running_var: {type: "T2[c]"}
examples:
  - given: {X: "f16[n,8,h,w]", scale: "f32[8]", B: "f32[8]", input_mean: "f32[8]", input_var: "f32[8]"}
    expect: ["f16[n,8,h,w]"]
  - version: 7
    given:
      X: {type: "f32[1,1,2]", data: [3, 3]}
      scale: {type: "f32[1,2]", data: [1, 2]}
      B: {type: "f32[1,2]", data: [0, 1]}
      mean: {type: "f32[1,2]", data: [1, 0]}
      var: {type: "f32[1,2]", data: [4, 9]}
      epsilon: 0.0
      spatial: false
    expect: [{type: "f32[1,1,2]", data: [1, 3]}]
  - version: 9
    given:
      X: {type: "f32[1,2,2]", data: [1, 3, 10, 20]}
      scale: {type: "f32[2]", data: [1, 2]}
      B: {type: "f32[2]", data: [0, 1]}
      mean: {type: "f32[2]", data: [1, 0]}
      var: {type: "f32[2]", data: [4, 25]}
      epsilon: 0.0
    expect: [{type: "f32[1,2,2]", data: [0, 1, 5, 9]}]
  - given:
      X: {type: "f32[2]", data: [2, 6]}
      scale: {type: "f32[1]", data: [1]}
      B: {type: "f32[1]", data: [0]}
      input_mean: {type: "f32[1]", data: [0]}
      input_var: {type: "f32[1]", data: [1]}
      epsilon: 0.0
      momentum: 0.5
      training_mode: true
    outputs: 3
    expect: [{type: "f32[2]", data: [-1, 1]}, {type: "f32[1]", data: [2]}, {type: "f32[1]", data: [2.5]}]
  - given: {X: "f32[1,3,4]", scale: "f32[4]", B: "f32[4]", input_mean: "f32[4]", input_var: "f32[4]"}
    error: the parameters are for 4 channels
