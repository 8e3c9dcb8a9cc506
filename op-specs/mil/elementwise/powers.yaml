op: exp
since: 15
template: elementwise_unary
summary: Raise e to the power of each element.
kernel:
  map: exp(x)
examples:
  - given: {x: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [1, 2.7182817]}]
---
op: exp2
since: 15
template: elementwise_unary
summary: Raise 2 to the power of each element.
types:
  T: {add: [i32]}
kernel:
  map: pow(2, x)
examples:
  - given: {x: {type: "f32[2]", data: [-2, 0.5]}}
    expect: [{type: "f32[2]", data: [0.25, 1.4142135]}]
  - given: {x: {type: "i32[3]", data: [-1, 0, 10]}}
    expect: [{type: "i32[3]", data: [0, 1, 1024]}]
---
op: log
since: 15
template: [elementwise_unary, with_epsilon]
with: {epsilon: 1.0e-45, added_to: each element}
summary: Take the natural logarithm of each element.
kernel:
  map: log(x + epsilon)
examples:
  - given: {x: {type: "f32[2]", data: [1, 8]}}
    expect: [{type: "f32[2]", data: [0, 2.0794415]}]
  - given: {x: {type: "f32[1]", data: [0]}, epsilon: 1.0}
    expect: [{type: "f32[1]", data: [0]}]
---
op: square
since: 15
template: elementwise_unary
summary: Multiply each element by itself.
types:
  T: {add: [i32]}
kernel:
  map: x * x
examples:
  - given: {x: {type: "i32[2]", data: [-3, 4]}}
    expect: [{type: "i32[2]", data: [9, 16]}]
---
op: sqrt
since: 15
template: elementwise_unary
summary: Take the square root of each element.
kernel:
  map: sqrt(x)
examples:
  - given: {x: {type: "f32[2]", data: [0, 2.25]}}
    expect: [{type: "f32[2]", data: [0, 1.5]}]
---
op: rsqrt
since: 15
template: [elementwise_unary, with_epsilon]
with: {epsilon: 1.0e-12, added_to: each element}
summary: Divide 1 by the square root of each element.
kernel:
  map: 1 / sqrt(x + epsilon)
examples:
  - given: {x: {type: "f32[2]", data: [4, 0]}}
    expect: [{type: "f32[2]", data: [0.5, 1000000]}]
---
op: inverse
since: 15
template: [elementwise_unary, with_epsilon]
with: {epsilon: 1.0e-4, added_to: each element}
summary: Divide 1 by each element.
kernel:
  map: 1 / (x + epsilon)
examples:
  - given: {x: {type: "f32[2]", data: [0, 2]}}
    expect: [{type: "f32[2]", data: [10000, 0.499975]}]
  - given: {x: {type: "f16[1]", data: [3]}, epsilon: {type: "f32[]", data: [1]}}
    expect: [{type: "f16[1]", data: [0.25]}]
  - version: 16
    given: {x: "f16[n]", epsilon: {type: "f32[]", data: [1]}}
    error: f32
---
op: erf
since: 15
template: elementwise_unary
summary: Apply the Gauss error function to each element.
kernel:
  map: erf(x)
examples:
  - given: {x: {type: "f32[2]", data: [0, -1]}}
    expect: [{type: "f32[2]", data: [0, -0.8427008]}]
