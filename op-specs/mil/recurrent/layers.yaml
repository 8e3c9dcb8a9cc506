op: rnn
template: [recurrent_start, recurrent_weights, recurrent_steps]
with: {gates: 1}
summary: Run a plain recurrent layer over sequences.
doc: >
  Each step computes `h = activation(weight_ih x + weight_hh h + bias)`. Unlike Core ML, this rejects
  states and weights whose sizes do not fit together, and an activation that it does not know.
inputs:
  activation:
    type: string[]
    const: true
    values: [sigmoid, tanh, relu, linear, scaled_tanh, hard_sigmoid, sigmoid_hard]
    default: tanh
    doc: The activation. The last two are the same.
let:
  squash: activation.value
kernel:
  formula:
    H[s < steps + 1, d < 1, b < batch, j < hidden]: |
      if s == 0 { initial_h[b, j] } else {
        let fed = (0..features).map(|f| weight_ih[j, f] * read[s - 1, d, b, f]).sum();
        let recalled = (0..hidden).map(|i| weight_hh[j, i] * H[s - 1, d, b, i]).sum();
        gate_activation(squash, fed + recalled + bias.map_or(0, |bias| bias[j]))
      }
examples:
  - given:
      x: {type: "f32[3,1,1]", data: [1, 2, 3]}
      initial_h: [[0.0]]
      weight_ih: [[1.0]]
      weight_hh: [[10.0]]
      direction: reverse
      output_sequence: true
      activation: linear
    expect: [{type: "f32[3,1,1]", data: [3, 32, 321]}, {type: "f32[1,1]", data: [321]}]
  - given: {x: "f32[t,b,2]", initial_h: "f32[b,1]", weight_ih: [[1.0, 2.0]], weight_hh: [[0.5]]}
    expect: ["f32[1,b,1]", "f32[b,1]"]
  - given: {x: "f32[4,1,1]", initial_h: "f32[1,2]", weight_ih: [[1.0]], weight_hh: [[0.5]]}
    error: must have 1 columns, got 2
---
op: gru
template: [recurrent_start, recurrent_weights, recurrent_steps, with_recurrent_activation]
with: {gates: 3}
summary: Run a layer of gated recurrent units over sequences.
doc: |
  The rows of the weights `W` and `R` and of the bias `B` are those of the reset gate `r`, the
  candidate `o` and the update gate `z`, in this order. Each step computes:

  ```text
  r = recurrent_activation(Wr x + Rr h + Br)
  z = recurrent_activation(Wz x + Rz h + Bz)
  o = activation(Wo x + Ro (r * h) + Bo)
  h = (1 - z) * o + z * h
  ```

  Unlike Core ML, this rejects states and weights whose sizes do not fit together, and an activation
  that it does not know.
inputs:
  activation:
    type: string[]
    const: true
    values: [sigmoid, tanh, relu, linear, scaled_tanh, hard_sigmoid]
    default: tanh
    doc: The activation of the candidate.
  reset_after:
    type: bool[]
    const: true
    optional: true
    since: 18
    doc: Whether the candidate is `activation(Wo x + r * (Ro h + Bo))` instead, as in PyTorch. By default it is not.
  input_bias:
    type: T[rows]
    const: true
    optional: true
    since: 18
    doc: A second bias, which is added to `W x` and never reset. It is zero by default.
let:
  squash: activation.value
  resets_late: reset_after.is_some_and(|after| after.value)
kernel:
  formula:
    fed[s < steps, b < batch, row < rows]: |
      (0..features).map(|f| weight_ih[row, f] * read[s, 0, b, f]).sum() + input_bias.map_or(0, |bias| bias[row])
    recalled[s < steps, b < batch, row < rows]: |
      let is_reset = row / hidden == 1 && !resets_late;
      (0..hidden).map(|i| weight_hh[row, i] * H[s, 0, b, i] * if is_reset { reset[s, b, i] } else { 1 }).sum()
        + bias.map_or(0, |bias| bias[row])
    reset[s < steps, b < batch, j < hidden]: gate_activation(gating, fed[s, b, j] + recalled[s, b, j])
    H[s < steps + 1, d < 1, b < batch, j < hidden]: |
      if s == 0 { initial_h[b, j] } else {
        let z = gate_activation(gating, fed[s - 1, b, 2 * hidden + j] + recalled[s - 1, b, 2 * hidden + j]);
        let r = if resets_late { reset[s - 1, b, j] } else { 1 };
        let o = gate_activation(squash, fed[s - 1, b, hidden + j] + r * recalled[s - 1, b, hidden + j]);
        (1 - z) * o + z * H[s - 1, d, b, j]
      }
versions:
  18: {note: Adds `reset_after` and `input_bias`.}
examples:
  - doc: Both gates are a half.
    given:
      <<: &halves
        x: [[[2.0]]]
        initial_h: [[4.0]]
        weight_ih: [[0.0], [1.0], [0.0]]
        weight_hh: [[0.0], [3.0], [0.0]]
        bias: [0.0, 8.0, 0.0]
      activation: linear
    expect: [{type: "f32[1,1,1]", data: [10]}, {type: "f32[1,1]", data: [10]}]
  - given: {<<: *halves, activation: linear, reset_after: true, input_bias: [0.0, 2.0, 0.0]}
    expect: [{type: "f32[1,1,1]", data: [9]}, {type: "f32[1,1]", data: [9]}]
  - given: {<<: *halves, x: "f32[t,b,1]", initial_h: "f32[b,1]", output_sequence: true}
    expect: ["f32[t,b,1]", "f32[b,1]"]
  - given: {x: "f32[4,1,1]", initial_h: "f32[1,1]", weight_ih: [[1.0]], weight_hh: [[0.5]]}
    error: must have 3 rows
