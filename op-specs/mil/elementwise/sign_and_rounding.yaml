op: abs
since: 15
template: elementwise_unary
summary: Drop the sign of each element.
types:
  T: {add: [i32]}
kernel:
  map: abs(x)
examples:
  - given: {x: {type: "i32[3]", data: [-3, 0, 2]}}
    expect: [{type: "i32[3]", data: [3, 0, 2]}]
---
op: sign
since: 15
template: elementwise_unary
summary: Give -1, 0 or 1 for each element that is negative, zero or positive.
types:
  T: {add: [i32]}
kernel:
  map: sign(x)
examples:
  - given: {x: {type: "f32[3]", data: [-0.5, 0, 7]}}
    expect: [{type: "f32[3]", data: [-1, 0, 1]}]
---
op: floor
since: 15
template: elementwise_unary
summary: Round each element down.
kernel:
  map: floor(x)
examples:
  - given: {x: {type: "f32[2]", data: [-1.25, 1.75]}}
    expect: [{type: "f32[2]", data: [-2, 1]}]
---
op: ceil
since: 15
template: elementwise_unary
summary: Round each element up.
kernel:
  map: ceil(x)
examples:
  - given: {x: {type: "f32[2]", data: [-1.75, 1.25]}}
    expect: [{type: "f32[2]", data: [-1, 2]}]
---
op: round
since: 15
template: elementwise_unary
summary: Round each element to the nearest whole number.
doc: A half goes to the even neighbour.
kernel:
  map: round(x)
examples:
  - given: {x: {type: "f32[4]", data: [0.5, 1.5, 2.5, -2.75]}}
    expect: [{type: "f32[4]", data: [0, 2, 2, -3]}]
