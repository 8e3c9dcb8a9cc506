op: Reciprocal
since: 6
template: map_x_to_y
summary: Divide 1 by each element.
kernel: {map: 1 / X}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[2]", data: [-2, 0.25]}}
    expect: [{type: "f32[2]", data: [-0.5, 4]}]
---
op: Sqrt
since: 6
template: map_x_to_y
summary: Take the square root of each element.
doc: That of a negative number is NaN.
kernel: {map: sqrt(X)}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[3]", data: [0, 2.25, 9]}}
    expect: [{type: "f32[3]", data: [0, 1.5, 3]}]
---
op: Exp
since: 6
template: map_input_to_output
summary: Raise e to the power of each element.
kernel: {map: exp(input)}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[3]", data: [-1, 0, 1]}}
    expect: [{type: "f32[3]", data: [0.3678794, 1, 2.718282]}]
---
op: Expm1
since: 29
template: map_input_to_output
summary: Compute `exp(x) - 1` for each element, accurately near 0.
types:
  T: floats
kernel: {map: expm1(input)}
examples:
  - given: {input: {type: "f32[3]", data: [0, 0.001, 1]}}
    expect: [{type: "f32[3]", data: [0, 0.0010005, 1.718282]}]
---
op: Log
since: 6
template: map_input_to_output
summary: Take the natural logarithm of each element.
kernel: {map: log(input)}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[3]", data: [0.5, 1, 10]}}
    expect: [{type: "f32[3]", data: [-0.6931472, 0, 2.302585]}]
---
op: Log1p
since: 29
template: map_input_to_output
summary: Compute `log(1 + x)` for each element, accurately near 0.
types:
  T: floats
kernel: {map: log1p(input)}
examples:
  - given: {input: {type: "f32[3]", data: [0, 0.001, 1]}}
    expect: [{type: "f32[3]", data: [0, 0.0009995003, 0.6931472]}]
---
op: Erf
since: 9
template: map_input_to_output
summary: Apply the Gauss error function to each element.
types:
  T: [integers, f16, f32, f64]
kernel: {map: erf(input)}
versions:
  13: {types: {T: floats}}
examples:
  - given: {input: {type: "f32[3]", data: [-1, 0, 2]}}
    expect: [{type: "f32[3]", data: [-0.8427008, 0, 0.9953223]}]
