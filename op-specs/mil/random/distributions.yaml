op: random_bernoulli
template: random_of_shape
summary: Draw ones and zeros.
inputs:
  prob: {type: "T[]", const: true, default: 0.5, doc: The chance of a 1.}
  seed: {type: "i32[]", const: true, default: -1, doc: "What makes the draws repeatable, or -1 for nothing."}
constraints:
  - check: 0 <= prob.value && prob.value <= 1
    message: prob must be from 0 to 1, got {prob.value}
examples:
  - given: {shape: [2, 3]}
    expect: ["f32[2,3]"]
  - given: {shape: [2], prob: 1.5}
    error: must be from 0 to 1
---
op: random_normal
template: random_of_shape
summary: Draw numbers from a normal distribution.
inputs:
  mean: {type: "T[]", const: true, default: 0.0, doc: The mean.}
  stddev: {type: "T[]", const: true, default: 1.0, doc: The standard deviation.}
  seed: {type: "i32[]", const: true, default: -1, doc: "What makes the draws repeatable, or -1 for nothing."}
examples:
  - given: {shape: {type: "i32[2]", data: [n, 4]}, mean: {type: "f16[]", data: [1]}, stddev: {type: "f16[]", data: [2]}}
    expect: ["f16[n,4]"]
  - given: {shape: [-2]}
    error: must not be negative
---
op: random_uniform
template: random_of_shape
summary: Draw numbers evenly from a range.
doc: Core ML leaves the result undefined if `high` is below `low`, and this rejects that.
inputs:
  low: {type: "T[]", const: true, default: 0.0, doc: The least number that may be drawn.}
  high: {type: "T[]", const: true, default: 1.0, doc: "The number that all stay below, unless it is `low`."}
  seed: {type: "i32[]", const: true, default: -1, doc: "What makes the draws repeatable, or -1 for nothing."}
constraints:
  - check: low.value <= high.value
    message: low {low.value} must not be above high {high.value}
examples:
  - given: {shape: "i32[3]", seed: 7}
    expect: ["f32[?,?,?]"]
  - given: {shape: [2], low: 2.0}
    error: must not be above
---
op: random_categorical
template: random_draws
summary: Draw classes by their chances, with replacement.
inputs:
  x:
    type: T[..batch, classes]
    doc: The chances of the classes, along the last axis.
  mode:
    type: string[]
    const: true
    values: [logits, probs]
    default: logits
    doc: Whether `x` holds the logarithms of the chances, or the chances themselves.
  size: {type: "i32[]", const: true, default: 1, doc: How many classes to draw from each distribution.}
  seed: {type: "i32[]", const: true, default: -1, doc: "What makes the draws repeatable, or -1 for nothing."}
constraints:
  - check: size.value >= 0
    message: size must not be negative, got {size.value}
  - check: classes >= 1
    message: there must be at least one class
outputs:
  y:
    type: T[..batch, size.value]
    doc: The numbers of the classes that were drawn, as floats.
examples:
  - given: {x: "f16[b,1000]", size: 4}
    expect: ["f16[b,4]"]
  - given: {x: "f32[2,0]"}
    error: at least one class
