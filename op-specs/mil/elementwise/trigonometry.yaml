op: sin
since: 15
template: elementwise_unary
summary: Take the sine of each element, in radians.
kernel:
  map: sin(x)
examples:
  - given: {x: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [0, 0.841471]}]
  - given: {x: "f16[n,3]"}
    expect: ["f16[n,3]"]
  - given: {x: "i32[2]"}
    error: got i32
---
op: cos
since: 15
template: elementwise_unary
summary: Take the cosine of each element, in radians.
kernel:
  map: cos(x)
examples:
  - given: {x: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [1, 0.5403023]}]
---
op: tan
since: 15
template: elementwise_unary
summary: Take the tangent of each element, in radians.
kernel:
  map: tan(x)
examples:
  - given: {x: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [0, 1.5574077]}]
---
op: asin
since: 15
template: elementwise_unary
summary: Find the angle from -π/2 to π/2 that has each element as its sine.
kernel:
  map: asin(x)
examples:
  - given: {x: {type: "f32[2]", data: [-1, 0.5]}}
    expect: [{type: "f32[2]", data: [-1.5707963, 0.5235988]}]
---
op: acos
since: 15
template: elementwise_unary
summary: Find the angle from 0 to π that has each element as its cosine.
kernel:
  map: acos(x)
examples:
  - given: {x: {type: "f32[2]", data: [-1, 0.5]}}
    expect: [{type: "f32[2]", data: [3.1415927, 1.0471976]}]
---
op: atan
since: 15
template: elementwise_unary
summary: Find the angle from -π/2 to π/2 that has each element as its tangent.
kernel:
  map: atan(x)
examples:
  - given: {x: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [0, 0.7853982]}]
---
op: sinh
since: 15
template: elementwise_unary
summary: Take the hyperbolic sine of each element.
kernel:
  map: sinh(x)
examples:
  - given: {x: {type: "f32[2]", data: [0, -1]}}
    expect: [{type: "f32[2]", data: [0, -1.1752012]}]
---
op: cosh
since: 15
template: elementwise_unary
summary: Take the hyperbolic cosine of each element.
kernel:
  map: cosh(x)
examples:
  - given: {x: {type: "f32[2]", data: [0, -1]}}
    expect: [{type: "f32[2]", data: [1, 1.5430806]}]
---
op: tanh
since: 15
template: elementwise_unary
summary: Take the hyperbolic tangent of each element.
kernel:
  map: tanh(x)
examples:
  - given: {x: {type: "f32[2]", data: [-1, 50]}}
    expect: [{type: "f32[2]", data: [-0.7615942, 1]}]
---
op: atanh
since: 15
template: elementwise_unary
summary: Undo the hyperbolic tangent of each element.
kernel:
  map: atanh(x)
examples:
  - given: {x: {type: "f32[2]", data: [0, 0.5]}}
    expect: [{type: "f32[2]", data: [0, 0.5493061]}]
