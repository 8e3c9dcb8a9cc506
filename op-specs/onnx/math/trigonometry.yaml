op: Sin
since: 7
template: map_input_to_output
summary: Take the sine of each element, an angle in radians.
kernel: {map: sin(input)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [0, 0.841471]}]
---
op: Cos
since: 7
template: map_input_to_output
summary: Take the cosine of each element, an angle in radians.
kernel: {map: cos(input)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [1, 0.5403023]}]
---
op: Tan
since: 7
template: map_input_to_output
summary: Take the tangent of each element, an angle in radians.
kernel: {map: tan(input)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [0, 1.557408]}]
---
op: Asin
since: 7
template: map_input_to_output
summary: Take the inverse sine of each element, in radians.
kernel: {map: asin(input)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [0, 1.570796]}]
---
op: Acos
since: 7
template: map_input_to_output
summary: Take the inverse cosine of each element, in radians.
kernel: {map: acos(input)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[2]", data: [-1, 1]}}
    expect: [{type: "f32[2]", data: [3.141593, 0]}]
---
op: Atan
since: 7
template: map_input_to_output
summary: Take the inverse tangent of each element, in radians.
kernel: {map: atan(input)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [0, 0.7853982]}]
---
op: Sinh
since: 9
template: map_input_to_output
summary: Take the hyperbolic sine of each element.
kernel: {map: sinh(input)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [0, 1.175201]}]
---
op: Cosh
since: 9
template: map_input_to_output
summary: Take the hyperbolic cosine of each element.
kernel: {map: cosh(input)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [1, 1.543081]}]
---
op: Tanh
since: 6
template: map_input_to_output
summary: Take the hyperbolic tangent of each element.
kernel: {map: tanh(input)}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[3]", data: [-100, 0, 1]}}
    expect: [{type: "f32[3]", data: [-1, 0, 0.7615942]}]
---
op: Asinh
since: 9
template: map_input_to_output
summary: Take the inverse hyperbolic sine of each element.
kernel: {map: asinh(input)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [0, 0.8813736]}]
---
op: Acosh
since: 9
template: map_input_to_output
summary: Take the inverse hyperbolic cosine of each element.
kernel: {map: acosh(input)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[2]", data: [1, 2]}}
    expect: [{type: "f32[2]", data: [0, 1.316958]}]
  - doc: Below 1 there is none.
    given: {input: {type: "f32[3]", data: [0.5, -100, -60000]}}
    expect: [{type: "f32[3]", data: [.nan, .nan, .nan]}]
---
op: Atanh
since: 9
template: map_input_to_output
summary: Take the inverse hyperbolic tangent of each element.
kernel: {map: atanh(input)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[2]", data: [0, 0.5]}}
    expect: [{type: "f32[2]", data: [0, 0.5493061]}]
