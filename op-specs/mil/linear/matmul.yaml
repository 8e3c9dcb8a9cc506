op: matmul
since: 15
summary: Multiply matrices, or stacks of them.
doc:
  - >-
    The last two axes hold the matrices, and the others are broadcast together. A vector acts as a row
    on the left and as a column on the right, and that axis is left out of the result. This is how
    Core ML documents the op. coremltools fails on a vector on the right, and with one on the left it
    drops the first axis of the result, whichever that is.
  - since: 17
    text: >-
      Core ML also lets a constant `x` differ in element type from `y`, and the result then has the type
      of `y`. This op rejects that, unless `y` is known too, when the result has the type of `x`.
types:
  T: [f16, f32, i32]
inputs:
  x:
    type: T[.., ?]
    doc: The left matrices.
  y:
    type: T[.., ?]
    doc: The right matrices.
  transpose_x:
    type: bool[]
    const: true
    default: false
    doc: Whether to swap the last two axes of `x` first.
  transpose_y:
    type: bool[]
    const: true
    default: false
    doc: Whether to swap the last two axes of `y` first.
let:
  flip_x: transpose_x.value
  flip_y: transpose_y.value
  left: if flip_x { x.shape[-2..].rev() } else { x.shape[-2..] }
  right: if flip_y { y.shape[-2..].rev() } else { y.shape[-2..] }
  k: left[-1]
  # A vector has no rows, or no columns, so these hold one size or none.
  rows: left[..-1]
  columns: right[1..]
  batch: broadcast(x.shape[..-2], y.shape[..-2])
constraints:
  - check: (!flip_x || x.rank >= 2) && (!flip_y || y.rank >= 2)
    message: a vector cannot be transposed
  - check: k == right[0]
    message: x has {k} columns, but y has {right[0]} rows
outputs:
  z:
    type: T[..batch, ..rows, ..columns]
    doc: The products.
cost: "[..batch, ..rows, ..columns, k].product()"
kernel:
  body:
    common: if x.dtype == y.dtype { x.dtype } else { f64 }
    a: if flip_x { onnx.Transpose(x, perm = last_two_swapped(x.rank)) } else { x }
    b: if flip_y { onnx.Transpose(y, perm = last_two_swapped(y.rank)) } else { y }
    z: onnx.Cast(onnx.MatMul(onnx.Cast(a, to = common), onnx.Cast(b, to = common)), to = T)
versions:
  17:
    note: A constant `y` may have another element type than `x`.
    types:
      U: [f16, f32, i32]
    inputs:
      y: {type: "U[.., ?]"}
    constraints:
      - check: T == U || is_static(y)
        message: x is {T}, so y must be {T} too or else a constant, got {U}
examples:
  - given: {x: "f16[n,12,t,64]", y: "f16[n,1,s,64]", transpose_y: true}
    expect: ["f16[n,12,t,s]"]
  - given:
      x: {type: "i32[2,2]", data: [1, 2, 3, 4]}
      y: {type: "i32[2,1]", data: [10, 1]}
      transpose_x: true
    expect: [{type: "i32[2,1]", data: [13, 24]}]
  - given: {x: [1.0, 2.0], y: {type: "f32[3,2,1]", data: [1, 0, 0, 1, 5, 5]}}
    expect: [{type: "f32[3,1]", data: [1, 2, 15]}]
  - given: {x: [1.0, 2.0], y: [3.0, 4.0]}
    expect: [{type: "f32[]", data: [11]}]
  - given: {x: "f32[2,3]", y: "f32[2,3]"}
    error: x has 3 columns, but y has 2 rows
  - given: {x: "f32[3]", y: "f32[3,2]", transpose_x: true}
    error: a vector cannot be transposed
  - given: {x: "f32[n,2]", y: {type: "f16[2,1]", data: [1, 2]}}
    expect: ["f32[n,1]"]
  - given: {x: "f32[n,2]", y: "f16[2,1]"}
    error: or else a constant
