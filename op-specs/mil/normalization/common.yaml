templates:
  # The op defines the shape of `gamma` and `beta`.
  normalization_scale_and_shift:
    params: [shape]
    inputs:
      gamma:
        type: T[$shape]
        const: true
        optional: true
        doc: The factors of the normalized elements, 1 by default.
      beta:
        type: T[$shape]
        const: true
        optional: true
        doc: What to add after that, 0 by default.
    versions:
      17:
        inputs:
          gamma: {type: "U[$shape]"}
          beta: {type: "U[$shape]"}

  normalization_by_variance:
    template: [normalization_scale_and_shift, with_epsilon]
    with: {epsilon: 1.0e-5, added_to: the variance}

  # These two are templates so that their inputs come before `gamma`.
  normalization_statistics:
    inputs:
      mean:
        type: T[c]
        const: true
        doc: The mean of each channel.
      variance:
        type: T[c]
        const: true
        doc: The variance of each channel.
    versions:
      17:
        inputs:
          mean: {type: "U[c]"}
          variance: {type: "U[c]"}

  normalization_axes:
    inputs:
      axes:
        type: i32[?]
        const: true
        optional: true
        doc: The axes that a group spans, by default all.
