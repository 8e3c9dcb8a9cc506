op: moving_average
summary: Average each run of neighbours along the last axis.
inputs:
  x: f32[..batch, n]
attrs:
  window:
    type: int
    doc: How many neighbours are averaged.
constraints:
  - check: 1 <= window && window <= n
    message: window must be between 1 and {n}, got {window}
outputs:
  y: f32[..batch, n - window + 1]
kernel: rust
examples:
  - given: {x: [1.0, 3.0, 8.0], window: 2}
    expect: [{type: "f32[2]", data: [2, 5.5]}]
  - given: {x: "f32[b,t]", window: 5}
    expect: ["f32[b,t-4]"]
  - given: {x: "f32[3]", window: 4}
    error: between 1 and 3
