templates:
  linear:
    attrs:
      coefficients:
        type: floats
        doc: For each score in turn, the weight of each feature.
      intercepts:
        type: floats
        optional: true
        doc: What is added to each score, by default 0.

  support_vectors:
    attrs:
      support_vectors:
        type: floats
        optional: true
        doc: The support vectors, one after another. Without any, the model is linear.
      coefficients:
        type: floats
        optional: true
        doc: The weights of the support vectors, or in a linear model those of the features.
      rho:
        type: floats
        optional: true
        doc: What is added to each weighed sum.
      kernel_type:
        type: enum
        values: [LINEAR, POLY, RBF, SIGMOID]
        default: LINEAR
        doc: |
          How alike a sample `x` and a support vector `v` are.

          - `LINEAR`: `x·v`.
          - `POLY`: `(gamma * x·v + coef0) ^ degree`.
          - `RBF`: `exp(-gamma * |x - v|²)`.
          - `SIGMOID`: `tanh(gamma * x·v + coef0)`.
      kernel_params:
        type: floats
        optional: true
        doc: "`gamma`, `coef0` and `degree`, by default 0."
    let:
      weight_count: coefficients.map_or(0, |all| all.len())
      rho_count: rho.map_or(0, |all| all.len())
    constraints:
      - check: kernel_params.is_none_or(|all| all.is_empty() || all.len() == 3)
        message: kernel_params must be gamma, coef0 and degree
      - check: vectors >= 0 && support_vectors.map_or(0, |all| all.len()) == vectors * width
        message: support_vectors must hold {vectors} vectors of {width} features
