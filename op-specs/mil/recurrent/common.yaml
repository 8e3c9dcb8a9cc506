functions:
  gate_activation:
    doc: The activation of this name. As in Core ML, `scaled_tanh` has both of its scales at 1.
    params: {name: string, x: float}
    formula: |
      match name {
        "sigmoid" => sigmoid(x),
        "tanh" | "scaled_tanh" => tanh(x),
        "relu" => max(x, 0),
        "hard_sigmoid" | "sigmoid_hard" => clamp(0.2 * x + 0.5, 0, 1),
        _ => x,
      }

# A layer lists these in the order of its inputs.
templates:
  recurrent_start:
    since: 15
    types:
      T: [f32]
    inputs:
      x:
        type: T[steps, batch, features]
        doc: The sequences, time first.
      initial_h:
        type: T[batch, width]
        doc: The hidden state before the first step.
    versions:
      17:
        note: Takes `f16`.
        types: {T: {add: [f16]}}

  lstm_start:
    template: recurrent_start
    inputs:
      initial_c:
        type: T[batch, width]
        doc: The cell state before the first step.

  recurrent_weights:
    params: [gates]
    inputs:
      weight_ih:
        type: T[rows, features]
        const: true
        doc: The weights for `x`.
      weight_hh:
        type: T[rows, hidden]
        const: true
        doc: The weights for the hidden state.
      bias:
        type: T[rows]
        const: true
        optional: true
        doc: The bias, zero by default.
    constraints:
      - check: rows == $gates * hidden
        message: the weights must have {$gates * hidden} rows for {hidden} hidden units, got {rows}

  lstm_weights:
    template: recurrent_weights
    with: {gates: 4}
    inputs:
      peephole:
        type: T[?]
        const: true
        optional: true
        doc: The weights with which the input, forget and output gates see the cell state, zero by default.
      weight_ih_back:
        type: T[rows, features]
        const: true
        optional: true
        doc: "`weight_ih` for the backward half of a bidirectional layer."
      weight_hh_back:
        type: T[rows, hidden]
        const: true
        optional: true
        doc: "`weight_hh` for that half."
      bias_back:
        type: T[rows]
        const: true
        optional: true
        doc: "`bias` for that half."
      peephole_back:
        type: T[?]
        const: true
        optional: true
        doc: "`peephole` for that half."

  # The layer defines `H[s, d, b, j]`, the hidden state of direction `d` before its step `s`.
  recurrent_steps:
    inputs:
      direction:
        type: string[]
        const: true
        values: [forward, reverse]
        default: forward
        doc: The order in which the steps are read. With `reverse`, the output is in that order too.
      output_sequence:
        type: bool[]
        const: true
        default: false
        doc: Whether to give the hidden state after every step, and not only after the last.
    let:
      directions: "1"
      is_reverse: direction.value == "reverse"
      every_step: output_sequence.value
    constraints:
      - check: width == directions * hidden
        message: the initial state must have {directions * hidden} columns, got {width}
    outputs:
      y:
        type: T[if every_step { steps } else { 1 }, batch, width]
        doc: The hidden state after each step, or after the last.
      final_h:
        type: T[batch, width]
        doc: The hidden state after the last step.
    cost: steps * batch * directions * rows * (features + hidden)
    kernel:
      formula:
        read[s < steps, d < directions, b < batch, f < features]: |
          x[if is_reverse || d == 1 { steps - 1 - s } else { s }, b, f]
        y[t, b, j]: |
          let d = j / hidden;
          H[if !every_step { steps } else if d == 1 { steps - t } else { t + 1 }, d, b, j % hidden]
        final_h[b, j]: H[steps, j / hidden, b, j % hidden]

  with_recurrent_activation:
    inputs:
      recurrent_activation:
        type: string[]
        const: true
        values: [sigmoid, tanh, relu, linear, scaled_tanh, hard_sigmoid]
        default: sigmoid
        doc: The activation of the gates.
    let:
      gating: recurrent_activation.value
