templates:
  tiny_epsilon:
    attrs:
      epsilon: {type: float, default: 1.0e-12, doc: What is added under the square root.}

  # The ops that onnxruntime writes into ONNX's own domain.
  last_axes_norm:
    template: variance_epsilon
    types:
      T: floats
      V: floats
      U: [f32, f64]
    inputs:
      X: {type: "T[..dims]", doc: The tensor to normalize.}
    attrs:
      axis: {type: int, default: -1, doc: The first of the axes to normalize over.}
      stash_type: {type: dtype, default: f32, binds: U, doc: The element type of the statistics.}
    let:
      first: wrap_axis(axis, X.rank)
      reduced: "[..dims[..first], ..[1; X.rank - first]]"
    outputs:
      Y: {type: "V[..dims]", doc: The normalized tensor.}

  skip_norm:
    template: tiny_epsilon
    types:
      T: model_floats
    inputs:
      input: {type: "T[..rows, hidden]", doc: The features of each token.}
      skip: {type: "T[.., hidden]", doc: "What to add, which may be the same for the whole batch."}
      gamma: {type: "T[hidden]", doc: The factor of each feature.}
    constraints:
      - check: input.rank == 2 || input.rank == 3
        message: input must have 2 or 3 axes, got {input.rank}
      - check: stretches_to(skip.shape, input.shape)
        message: skip of shape {skip.shape} does not broadcast to {input.shape}
    outputs:
      output: {type: "T[..rows, hidden]", doc: The normalized sum.}
      mean: {type: "f32[..rows, 1]", optional: true, doc: The means that were taken away.}
      inv_std_var: {type: "f32[..rows, 1]", optional: true, doc: The reciprocals of the divisors.}
      input_skip_bias_sum: {type: "T[..rows, hidden]", optional: true, doc: The sum before it is normalized.}
