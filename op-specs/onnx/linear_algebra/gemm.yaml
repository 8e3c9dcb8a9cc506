op: Gemm
since: 7
summary: Compute `alpha * A * B + beta * C`, where `A` and `B` may be transposed first.
types:
  T: [f16, f32, f64]
inputs:
  A:
    type: T[?, ?]
    doc: The left matrix.
  B:
    type: T[?, ?]
    doc: The right matrix.
  C:
    type: T[*]
    doc: A bias, which is broadcast to the shape of the result.
attrs:
  alpha:
    type: float
    default: 1.0
    doc: The factor of the product.
  beta:
    type: float
    default: 1.0
    doc: The factor of the bias. With 0, the bias is not read.
  transA:
    type: bool
    default: false
    doc: Whether to transpose `A`.
  transB:
    type: bool
    default: false
    doc: Whether to transpose `B`.
let:
  left: if transA { [..A.shape[..-2], ..A.shape[-2..].rev()] } else { A.shape }
  right: if transB { B.shape.rev() } else { B.shape }
  dims: left.with(-1, right[1])
constraints:
  - check: left[-1] == right[0]
    message: cannot multiply {left} by {right}
  - check: C.is_none_or(|C| stretches_to(C.shape, dims))
    message: C does not broadcast to {dims}
outputs:
  Y:
    type: T[..dims]
    doc: The result.
cost: dims.product() * right[0]
kernel:
  formula:
    Y[..i, j]: |
      let a_is_turned = transA && A.rank > 1;
      let products = (0..right[0]).map(|p| {
        let a = if a_is_turned { A[..i[..-1], p, i[-1]] } else { A[..i, p] };
        a * if transB { B[j, p] } else { B[p, j] }
      });
      let bias = C.map_or(0, |c| if beta == 0 { 0 } else { beta * c[..broadcast_from([..i, j], c.shape)] });
      let scaled = exactly(alpha * products.sum(), T);
      exactly(scaled + bias, T)
tuned: rust
versions:
  9: {types: {T: {add: [i32, i64, u32, u64]}}}
  11:
    note: The bias becomes optional.
    inputs:
      C: {optional: true}
  13: {types: {T: {add: [bf16]}}}
  29:
    note: "`A` may be a vector or a stack of matrices."
    inputs:
      A:
        type: T[.., ?]
        doc: The left matrices, or one row.
examples:
  - given:
      A: {type: "f32[1,2]", data: [1, 2]}
      B: {type: "f32[2,2]", data: [3, 4, 5, 6]}
      C: {type: "f32[2]", data: [100, 200]}
      transB: true
      alpha: 2.0
      beta: 0.5
    expect: [{type: "f32[1,2]", data: [72, 134]}]
  - given: {A: "f32[batch,64,seq]", B: "f32[64,10]", transA: true}
    expect: ["f32[batch,seq,10]"]
  - given: {A: "f32[2,3]", B: "f32[3,4]", transB: true}
    error: cannot multiply
  - given: {A: "f32[1,3]", B: "f32[3,4]", C: "f32[2,4]"}
    error: C does not broadcast
