op: scale_shift
summary: Multiply by a constant and add a bias.
types:
  T: floats
inputs:
  x: T[*]
  bias: T[*]
attrs:
  scale: {type: float, default: 1.0}
outputs:
  y: T[..broadcast(x.shape, bias.shape)]
kernel:
  map: x * scale + bias
examples:
  - given: {x: [1.0, 2.0], bias: 0.5, scale: 3}
    expect: [{type: "f32[2]", data: [3.5, 6.5]}]
  - given: {x: "f16[n,1]", bias: "f16[8]"}
    expect: ["f16[n,8]"]
