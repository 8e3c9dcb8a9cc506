op: linear
since: 15
template: mixed_precision
summary: Apply a dense layer with constant weights to the last axis.
types:
  T: [f16, f32, i32]
inputs:
  x:
    type: T[..batch, k]
    doc: Vectors of features.
  weight:
    type: T[m, k]
    const: true
    doc: A row of weights for each output feature.
  bias:
    type: T[m]
    const: true
    optional: true
    doc: What to add to each output feature, 0 by default.
outputs:
  y:
    type: T[..batch, m]
    doc: The product of `x` and the transposed weights, plus the bias.
cost: x.size * m
kernel:
  body:
    common: if x.dtype == weight.dtype { x.dtype } else { f64 }
    product: onnx.MatMul(onnx.Cast(x, to = common), onnx.Cast(onnx.Transpose(weight), to = common))
    sum: if let Some(b) = bias { onnx.Add(product, onnx.Cast(b, to = common)) } else { product }
    y: onnx.Cast(sum, to = T)
versions:
  17:
    types:
      U: {add: [i32]}
    inputs:
      weight: {type: "U[m, k]"}
      bias: {type: "U[m]"}
examples:
  - given: {x: [1.0, 10.0], weight: {type: "f32[3,2]", data: [1, 2, 3, 4, 5, 6]}, bias: [0.5, 0.0, -5.0]}
    expect: [[21.5, 43.0, 60.0]]
  - given: {x: "f32[n,t,2]", weight: {type: "f16[1,2]", data: [1, 2]}}
    expect: ["f32[n,t,1]"]
  - given: {x: "f32[4,3]", weight: {type: "f32[1,2]", data: [1, 2]}}
    error: weight
