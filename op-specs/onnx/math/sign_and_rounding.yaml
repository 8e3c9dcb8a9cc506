op: Abs
since: 6
template: map_x_to_y
summary: Take the magnitude of each element.
types:
  T: [integers, f16, f32, f64]
kernel: {map: abs(X)}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "i32[3]", data: [-3, 0, 2]}}
    expect: [{type: "i32[3]", data: [3, 0, 2]}]
---
op: Neg
since: 6
template: map_x_to_y
summary: Negate each element.
types:
  T: [signed, f16, f32, f64]
kernel: {map: -X}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "i32[3]", data: [-3, 0, 2]}}
    expect: [{type: "i32[3]", data: [3, 0, -2]}]
  - given: {X: "u8[3]"}
    error: got u8
---
op: Sign
since: 9
template: map_input_to_output
summary: Replace each element by -1, 0 or 1, according to its sign.
doc: NaN stays NaN. In 16-bit floats, onnxruntime makes it 0.
types:
  T: [integers, f16, f32, f64]
kernel: {map: sign(input)}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "f32[3]", data: [-2.5, 0, 7]}}
    expect: [{type: "f32[3]", data: [-1, 0, 1]}]
---
op: Floor
since: 6
template: map_x_to_y
summary: Round each element down.
kernel: {map: floor(X)}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[2]", data: [-1.5, 1.5]}}
    expect: [{type: "f32[2]", data: [-2, 1]}]
---
op: Ceil
since: 6
template: map_x_to_y
summary: Round each element up.
kernel: {map: ceil(X)}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[2]", data: [-1.5, 1.5]}}
    expect: [{type: "f32[2]", data: [-1, 2]}]
---
op: Round
since: 11
template: map_x_to_y
summary: Round each element to the nearest whole number, and a half to the even one.
kernel: {map: round(X)}
versions:
  22: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[4]", data: [-1.5, 0.7, 2.5, 3.5]}}
    expect: [{type: "f32[4]", data: [-2, 1, 2, 4]}]
