op: LayerNormalization
since: 17
template: row_norm
summary: Normalize over the last axes to mean 0 and variance 1, then scale and shift.
types:
  T: floats
  U: [bf16, f32]
inputs:
  X:
    type: T[..dims]
    doc: The tensor to normalize.
  Scale:
    type: T[*]
    doc: The factors, which broadcast to `X`.
  B:
    type: T[*]
    optional: true
    doc: What to add, which broadcasts to `X`.
attrs:
  stash_type:
    binds: U
    doc: The element type of `Mean` and `InvStdDev`. They are computed in `f64` here.
constraints:
  - check: stretches_to(Scale.shape, dims)
    message: Scale of shape {Scale.shape} does not broadcast to {dims}
  - check: B.is_none_or(|bias| stretches_to(bias.shape, dims))
    message: B does not broadcast to {dims}
outputs:
  Y:
    type: T[..dims]
    doc: The normalized tensor.
  Mean:
    type: U[..reduced]
    optional: true
    doc: The means that were taken away.
  InvStdDev:
    type: U[..reduced]
    optional: true
    doc: The reciprocals of the divisors.
kernel:
  formula:
    Mean[..r < reduced]: positions(row).map(|k| X[..r[..first], ..k]).sum() / row.product()
    InvStdDev[..r < reduced]: |
      1 / sqrt(positions(row).map(|k| pow(X[..r[..first], ..k] - Mean[..r], 2)).sum() / row.product() + epsilon)
    Y[..p]: |
      let r = broadcast_from(p, reduced);
      let bias = B.map_or(0, |bias| bias[..broadcast_from(p, bias.shape)]);
      (X[..p] - Mean[..r]) * InvStdDev[..r] * Scale[..broadcast_from(p, Scale.shape)] + bias
examples:
  - given: {X: "f16[b,s,768]", Scale: "f16[768]", B: "f16[768]"}
    outputs: 3
    expect: ["f16[b,s,768]", "f32[b,s,1]", "f32[b,s,1]"]
  - given:
      X: {type: "f32[2,2]", data: [1, 5, 1000004, 1000002]}
      Scale: {type: "f32[2]", data: [1, 10]}
      epsilon: 0.0
    outputs: 3
    expect:
      - {type: "f32[2,2]", data: [-1, 10, 1, -10]}
      - {type: "f32[2,1]", data: [3, 1000003]}
      - {type: "f32[2,1]", data: [0.5, 1]}
  - given: {X: "f32[2,3]", Scale: "f32[2]"}
    error: does not broadcast
---
op: RMSNormalization
since: 23
template: row_norm
summary: Divide by the root mean square over the last axes, then scale.
types:
  T: floats
  V: floats
inputs:
  X:
    type: T[..dims]
    doc: The tensor to normalize.
  scale:
    type: V[*]
    doc: The factors, which broadcast to `X`.
constraints:
  - check: stretches_to(scale.shape, dims)
    message: scale of shape {scale.shape} does not broadcast to {dims}
outputs:
  Y:
    type: V[..dims]
    doc: The normalized tensor, in the type of `scale`.
kernel:
  formula:
    rms[..r < reduced]: sqrt(positions(row).map(|k| pow(X[..r[..first], ..k], 2)).sum() / row.product() + epsilon)
    Y[..p]: X[..p] / rms[..broadcast_from(p, reduced)] * scale[..broadcast_from(p, scale.shape)]
examples:
  - given: {X: "f32[b,s,4096]", scale: "bf16[4096]"}
    expect: ["bf16[b,s,4096]"]
  - given: {X: {type: "f32[2]", data: [1, -7]}, scale: {type: "f32[]", data: [10]}, epsilon: 0.0}
    expect: [{type: "f32[2]", data: [2, -14]}]
  - given: {X: "f32[3]", scale: "f32[2,3]"}
    error: does not broadcast
