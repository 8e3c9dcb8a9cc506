op: halve_and_flip
summary: Halve a matrix and swap its axes.
types:
  T: floats
inputs:
  x: T[m, n]
outputs:
  y: T[n, m]
kernel:
  body:
    halved: onnx.Mul(x, 0.5)
    y: tfl.transpose(halved, [1, 0])
lower:
  onnx:
    y: onnx.Einsum([onnx.Mul(x, 0.5)], equation = "ij->ji")
examples:
  - given: {x: {type: "f32[1,2]", data: [2, 4]}}
    expect: [{type: "f32[2,1]", data: [1, 2]}]
