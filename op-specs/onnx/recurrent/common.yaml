functions:
  is_activation:
    doc: Whether a recurrent layer knows a function of this name.
    params: {name: string}
    body: >
      [
        "Relu", "Tanh", "Sigmoid", "Affine", "LeakyRelu", "ThresholdedRelu", "ScaledTanh",
        "HardSigmoid", "Elu", "Softsign", "Softplus",
        "relu", "tanh", "sigmoid", "affine", "leakyrelu", "thresholdedrelu", "scaledtanh",
        "hardsigmoid", "elu", "softsign", "softplus",
      ].contains(name)

  activate:
    doc: >
      The activation with this number in a layer's list, of `x` clipped to a bound unless that is 0.
      Each activation takes the next of `alphas` and of `betas`, if it has that parameter.
    params: {x: float, number: int, bound: float, names: strings, alphas: floats, betas: floats}
    formula: |
      let x = if bound > 0 { clamp(x, -bound, bound) } else { x };
      let earlier = (0..number).map(|k| activation_parameters(names[k % names.len()]).len());
      let (a, b) = (earlier.filter(|count| count >= 1).len(), earlier.filter(|count| count >= 2).len());
      let name = names[number % names.len()];
      let defaults = [..activation_parameters(name), 0, 0];
      let alpha = if a < alphas.len() { alphas[a] } else { defaults[0] };
      let beta = if b < betas.len() { betas[b] } else { defaults[1] };
      match name {
        "Sigmoid" | "sigmoid" => sigmoid(x),
        "Tanh" | "tanh" => tanh(x),
        "Relu" | "relu" => max(x, 0),
        "Affine" | "affine" => alpha * x + beta,
        "LeakyRelu" | "leakyrelu" => if x < 0 { alpha * x } else { x },
        "ThresholdedRelu" | "thresholdedrelu" => if x < alpha { 0 } else { x },
        "ScaledTanh" | "scaledtanh" => alpha * tanh(beta * x),
        "HardSigmoid" | "hardsigmoid" => clamp(alpha * x + beta, 0, 1),
        "Elu" | "elu" => if x < 0 { alpha * expm1(x) } else { x },
        "Softsign" | "softsign" => x / (1 + abs(x)),
        _ => softplus(x),
      }

  activation_parameters:
    doc: The defaults of the parameters that an activation has.
    params: {name: string}
    body: >
      match name {
        "Affine" | "affine" => [1.0, 0.0],
        "LeakyRelu" | "leakyrelu" => [0.01],
        "ScaledTanh" | "scaledtanh" => [1.0, 1.0],
        "HardSigmoid" | "hardsigmoid" => [0.2, 0.5],
        "ThresholdedRelu" | "thresholdedrelu" | "Elu" | "elu" => [1.0],
        _ => [],
      }

