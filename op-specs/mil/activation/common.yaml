templates:
  activation_with_alpha:
    template: [elementwise_unary, mixed_precision]
    inputs:
      alpha: {type: "T[]", const: true}
    versions:
      17:
        inputs:
          alpha: {type: "U[]"}

  activation_with_alpha_and_beta:
    template: activation_with_alpha
    inputs:
      beta: {type: "T[]", const: true}
    versions:
      17:
        inputs:
          beta: {type: "U[]"}

  activation_by_channel:
    template: [channels_first, mixed_precision]
    inputs:
      alpha: {type: "T[c]", const: true}
    versions:
      17:
        inputs:
          alpha: {type: "U[c]"}
