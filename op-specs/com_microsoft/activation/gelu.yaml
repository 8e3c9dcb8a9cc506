op: Gelu
summary: Multiply each element by the chance that a standard normal variable is below it.
types:
  T: floats
inputs:
  X: {type: "T[..dims]", doc: The input.}
outputs:
  Y: {type: "T[..dims]", doc: The result.}
kernel:
  body:
    Y: onnx.Mul(onnx.Mul(X, 0.5), onnx.Add(onnx.Erf(onnx.Mul(X, sqrt(0.5))), 1.0))
examples:
  - given: {X: [-1, 0, 2]}
    expect: [[-0.158655, 0, 1.9545]]
---
op: BiasGelu
summary: Add a bias along the last axis, and apply Gelu.
types:
  T: floats
inputs:
  A: {type: "T[..rows, n]", doc: The input.}
  B: {type: "T[n]", doc: The bias.}
outputs:
  C: {type: "T[..rows, n]", doc: The result.}
kernel:
  body:
    C: com_microsoft.Gelu(onnx.Add(A, B))
examples:
  - given: {A: [-2, 1], B: [1, 1]}
    expect: [[-0.158655, 1.9545]]
  - given: {A: "f16[b,s,48]", B: "f16[48]"}
    expect: ["f16[b,s,48]"]
---
op: FastGelu
summary: Add an optional bias, and apply the approximation of Gelu by `tanh`.
types:
  T: floats
inputs:
  X: {type: "T[..rows, n]", doc: The input.}
  bias: {type: "T[n]", optional: true, doc: What to add first.}
outputs:
  Y: {type: "T[..rows, n]", doc: The result.}
kernel:
  body:
    x: if let Some(b) = bias { onnx.Add(X, b) } else { X }
    cubic: onnx.Mul(x, onnx.Add(onnx.Mul(onnx.Mul(x, x), 0.035677408136300125), 0.7978845608028654))
    Y: onnx.Mul(onnx.Mul(x, 0.5), onnx.Add(onnx.Tanh(cubic), 1.0))
examples:
  - given: {X: [-2, 1], bias: [1, 1]}
    expect: [[-0.158808, 1.954598]]
---
op: QuickGelu
summary: Compute `x * sigmoid(alpha * x)`.
types:
  T: floats
inputs:
  X: {type: "T[..dims]", doc: The input.}
attrs:
  alpha: {type: float, default: 1.702, doc: "The default comes close to Gelu, and 1 gives SiLU."}
outputs:
  Y: {type: "T[..dims]", doc: The result.}
kernel:
  body:
    Y: onnx.Mul(X, onnx.Sigmoid(onnx.Mul(X, alpha)))
examples:
  - given: {X: [0, 1], alpha: 1.0}
    expect: [[0, 0.731059]]
