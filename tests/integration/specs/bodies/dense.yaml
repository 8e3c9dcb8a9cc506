op: dense
summary: A matrix product, with an optional bias and activation.
types: {T: floats}
inputs:
  x: T[*]
  weight: T[k, n]
  bias: {type: "T[n]", optional: true}
attrs:
  activation: {type: enum, values: [none, relu], default: none}
outputs:
  y: T[*]
infer: body
kernel:
  body:
    product: onnx.MatMul(x, weight)
    sum: if let Some(b) = bias { onnx.Add(product, b) } else { product }
    y: match activation { "relu" => onnx.Relu(sum), "none" => sum }
examples:
  - given: {x: "f32[batch,seq,4]", weight: "f32[4,8]"}
    expect: ["f32[batch,seq,8]"]
  - given:
      x: {type: "f32[1,1]", data: [2]}
      weight: {type: "f32[1,2]", data: [3, -3]}
      bias: {type: "f32[2]", data: [1, 1]}
      activation: relu
    expect: [{type: "f32[1,2]", data: [7, 0]}]