templates:
  # A layer whose cell has `gates` blocks of weights and `functions` activations.
  recurrent:
    params: [gates, functions]
    template: floats_with_late_bf16
    since: 7
    types:
      T1: [i32]
    inputs:
      X:
        type: T[outer, inner, features]
        doc: The sequences, as `[steps, batch, features]`.
      W:
        type: T[directions, rows, features]
        doc: The weights of the input, gate after gate.
      R:
        type: T[directions, rows, hidden]
        doc: The weights of the hidden state, gate after gate.
      B:
        type: T[directions, biases]
        optional: true
        doc: The biases that go with `W`, then those that go with `R`. They are zeros by default.
      sequence_lens:
        type: T1[lengths]
        optional: true
        doc: The length of each sequence. `Y` is zero past it, and so is the last state of an empty one.
      initial_h:
        type: T[..start]
        optional: true
        doc: The first hidden state, as `[directions, batch, hidden]`. It is zeros by default.
    attrs:
      hidden_size:
        type: int
        optional: true
        doc: The size of the hidden state, stated again.
      direction:
        type: enum
        values: [forward, reverse, bidirectional]
        default: forward
        doc: Which way the layer reads. With both, the forward one comes first in every tensor.
      activations:
        type: strings
        optional: true
        doc: >
          The cell's functions, for each direction in turn. They are `Relu`, `Tanh`, `Sigmoid`,
          `Affine`, `LeakyRelu`, `ThresholdedRelu`, `ScaledTanh`, `HardSigmoid`, `Elu`, `Softsign`
          or `Softplus`, spelled so or in lower case.
      activation_alpha:
        type: floats
        optional: true
        doc: The first parameter of each function that has one. The defaults are those of the ops.
      activation_beta:
        type: floats
        optional: true
        doc: The second parameter of each function that has one.
      clip:
        type: float
        optional: true
        doc: A bound on the magnitude of each gate, before its function applies.
      layout:
        type: bool
        default: false
        since: 14
        doc: Whether the batch is the first axis of `X`, `Y` and the states.
    let:
      steps: if layout { inner } else { outer }
      batch: if layout { outer } else { inner }
      state: if layout { [batch, directions, hidden] } else { [directions, batch, hidden] }
      functions: directions * $functions
      alphas: activation_alpha.unwrap_or([])
      betas: activation_beta.unwrap_or([])
      bound: clip.unwrap_or(0)
    constraints:
      - check: directions == if direction == "bidirectional" { 2 } else { 1 }
        message: the layer is {direction}, but the weights are for {directions} directions
      - check: hidden_size.is_none_or(|size| hidden == size)
        message: hidden_size is {hidden_size}, but R is for {hidden}
      - check: rows == $gates * hidden
        message: the weights must have $gates times {hidden} rows, got {rows}
      - check: biases.is_none_or(|count| count == 2 * rows)
        message: B must have {2 * rows} biases for each direction
      - check: lengths.is_none_or(|count| count == batch)
        message: sequence_lens must have {batch} lengths
      - check: sequence_lens.is_none_or(|lens| !is_static(lens) || lens.size > 64 || all_up_to(lens.values, steps))
        message: sequence_lens {sequence_lens.map(|lens| lens.values)} must be from 0 to {steps}
      - check: start.is_none_or(|dims| dims == state)
        message: initial_h must have shape {state}
      - id: activations
        check: activations.is_none_or(|names| names.len() == functions)
        message: activations must name {functions} functions
      - id: activation_names
        check: activations.is_none_or(|names| names.all(|name| is_activation(name)))
        message: no activation is named {activations.map(|names| names.filter(|name| !is_activation(name))[0])}
      - check: clip.is_none_or(|bound| bound > 0)
        message: clip must be positive, got {clip}
    outputs:
      Y:
        type: T[..if layout { [batch, steps, directions] } else { [steps, directions, batch] }, hidden]
        optional: true
        doc: The hidden state at each step.
      Y_h:
        type: T[..state]
        optional: true
        doc: The last hidden state.
    cost: steps * batch * directions * rows * (features + hidden)
    kernel:
      formula:
        # Steps `s` count in the order in which a direction `d` reads its sequence `b`. The op defines
        # `H[s, d, b, j]`, the hidden state before each step.
        length[b < batch]: sequence_lens.map_or(steps, |lens| below(lens[b], steps + 1, "sequence length"))
        time[s < steps, d < directions, b < batch]: |
          if direction != "forward" && d == directions - 1 { length[b] - 1 - s } else { s }
        fed[s < steps, d < directions, b < batch, row < rows]: |
          let at = if layout { [b, time[s, d, b]] } else { [time[s, d, b], b] };
          (0..features).map(|f| X.get(..at, f).unwrap_or(0) * W[d, row, f]).sum() + B.map_or(0, |bias| bias[d, row])
        recalled[s < steps, d < directions, b < batch, row < rows]: |
          (0..hidden).map(|j| H[s, d, b, j] * R[d, row, j]).sum() + B.map_or(0, |bias| bias[d, rows + row])
        initial[d < directions, b < batch, j < hidden]: initial_h.map_or(0, |h| if layout { h[b, d, j] } else { h[d, b, j] })
        Y[..p, j]: |
          let (t, (d, b)) = if layout { (p[1], (p[2], p[0])) } else { (p[0], (p[1], p[2])) };
          if t < length[b] { H[time[t, d, b] + 1, d, b, j] } else { 0 }
        Y_h[..p, j]: |
          let (d, b) = if layout { (p[1], p[0]) } else { (p[0], p[1]) };
          if length[b] > 0 { H[length[b], d, b, j] } else { 0 }
    tuned: rust
