op: softmax
since: 15
template: elementwise_unary
summary: Turn the scores along an axis into probabilities that add up to 1.
doc: Unlike coremltools, this rejects an axis that is out of range.
inputs:
  axis:
    type: i32[]
    const: true
    default: -1
    doc: The axis of the scores. A negative one counts from the end.
let:
  a: wrap_axis(axis.value, x.rank)
kernel:
  body:
    y: onnx.Softmax(x, axis = a)
examples:
  - doc: Large scores do not overflow.
    given: {x: {type: "f32[2,2]", data: [0, 2, 900, 900]}}
    expect: [{type: "f32[2,2]", data: [0.1192029, 0.8807971, 0.5, 0.5]}]
  - given: {x: {type: "f32[2,2]", data: [0, 5, 2, 5]}, axis: 0}
    expect: [{type: "f32[2,2]", data: [0.1192029, 0.5, 0.8807971, 0.5]}]
  - given: {x: "f16[n,12,t,t]"}
    expect: ["f16[n,12,t,t]"]
  - given: {x: "f32[2,3]", axis: 2}
    error: axis 2 is out of range
