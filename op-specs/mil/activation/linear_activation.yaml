op: linear_activation
since: 15
template: activation_with_alpha_and_beta
summary: Scale and shift each element.
inputs:
  alpha:
    doc: The factor.
  beta:
    doc: What to add to the product.
kernel:
  map: alpha * x + beta
examples:
  - given: {x: {type: "f32[2]", data: [-1, 3]}, alpha: 2.0, beta: 1.0}
    expect: [{type: "f32[2]", data: [-1, 7]}]
