op: window_sum
summary: Sum a window around each element of the last axis, with zeros beyond its ends.
types:
  T: floats
inputs:
  x: T[..rows, n]
attrs:
  window: int
let:
  before: (window - 1) / 2
constraints:
  - check: window >= 1 && window <= n
    message: a window of {window} does not fit in {n} elements
outputs:
  y: T[..rows, n]
cost: x.size * window
kernel:
  formula:
    y[..row, i]: (0..window).map(|k| x.get(..row, i + k - before).unwrap_or(0)).sum()
examples:
  - given: {x: [1.0, 2.0, 3.0, 4.0], window: 3}
    expect: [[3.0, 6.0, 9.0, 7.0]]
