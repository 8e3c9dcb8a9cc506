op: Gate
summary: Scale each channel by a factor of its own.
types:
  T: floats
inputs:
  X: T[..batch, channels]
  factors: T[channels]
attrs:
  bias: {type: float, default: 0.0}
outputs:
  Y: T[..batch, channels]
kernel:
  map: X * factors + bias
examples:
  - given: {X: "f32[n,8]", factors: "f32[8]"}
    expect: ["f32[n,8]"]
