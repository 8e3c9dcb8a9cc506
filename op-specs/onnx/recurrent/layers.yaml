op: RNN
template: recurrent
with: {gates: 1, functions: 1}
summary: Run a plain recurrent layer over sequences.
doc: Each step sets the hidden state `h` to `f(x W' + h R' + biases)`.
attrs:
  activations:
    optional: null
    default: [Tanh, Tanh]
let:
  names: activations
constraints:
  - id: activations
    check: activations.len() >= functions && activations.len() <= 2
    message: activations must name a function for each direction
  - id: activation_names
    check: activations.all(|name| is_activation(name))
    message: no activation is named {activations.filter(|name| !is_activation(name))[0]}
kernel:
  formula:
    H[s < steps + 1, d < directions, b < batch, j < hidden]: |
      if s == 0 { initial[d, b, j] } else {
        activate(fed[s - 1, d, b, j] + recalled[s - 1, d, b, j], d, bound, names, alphas, betas)
      }
examples:
  - given: {X: "f32[b,t,8]", W: "f32[1,16,8]", R: "f32[1,16,16]", layout: true}
    outputs: 2
    expect: ["f32[b,t,1,16]", "f32[b,1,16]"]
  - doc: Running sums from the end of each sequence, the second of which has one step.
    given:
      X: {type: "f32[2,2,1]", data: [1, 10, 2, 20]}
      W: {type: "f32[1,1,1]", data: [1]}
      R: {type: "f32[1,1,1]", data: [1]}
      sequence_lens: {type: "i32[2]", data: [2, 1]}
      direction: reverse
      activations: [Relu]
    outputs: 2
    expect: [{type: "f32[2,1,2,1]", data: [3, 10, 2, 0]}, {type: "f32[1,2,1]", data: [3, 10]}]
  - given: {X: "f32[1,1,8]", W: "f32[1,4,8]", R: "f32[1,4,4]", sequence_lens: {type: "i32[1]", data: [2]}}
    error: sequence_lens [2] must be from 0 to 1
  - given: {X: "f32[5,1,8]", W: "f32[1,4,8]", R: "f32[1,4,4]", activations: [Gelu]}
    error: no activation is named Gelu
  - given: {X: "f32[5,1,8]", W: "f32[2,4,8]", R: "f32[2,4,4]", direction: bidirectional, activations: [Relu]}
    error: must name a function for each direction
  - given: {X: "f32[5,1,8]", W: "f32[1,16,8]", R: "f32[1,16,16]", direction: bidirectional}
    error: the weights are for 1 directions
---
op: GRU
template: recurrent
with: {gates: 3, functions: 2}
summary: Run a layer of gated recurrent units over sequences.
doc: >
  The gates are update `z`, reset and candidate `c`, in that order, and each step sets the hidden
  state `h` to `(1 - z) * c + z * h`. The first function, Sigmoid by default, serves update and
  reset. The second, Tanh by default, serves the candidate, which sees `h` times the reset gate.
attrs:
  linear_before_reset:
    type: bool
    default: false
    doc: Whether the reset gate applies after the candidate's part of `R` and its bias, or else before.
let:
  names: activations.unwrap_or(["Sigmoid", "Tanh"])
kernel:
  formula:
    # The update gate, and then the reset gate.
    gate[s < steps, d < directions, b < batch, row < 2 * hidden]: |
      activate(fed[s, d, b, row] + recalled[s, d, b, row], 2 * d, bound, names, alphas, betas)
    candidate[s < steps, d < directions, b < batch, j < hidden]: |
      let row = 2 * hidden + j;
      let reset = if linear_before_reset { gate[s, d, b, hidden + j] * recalled[s, d, b, row] } else {
        (0..hidden).map(|k| gate[s, d, b, hidden + k] * H[s, d, b, k] * R[d, row, k]).sum()
          + B.map_or(0, |bias| bias[d, rows + row])
      };
      activate(fed[s, d, b, row] + reset, 2 * d + 1, bound, names, alphas, betas)
    H[s < steps + 1, d < directions, b < batch, j < hidden]: |
      if s == 0 { initial[d, b, j] } else {
        let z = gate[s - 1, d, b, j];
        (1 - z) * candidate[s - 1, d, b, j] + z * H[s - 1, d, b, j]
      }
