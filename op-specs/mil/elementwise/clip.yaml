op: clip
since: 15
template: elementwise_unary
summary: Keep each element between two limits.
doc:
  - {until: 16, text: "If the limits cross, every element becomes `beta`."}
  - {since: 17, text: The lower limit must be below the upper one.}
inputs:
  alpha:
    type: T[]
    const: true
    doc: The lower limit.
  beta:
    type: T[]
    const: true
    doc: The upper limit.
kernel:
  map: min(max(x, alpha), beta)
versions:
  17:
    note: The limits may not meet or cross.
    constraints:
      - check: alpha.value < beta.value
        message: alpha {alpha.value} must be below beta {beta.value}
examples:
  - given: {x: {type: "f32[3]", data: [-5, 0.5, 5]}, alpha: -1.0, beta: 2.0}
    expect: [{type: "f32[3]", data: [-1, 0.5, 2]}]
  - version: 16
    given: {x: {type: "f32[2]", data: [-5, 5]}, alpha: 2.0, beta: 1.0}
    expect: [{type: "f32[2]", data: [1, 1]}]
  - given: {x: "f32[n]", alpha: 2.0, beta: 1.0}
    error: must be below beta
---
op: threshold
since: 15
template: elementwise_unary
summary: Raise each element to at least a limit.
types:
  T: {add: [i32]}
inputs:
  alpha:
    type: T[]
    const: true
    doc: The lower limit.
kernel:
  map: max(x, alpha)
examples:
  - given: {x: {type: "i32[3]", data: [-5, 2, 5]}, alpha: 2}
    expect: [{type: "i32[3]", data: [2, 2, 5]}]
