op: gelu
since: 15
template: elementwise_unary
summary: Weigh each element by the chance that a standard normal variable is below it.
inputs:
  mode:
    type: string[]
    const: true
    values: [EXACT, TANH_APPROXIMATION, SIGMOID_APPROXIMATION]
    default: EXACT
    doc: How that chance is computed.
let:
  curve: mode.value
kernel:
  formula:
    y[..at]: |
      let v = x[..at];
      v * match curve {
        "EXACT" => (1 + erf(v / sqrt(2.0))) / 2,
        "TANH_APPROXIMATION" => (1 + tanh(sqrt(2 / PI) * (v + 0.044715 * v * v * v))) / 2,
        "SIGMOID_APPROXIMATION" => sigmoid(1.702 * v),
      }
examples:
  - given: {x: [-1.0, 2.0]}
    expect: [[-0.1586553, 1.9544997]]
  - given: {x: [-1.0, 2.0], mode: TANH_APPROXIMATION}
    expect: [[-0.158808, 1.9545977]]
  - given: {x: [-1.0, 2.0], mode: SIGMOID_APPROXIMATION}
    expect: [[-0.1542042, 1.9356586]]
  - given: {x: "f32[n]", mode: ROUGH}
    error: ROUGH