examples:
  - given: {X: "f32[t,b,8]", W: "f32[2,48,8]", R: "f32[2,48,16]", direction: bidirectional}
    outputs: 2
    expect: ["f32[t,2,b,16]", "f32[2,b,16]"]
  - doc: Both gates are a half, so the candidate is 1 + 2, and the state moves halfway to it.
    given:
      X: {type: "f32[1,1,1]", data: [1]}
      W: {type: "f32[1,3,1]", data: [0, 0, 1]}
      R: {type: "f32[1,3,1]", data: [0, 0, 1]}
      initial_h: {type: "f32[1,1,1]", data: [4]}
      activations: [Sigmoid, Relu]
    outputs: 1
    expect: [{type: "f32[1,1,1,1]", data: [3.5]}]
  - given: {X: "f32[5,1,8]", W: "f32[1,64,8]", R: "f32[1,64,16]"}
    error: must have 3 times 16 rows
  - given: {X: "f32[5,1,8]", W: "f32[1,12,8]", R: "f32[1,12,4]", activations: [Sigmoid, Tanh, Tanh]}
    error: must name 2 functions
---
op: LSTM
template: recurrent
with: {gates: 4, functions: 3}
summary: Run a layer of long short-term memory over sequences.
doc: >
  The gates are input `i`, output `o`, forget `f` and candidate `g`, in that order. Each step sets the
  cell `c` to `f * c + i * g`, and the hidden state to `o` times a function of `c`. The three functions
  serve the first three gates, the candidate and the cell, and by default are Sigmoid, Tanh and Tanh.
inputs:
  initial_c:
    type: T[..cell_start]
    optional: true
    doc: The first cell state, in the shape of the hidden one. It is zeros by default.
  P:
    type: T[directions, peepholes]
    optional: true
    doc: The weights with which the input, output and forget gates see the cell. They are zeros by default.
attrs:
  input_forget:
    type: bool
    default: false
    doc: Whether the forget gate is one less the input gate.
let:
  names: activations.unwrap_or(["Sigmoid", "Tanh", "Tanh"])
constraints:
  - check: cell_start.is_none_or(|dims| dims == state)
    message: initial_c must have shape {state}
  - check: peepholes.is_none_or(|count| count == 3 * hidden)
    message: P must have {3 * hidden} weights for each direction
outputs:
  Y_c:
    type: T[..state]
    optional: true
    doc: The last cell state.
kernel:
  formula:
    # The input, output and forget gates, and then the candidate. The output gate sees the new cell.
    gate[s < steps, d < directions, b < batch, g < 4, j < hidden]: |
      let row = g * hidden + j;
      let peeked = if g < 3 { P.map_or(0, |p| p[d, row] * C[s + (g == 1) as int, d, b, j]) } else { 0 };
      activate(fed[s, d, b, row] + recalled[s, d, b, row] + peeked, 3 * d + (g == 3) as int, bound, names, alphas, betas)
    C[s < steps + 1, d < directions, b < batch, j < hidden]: |
      if s == 0 { initial_c.map_or(0, |c| if layout { c[b, d, j] } else { c[d, b, j] }) } else {
        let admitted = gate[s - 1, d, b, 0, j];
        let kept = if input_forget { 1 - admitted } else { gate[s - 1, d, b, 2, j] };
        kept * C[s - 1, d, b, j] + admitted * gate[s - 1, d, b, 3, j]
      }
    H[s < steps + 1, d < directions, b < batch, j < hidden]: |
      if s == 0 { initial[d, b, j] } else {
        gate[s - 1, d, b, 1, j] * activate(C[s, d, b, j], 3 * d + 2, 0, names, alphas, betas)
      }
    Y_c[..p, j]: |
      let (d, b) = if layout { (p[1], p[0]) } else { (p[0], p[1]) };
      if length[b] > 0 { C[length[b], d, b, j] } else { 0 }
examples:
  - given: {X: "f32[t,b,8]", W: "f32[1,64,8]", R: "f32[1,64,16]"}
    outputs: 3
    expect: ["f32[t,1,b,16]", "f32[1,b,16]", "f32[1,b,16]"]
  - doc: Every gate is a half.
    given:
      X: {type: "f32[2,1,1]", data: [8, 2]}
      W: {type: "f32[1,4,1]", data: [0, 0, 0, 1]}
      R: {type: "f32[1,4,1]", data: [0, 0, 0, 1]}
      activations: [Sigmoid, Relu, Relu]
    outputs: 3
    expect:
      - {type: "f32[2,1,1,1]", data: [2, 2]}
      - {type: "f32[1,1,1]", data: [2]}
      - {type: "f32[1,1,1]", data: [4]}
  - given: {X: "f32[5,2,8]", W: "f32[1,64,8]", R: "f32[1,64,16]", initial_c: "f32[1,1,16]"}
    error: initial_c must have shape
  - given: {X: "f32[5,2,8]", W: "f32[1,16,8]", R: "f32[1,16,4]", activations: [sigmoid, Tahn, Tanh]}
    error: no activation is named Tahn
