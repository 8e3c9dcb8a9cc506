op: window_sum
summary: Sum each run of neighbours.
types:
  T: reals
inputs:
  x: T[..batch, n]
attrs:
  window: int
let:
  count: steps(n, window)
constraints:
  - window >= 1
  - id: fits
    check: window <= n
    message: a window of {window} does not fit in {n}
outputs:
  y: T[..batch, count]
kernel: rust
examples:
  - given: {x: {type: "f32[3]", data: [1, 2, 4]}, window: 2}
    expect: [{type: "f32[2]", data: [3, 6]}]
  - given: {x: "f32[3]", window: 4}
    error: does not fit in 3
