op: CausalConvWithState
since: 27
summary: Convolve each channel with its own past, and keep that past for the next call.
doc: Passing `present_state` on as `past_state` gives the same result as one call on the joined inputs.
types:
  T: [f16, bf16, f32]
inputs:
  input:
    type: T[n, c, length]
    doc: The new samples.
  weight:
    type: T[c, 1, taps]
    doc: A filter for each channel, whose last tap meets the current sample.
  bias:
    type: T[c]
    optional: true
    doc: What to add to each channel.
  past_state:
    type: T[n, c, past]
    optional: true
    doc: The samples just before `input`, zeros by default.
attrs:
  activation:
    type: enum
    values: [none, silu, swish]
    default: none
    doc: Both `silu` and `swish` multiply the result by its sigmoid.
  dilation:
    type: int
    default: 1
    since: 29
    doc: The distance between the taps.
let:
  history: window_span(taps, dilation) - 1
constraints:
  - check: taps >= 1 && dilation >= 1
    message: the filter's length {taps} and the dilation {dilation} must be positive
  - check: past.is_none_or(|past| past == history)
    message: past_state must hold {history} samples, got {past}
outputs:
  output:
    type: T[n, c, length]
    doc: The filtered samples.
  present_state:
    type: T[n, c, history]
    doc: The latest samples, as many as the filter reaches back.
cost: input.size * taps
kernel:
  formula:
    joined[i < n, q < c, t < history + length]: input.get(i, q, t - history).unwrap_or(past_state.map_or(0, |state| state[i, q, t]))
    output[i, q, t]: |
      let total = (0..taps).map(|k| joined[i, q, t + k * dilation] * weight[q, 0, k]).sum() + bias.map_or(0, |bias| bias[q]);
      if activation == "none" { total } else { total * sigmoid(total) }
    present_state[i, q, t]: joined[i, q, length + t]
examples:
  - given: {input: "f16[b,64,t]", weight: "f16[64,1,4]", dilation: 2}
    expect: ["f16[b,64,t]", "f16[b,64,6]"]
  - given:
      input: {type: "f32[1,1,1]", data: [3]}
      weight: {type: "f32[1,1,3]", data: [100, 10, 1]}
      past_state: {type: "f32[1,1,2]", data: [1, 2]}
    expect: [{type: "f32[1,1,1]", data: [123]}, {type: "f32[1,1,2]", data: [2, 3]}]
  - given: {input: "f32[1,2,5]", weight: "f32[2,1,4]", past_state: "f32[1,2,4]"}
    error: must hold 3 samples
