op: LinearRegressor
template: [samples, linear, transformed]
summary: Predict numbers as weighed sums of the features.
doc: With one target, onnxruntime ignores every `post_transform` but `PROBIT`.
attrs:
  coefficients: {optional: true}
  targets:
    type: int
    default: 1
    doc: How many numbers are predicted for a sample.
constraints:
  - check: targets >= 1 && coefficients.map_or(0, |all| all.len()) == targets * width
    message: there must be a coefficient for each of {targets} targets and {width} features
  - check: intercepts.is_none_or(|all| all.is_empty() || all.len() == targets)
    message: there must be an intercept for each of {targets} targets
outputs:
  Y:
    type: f32[count, targets]
    doc: The predictions.
kernel: rust
examples:
  - given: {X: [[1, 2]], coefficients: [1.0, 10.0, -1.0, 0.0], intercepts: [0.5, 0.0], targets: 2}
    expect: [{type: "f32[1,2]", data: [21.5, -1]}]
  - given: {X: "f32[n,3]", coefficients: [1.0, 2.0]}
    error: each of 1 targets and 3 features
---
op: LinearClassifier
template: [classifier, linear]
with: {integer_labels: classlabels_ints}
summary: Score each class by a weighed sum of the features, and choose the best.
doc: >
  Two classes may share one score `s`. Then the second is chosen if `s` is positive, and the scores are
  `1 - s` and `s`, or with a `post_transform` that of `-s` and `s`, which onnxruntime does not apply.
attrs:
  multi_class:
    type: int
    default: 0
    doc: How the model was trained. It has no effect.
let:
  scores: if intercepts.is_some_and(|all| !all.is_empty()) { intercepts.unwrap_or([]).len() } else { classes }
constraints:
  - check: scores == classes || scores == 1 && classes == 2
    message: there are {scores} intercepts for {classes} classes
  - check: coefficients.len() == scores * width
    message: there must be a coefficient for each of {scores} scores and {width} features
examples:
  - given:
      X: [[1.0, 0.0], [0.0, 1.0]]
      coefficients: [1.0, 0.0, 0.0, 2.0]
      classlabels_strings: [left, right]
      post_transform: SOFTMAX
    expect: [{type: "string[2]", data: [left, right]}, {type: "f32[2,2]", data: [0.7311, 0.2689, 0.1192, 0.8808]}]
  - given: {X: [2.0], coefficients: [0.25], intercepts: [0.25], classlabels_ints: [3, 4]}
    expect: [{type: "i64[1]", data: [4]}, {type: "f32[1,2]", data: [0.25, 0.75]}]
