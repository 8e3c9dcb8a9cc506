functions:
  matrix_axes:
    doc: The order of axes after the first has moved to before the last, and the last two are swapped, as asked.
    params: {rank: int, moved: bool, swapped: bool}
    body: >
      {
        let axes = if moved && rank > 2 { [..(1..rank - 1), 0, rank - 1] } else { 0..rank };
        if swapped { [..axes[..-2], ..axes[-2..].rev()] } else { axes }
      }

templates:
  # The op defines `left_axes` and `right_axes`, the order in which it reads the axes of each side.
  permuted_product:
    template: transposable
    types:
      T: floats
    inputs:
      A: {type: "T[.., ?]", doc: "The left matrices, or one row."}
      B: {type: "T[.., ?]", doc: "The right matrices, or one column."}
    let:
      left: A.shape.pick(left_axes)
      right: B.shape.pick(right_axes)
    constraints:
      - check: left[-1] == matmul_depth(right)
        message: cannot multiply {left} by {right}
    outputs:
      Y: {type: "T[..matmul_shape(left, right)]", doc: The products.}
    kernel:
      body:
        a: if left_axes == (0..A.rank) { A } else { onnx.Transpose(A, perm = left_axes) }
        b: if right_axes == (0..B.rank) { B } else { onnx.Transpose(B, perm = right_axes) }
        product: onnx.MatMul(a, b)
        Y: if alpha == 1.0 { product } else { onnx.Mul(product, alpha) }
