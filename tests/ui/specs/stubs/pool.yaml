op: pool
summary: Reduce each run of elements to one.
types:
  T: [f32]
inputs:
  x: T[n]
  weights: {type: "T[?]", optional: true}
attrs:
  window: int
  mode: {type: enum, values: [max, mean], default: max}
constraints:
  - check: n % window == 0
    message: "{n} is no multiple of {window}"
outputs:
  y: T[n / window]
kernel: rust
versions:
  2: {infer: rust}
examples:
  - given: {x: "f32[6]", window: 4}
    error: 6 is no multiple of 4
