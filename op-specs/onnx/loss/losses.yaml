op: NegativeLogLikelihoodLoss
template: classification_loss
summary: Take the negated log-probability of each label.
inputs:
  input:
    type: T[n, classes, ..places]
    doc: The logarithm of the probability of each class.
  target:
    type: Tind[n, ..places]
    doc: The labels.
  weight:
    type: T[classes]
    optional: true
    doc: The weight of each class, 1 by default.
outputs:
  loss:
    type: T[..reduced]
    doc: The weighted losses, reduced.
kernel:
  formula:
    class[i < n, ..p < places]: |
      if Some(target[i, ..p]) == ignore_index { -1 } else { below(target[i, ..p], classes, "class") }
    share[..p < target.shape]: |
      if class[..p] < 0 { 0 } else { weight.map_or(1, |weight| weight[class[..p]]) }
    each[i < n, ..p < places]: input.get(i, class[i, ..p], ..p).map_or(0, |x| -share[i, ..p] * x)
    loss[..p]: |
      if reduction == "none" { each[..p] } else {
        let total = positions(target.shape).map(|q| each[..q]).sum();
        if reduction == "sum" { total } else { total / positions(target.shape).map(|q| share[..q]).sum() }
      }
versions:
  13: {}
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: "f32[n,10,h,w]", target: "i64[n,h,w]", reduction: none}
    expect: ["f32[n,h,w]"]
  - given:
      input: {type: "f32[3,2]", data: [-1, -2, -3, -5, -7, -9]}
      target: [0, 1, -100]
      weight: {type: "f32[2]", data: [3, 1]}
      ignore_index: -100
    expect: [{type: "f32[]", data: [2]}]
  - given: {input: {type: "f32[1,2]", data: [-1, -2]}, target: [2]}
    error: class 2 is outside 0..2
---
op: SoftmaxCrossEntropyLoss
template: classification_loss
summary: Take the softmax over the classes, and the negated log-probability of each label.
inputs:
  scores:
    type: T[n, classes, ..places]
    doc: The score of each class.
  labels:
    type: Tind[n, ..places]
    doc: The labels.
  weights:
    type: T[classes]
    optional: true
    doc: The weight of each class, 1 by default.
outputs:
  output:
    type: T[..reduced]
    doc: The weighted losses, reduced.
  log_prob:
    type: T[n, classes, ..places]
    optional: true
    doc: The logarithm of the softmax.
kernel:
  body:
    log_prob: onnx.LogSoftmax(scores, axis = 1)
    output: onnx.NegativeLogLikelihoodLoss(log_prob, labels, weights, reduction = reduction, ignore_index = ignore_index)
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {scores: {type: "f32[1,2]", data: [1000, 0]}, labels: [1]}
    outputs: 2
    expect: [{type: "f32[]", data: [1000]}, {type: "f32[1,2]", data: [0, -1000]}]
  - given: {scores: "f32[n,10]", labels: "i32[n]", reduction: none}
    expect: ["f32[n]"]
