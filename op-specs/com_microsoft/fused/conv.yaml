op: FusedConv
template: convolution
summary: Convolve, add another tensor, and apply an activation.
types:
  T: [f16, f32, f64]
inputs:
  X: {type: "T[?, ?, ..]", doc: "A batch of signals or images, channels first."}
  W: {type: "T[m, ?, ..]", doc: A filter for each output channel.}
  B: {type: "T[m]", optional: true, doc: What to add to each output channel.}
  Z: {type: "T[*]", optional: true, doc: "What to add before the activation, in the shape of the result."}
attrs:
  activation:
    type: enum
    values: [Relu, LeakyRelu, Clip, Sigmoid, HardSigmoid, HardSwish, Tanh]
    optional: true
    doc: The ONNX op to apply.
  activation_params:
    type: floats
    optional: true
    doc: The `alpha` of LeakyRelu, the limits of Clip, or the `alpha` and `beta` of HardSigmoid.
let:
  params: activation_params.unwrap_or([])
  needed: activation.map_or(0, |kind| match kind { "LeakyRelu" => 1, "Clip" | "HardSigmoid" => 2, _ => 0 })
constraints:
  - check: params.len() >= needed
    message: the activation takes {needed} activation_params, got {params.len()}
outputs:
  Y: {type: "T[*]", doc: The result.}
kernel:
  body:
    response: >
      onnx.Conv(X, W, B, auto_pad = auto_pad, kernel_shape = kernel_shape, strides = strides, pads = pads,
                dilations = dilations, group = group)
    x: if let Some(z) = Z { onnx.Add(response, z) } else { response }
    Y: |
      if let Some(kind) = activation {
        match kind {
          "Relu" => onnx.Relu(x),
          "LeakyRelu" => onnx.LeakyRelu(x, alpha = params[0]),
          "Clip" => onnx.Clip(x, params[0], params[1]),
          "Sigmoid" => onnx.Sigmoid(x),
          "HardSigmoid" => onnx.HardSigmoid(x, alpha = params[0], beta = params[1]),
          "HardSwish" => onnx.HardSwish(x),
          "Tanh" => onnx.Tanh(x),
        }
      } else { x }
examples:
  - given:
      X: {type: "f32[1,1,4]", data: [-3, 1, 2, 9]}
      W: {type: "f32[1,1,2]", data: [1, 1]}
      activation: Clip
      activation_params: [0, 6]
    expect: [{type: "f32[1,1,3]", data: [0, 3, 6]}]
  - given: {X: "f32[n,3,2*h,2*w]", W: "f32[8,3,3,3]", strides: [2, 2], pads: [1, 1, 1, 1], activation: Relu}
    expect: ["f32[n,8,h,w]"]
  - given: {X: "f32[1,1,4]", W: "f32[1,1,2]", activation: Clip}
    error: takes 2 activation_params
