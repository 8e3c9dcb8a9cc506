op: LayerNormalization
template: last_axes_norm
summary: Normalize over the last axes to mean 0 and variance 1, then scale and shift.
doc: onnxruntime writes this op into ONNX's own domain in models below opset 17.
traits: [in_default_domain]
inputs:
  Scale: {type: "V[*]", doc: "The factors, which broadcast to `X`."}
  B: {type: "V[*]", optional: true, doc: "What to add, which broadcasts to `X`."}
constraints:
  - check: stretches_to(Scale.shape, dims) && B.is_none_or(|bias| stretches_to(bias.shape, dims))
    message: Scale and B must broadcast to {dims}
outputs:
  Mean: {type: "U[..reduced]", optional: true, doc: The means that were taken away.}
  InvStdDev: {type: "U[..reduced]", optional: true, doc: The reciprocals of the divisors.}
kernel:
  body:
    normal, mean, inverse: |
      if T == V {
        onnx.LayerNormalization(X, Scale, B, axis = axis, epsilon = epsilon)
      } else {
        let shift = if let Some(bias) = B { onnx.Cast(bias, to = U) } else { B };
        onnx.LayerNormalization(onnx.Cast(X, to = U), onnx.Cast(Scale, to = U), shift, axis = axis, epsilon = epsilon)
      }
    Y: if T == V { normal } else { onnx.Cast(normal, to = V) }
    Mean: onnx.Cast(mean, to = U)
    InvStdDev: onnx.Cast(inverse, to = U)
examples:
  - given: {X: [1, 5], Scale: [1, 10], epsilon: 0.0}
    expect: [[-1, 10], [3], [0.5]]
  - given: {X: "f32[b,s,8]", Scale: "f16[8]"}
    expect: ["f16[b,s,8]", "f32[b,s,1]"]
---
op: SimplifiedLayerNormalization
template: last_axes_norm
summary: Divide by the root mean square over the last axes, then scale.
doc: onnxruntime writes this op into ONNX's own domain.
traits: [in_default_domain]
inputs:
  scale: {type: "V[*]", doc: "The factors, which broadcast to `X`."}
let:
  wide: if T == f64 { f64 } else { U }
constraints:
  - check: stretches_to(scale.shape, dims)
    message: scale of shape {scale.shape} does not broadcast to {dims}
outputs:
  inv_std_var: {type: "U[..reduced]", optional: true, doc: The reciprocals of the divisors.}
kernel:
  body:
    x: if T == wide { X } else { onnx.Cast(X, to = wide) }
    root: onnx.Sqrt(onnx.Add(onnx.ReduceMean(onnx.Mul(x, x), first..X.rank), epsilon))
    normal: onnx.Div(x, root)
    Y: onnx.Mul(if V == wide { normal } else { onnx.Cast(normal, to = V) }, scale)
    inv_std_var: onnx.Cast(onnx.Reciprocal(root), to = U)
examples:
  - given: {X: [1, 7], scale: [1, 10], epsilon: 0.0}
    expect: [[0.2, 14], [0.2]]
  - given: {X: "f16[b,s,8]", scale: "f16[4]"}
    error: does not broadcast
---
op: SkipLayerNormalization
template: skip_norm
summary: Add a skip connection and a bias, and normalize the last axis to mean 0 and variance 1.
inputs:
  beta: {type: "T[hidden]", optional: true, doc: What to add to each feature at the end.}
  bias: {type: "T[hidden]", optional: true, doc: What to add to each feature first.}
kernel:
  body:
    sum: onnx.Add(input, skip)
    input_skip_bias_sum: if let Some(b) = bias { onnx.Add(sum, b) } else { sum }
    output, mean, inv_std_var: onnx.LayerNormalization(input_skip_bias_sum, gamma, beta, epsilon = epsilon)
examples:
  - given: {input: {type: "f32[1,2]", data: [1, 2]}, skip: {type: "f32[1,2]", data: [0, 3]}, gamma: [1, 10], beta: [1, 1]}
    expect: [{type: "f32[1,2]", data: [0, 11]}]
  - given: {input: "f16[b,s,8]", skip: "f16[1,s,8]", gamma: "f16[8]"}
    expect: ["f16[b,s,8]", "f32[b,s,1]", "f32[b,s,1]", "f16[b,s,8]"]
---
op: SkipSimplifiedLayerNormalization
template: skip_norm
summary: Add a skip connection and a bias, and divide by the root mean square of the last axis.
inputs:
  bias: {type: "T[hidden]", optional: true, doc: What to add to each feature first.}
outputs:
  mean: {doc: "Zeros, since no mean is taken away."}
kernel:
  body:
    sum: onnx.Add(input, skip)
    input_skip_bias_sum: if let Some(b) = bias { onnx.Add(sum, b) } else { sum }
    output, inv_std_var: com_microsoft.SimplifiedLayerNormalization(input_skip_bias_sum, gamma, epsilon = epsilon)
    mean: onnx.Expand(tensor(f32, 0), onnx.Shape(inv_std_var))
examples:
  - given: {input: {type: "f32[1,2]", data: [1, 2]}, skip: {type: "f32[1,2]", data: [0, 5]}, gamma: [1, 10]}
    expect: [{type: "f32[1,2]", data: [0.2, 14]}]