---
op: lstm
template: [lstm_start, lstm_weights, recurrent_steps, with_recurrent_activation]
summary: Run a layer of long short-term memory over sequences.
doc: |
  The rows of the weights `W` and `R`, of the bias `B` and of the peephole `P` are those of the input,
  forget and output gates, and then of the candidate `z`. Each step computes:

  ```text
  i = recurrent_activation(Wi x + Ri h + Bi + Pi * c)
  f = recurrent_activation(Wf x + Rf h + Bf + Pf * c)
  z = cell_activation(Wz x + Rz h + Bz)
  c = f * c + i * z
  o = recurrent_activation(Wo x + Ro h + Bo + Po * c)
  h = o * activation(c)
  ```

  A bidirectional layer has the forward half of each state first, and then the backward half. Its
  output has both halves in the order of `x`.

  Unlike Core ML, this rejects states and weights whose sizes do not fit together, and takes the names
  of activations only in lower case.
inputs:
  direction: {values: {add: [bidirectional]}}
  cell_activation:
    type: string[]
    const: true
    values: &activations [sigmoid, tanh, relu, linear, scaled_tanh, hard_sigmoid]
    default: tanh
    doc: The activation of the candidate.
  activation:
    type: string[]
    const: true
    values: *activations
    default: tanh
    doc: The activation of the cell state, on its way to the hidden state.
  clip:
    type: T[]
    const: true
    optional: true
    doc: A bound on the magnitude of each new cell state. By default there is none.
let:
  directions: if direction.value == "bidirectional" { 2 } else { 1 }
  candidate: cell_activation.value
  squash: activation.value
constraints:
  - check: directions == 1 || weight_ih_back.is_some() && weight_hh_back.is_some()
    message: a bidirectional layer needs weight_ih_back and weight_hh_back
  - check: "[peephole, peephole_back].all(|weights| weights.is_none_or(|p| p.size == 3 * hidden))"
    message: a peephole must have {3 * hidden} weights
  - check: clip.is_none_or(|bound| bound.value >= 0)
    message: clip must not be negative
outputs:
  final_c:
    type: T[batch, width]
    doc: The cell state after the last step.
kernel:
  formula:
    W[d < directions, row < rows, f < features]: if d == 0 { weight_ih[row, f] } else { weight_ih_back.map_or(0, |w| w[row, f]) }
    R[d < directions, row < rows, j < hidden]: if d == 0 { weight_hh[row, j] } else { weight_hh_back.map_or(0, |w| w[row, j]) }
    B[d < directions, row < rows]: if d == 0 { bias.map_or(0, |b| b[row]) } else { bias_back.map_or(0, |b| b[row]) }
    P[d < directions, row < 3 * hidden]: if d == 0 { peephole.map_or(0, |p| p[row]) } else { peephole_back.map_or(0, |p| p[row]) }
    gate[s < steps, d < directions, b < batch, g < 4, j < hidden]: |
      let row = g * hidden + j;
      let sum = (0..features).map(|f| W[d, row, f] * read[s, d, b, f]).sum()
        + (0..hidden).map(|i| R[d, row, i] * H[s, d, b, i]).sum() + B[d, row];
      if g == 3 { gate_activation(candidate, sum) } else {
        gate_activation(gating, sum + P[d, row] * C[s + (g == 2) as int, d, b, j])
      }
    C[s < steps + 1, d < directions, b < batch, j < hidden]: |
      if s == 0 { initial_c[b, d * hidden + j] } else {
        let c = gate[s - 1, d, b, 1, j] * C[s - 1, d, b, j] + gate[s - 1, d, b, 0, j] * gate[s - 1, d, b, 3, j];
        clip.map_or(c, |bound| clamp(c, -bound[], bound[]))
      }
    H[s < steps + 1, d < directions, b < batch, j < hidden]: |
      if s == 0 { initial_h[b, d * hidden + j] } else { gate[s - 1, d, b, 2, j] * gate_activation(squash, C[s, d, b, j]) }
    final_c[b, j]: C[steps, j / hidden, b, j % hidden]
examples:
  - doc: Every gate is a half, and the candidate is `x`.
    given:
      x: {type: "f32[2,1,1]", data: [8, 16]}
      initial_h: [[0.0, 0.0]]
      initial_c: [[0.0, 0.0]]
      weight_ih: &candidate [[0.0], [0.0], [0.0], [1.0]]
      weight_hh: &zeros [[0.0], [0.0], [0.0], [0.0]]
      weight_ih_back: *candidate
      weight_hh_back: *zeros
      direction: bidirectional
      output_sequence: true
      cell_activation: linear
      activation: linear
      clip: 9.0
    expect:
      - {type: "f32[2,1,2]", data: [2, 4, 4.5, 4]}
      - {type: "f32[1,2]", data: [4.5, 4]}
      - {type: "f32[1,2]", data: [9, 8]}
  - given: {x: "f32[t,b,1]", initial_h: "f32[b,1]", initial_c: "f32[b,1]", weight_ih: *candidate, weight_hh: *zeros}
    expect: ["f32[1,b,1]", "f32[b,1]", "f32[b,1]"]
  - given:
      x: f32[5,1,1]
      initial_h: f32[1,2]
      initial_c: f32[1,2]
      weight_ih: *candidate
      weight_hh: *zeros
      direction: bidirectional
    error: needs weight_ih_back
