op: FusedMatMul
template: permuted_product
summary: Multiply stacks of matrices whose axes may be reordered first, and scale the result.
doc: If `B` is a vector, onnxruntime reshapes `A` where `transA` says to transpose it.
attrs:
  transBatchA:
    type: bool
    default: false
    doc: "Whether the first axis of `A` moves to before the last, ahead of any swap."
  transBatchB: {type: bool, default: false, doc: The same for `B`.}
let:
  left_axes: matrix_axes(A.rank, transBatchA, transA)
  right_axes: matrix_axes(B.rank, transBatchB, transB)
constraints:
  - check: "!(transBatchA || transBatchB) || A.rank == B.rank && A.rank >= 3"
    message: with transBatchA or transBatchB, both sides must have the same rank, of at least 3
examples:
  - given: {A: {type: "f32[1,2]", data: [1, 2]}, B: {type: "f32[1,2]", data: [3, 4]}, transB: true, alpha: 0.5}
    expect: [{type: "f32[1,1]", data: [5.5]}]
  - given: {A: "f32[s,b,8]", B: "f32[b,t,8]", transBatchA: true, transB: true}
    expect: ["f32[b,s,t]"]
  - given: {A: "f32[2,3]", B: "f32[3,4]", transA: true}
    error: cannot multiply [3, 2] by [3, 4]
---
op: TransposeMatMul
template: permuted_product
summary: The older name of FusedMatMul, which cannot move the first axis.
let:
  left_axes: matrix_axes(A.rank, false, transA)
  right_axes: matrix_axes(B.rank, false, transB)
examples:
  - given: {A: "f32[b,8,s]", B: "f32[8,4]", transA: true}
    expect: ["f32[b,s,4]"]
---
op: FusedGemm
template: transposable
summary: Compute `alpha * A * B + beta * C`, and apply an activation.
types:
  T: [f16, f32, f64, i32, i64, u32, u64]
inputs:
  A: {type: "T[?, ?]", doc: The left matrix.}
  B: {type: "T[?, ?]", doc: The right matrix.}
  C: {type: "T[*]", optional: true, doc: "A bias, which is broadcast to the result."}
attrs:
  beta: {type: float, default: 1.0, doc: The factor of the bias.}
  activation:
    type: enum
    values:
      [Relu, LeakyRelu, ThresholdedRelu, Elu, Selu, Sigmoid, HardSigmoid, Tanh, ScaledTanh, Softsign, Softplus,
       ParametricSoftplus]
    optional: true
    doc: >
      The ONNX op to apply. `ScaledTanh` and `ParametricSoftplus` are `alpha * f(beta * x)`, where `f` is Tanh
      or Softplus.
  activation_alpha: {type: float, optional: true, doc: The activation's `alpha`.}
  activation_beta: {type: float, optional: true, doc: The activation's `beta`.}
  activation_gamma: {type: float, optional: true, doc: The activation's `gamma`.}
outputs:
  Y: {type: "T[?, ?]", doc: The result.}
infer: body
kernel:
  body:
    x: onnx.Gemm(A, B, C, alpha = alpha, beta = beta, transA = transA, transB = transB)
    Y: |
      if let Some(kind) = activation {
        match kind {
          "Relu" => onnx.Relu(x),
          "LeakyRelu" => onnx.LeakyRelu(x, alpha = activation_alpha),
          "ThresholdedRelu" => onnx.ThresholdedRelu(x, alpha = activation_alpha),
          "Elu" => onnx.Elu(x, alpha = activation_alpha),
          "Selu" => onnx.Selu(x, alpha = activation_alpha, gamma = activation_gamma),
          "Sigmoid" => onnx.Sigmoid(x),
          "HardSigmoid" => onnx.HardSigmoid(x, alpha = activation_alpha, beta = activation_beta),
          "Tanh" => onnx.Tanh(x),
          "ScaledTanh" => onnx.Mul(onnx.Tanh(onnx.Mul(x, activation_beta.unwrap_or(1.0))),
            activation_alpha.unwrap_or(1.0)),
          "Softsign" => onnx.Softsign(x),
          "Softplus" => onnx.Softplus(x),
          _ => onnx.Mul(onnx.Softplus(onnx.Mul(x, activation_beta.unwrap_or(1.0))), activation_alpha.unwrap_or(1.0)),
        }
      } else { x }
examples:
  - given: {A: {type: "f32[2,1]", data: [1, -1]}, B: {type: "f32[1,1]", data: [3]}, C: [1], activation: Relu}
    expect: [{type: "f32[2,1]", data: [4, 0]}]
  - given: {A: "f32[n,8]", B: "f32[4,8]", transB: true, activation: Tanh}
    expect: ["f32[n,4]"]
