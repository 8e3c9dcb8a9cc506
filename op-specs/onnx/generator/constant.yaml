op: Constant
template: any_type_with_early_float8
summary: Produce a tensor that an attribute holds.
doc: >
  Before opset 9 ONNX lists only floats. Exports of that time hold integers too, and runtimes accept them.
attrs:
  value: {type: tensor, binds: T, doc: The tensor.}
  sparse_value: {type: tensor, optional: true, binds: T, since: 11, doc: "The tensor, stored sparsely."}
  value_int: {type: int, optional: true, since: 12, doc: An `i64` scalar.}
  value_ints: {type: ints, optional: true, since: 12, doc: An `i64` vector.}
  value_float: {type: float, optional: true, since: 12, doc: An `f32` scalar.}
  value_floats: {type: floats, optional: true, since: 12, doc: An `f32` vector.}
  value_string: {type: string, optional: true, since: 12, doc: A string scalar.}
  value_strings: {type: strings, optional: true, since: 12, doc: A string vector.}
let:
  forms: >
    [
      value.map(|v| (v.dtype, v.shape)),
      sparse_value.map(|v| (v.dtype, v.shape)),
      value_int.map(|v| (i64, [])),
      value_ints.map(|v| (i64, [v.len()])),
      value_float.map(|v| (f32, [])),
      value_floats.map(|v| (f32, [v.len()])),
      value_string.map(|v| (string, [])),
      value_strings.map(|v| (string, [v.len()])),
    ].flat_map(|form| form.map_or([], |form| [form]))
constraints:
  - check: forms.len() == 1
    message: exactly one attribute must give the value, got {forms.len()}
outputs:
  output:
    type: (forms[0].0)[..forms[0].1]
    doc: The value.
kernel:
  body:
    - {when: value.is_some(), steps: {output: value}}
    - {when: sparse_value.is_some(), steps: {output: sparse_value}}
    - {when: value_int.is_some(), steps: {output: "tensor(i64, value_int)"}}
    - {when: value_ints.is_some(), steps: {output: "tensor(i64, value_ints)"}}
    - {when: value_float.is_some(), steps: {output: "tensor(f32, value_float)"}}
    - {when: value_floats.is_some(), steps: {output: "tensor(f32, value_floats)"}}
    - {when: value_string.is_some(), steps: {output: "tensor(string, value_string)"}}
    - steps: {output: "tensor(string, value_strings.unwrap_or([]))"}
versions:
  9: {note: ONNX allows every element type.}
  11:
    note: Adds `sparse_value`.
    attrs: {value: {optional: true}}
  12: {note: Adds the attributes for scalars and vectors.}
examples:
  - given: {value: {type: "u8[1,2]", data: [1, 2]}}
    expect: [{type: "u8[1,2]", data: [1, 2]}]
  - given: {value_ints: [3, 4]}
    expect: [{type: "i64[2]", data: [3, 4]}]
  - given: {value_float: 0.5}
    expect: [{type: "f32[]", data: [0.5]}]
  - given: {value_strings: [a, b]}
    expect: [{type: "string[2]", data: [a, b]}]
  - given: {value_int: 1, value_float: 1.0}
    error: exactly one attribute
---
op: ConstantOfShape
since: 9
summary: Fill a shape with one value.
types:
  T: [integers, f16, f32, f64, bool]
inputs:
  input:
    type: i64[?]
    doc: The dims. An empty list gives a scalar.
attrs:
  value:
    type: tensor
    optional: true
    binds: T
    doc: A tensor of one element, by default an `f32` zero.
constraints:
  - check: value.is_none_or(|value| value.size == 1)
    message: value must have exactly one element
  - check: input.values.all(|d| d >= 0)
    message: the dims {input.values} must not be negative
outputs:
  output:
    type: (value.map_or(f32, |value| value.dtype))[..input.values]
    doc: The filled tensor.
    values: >
      if value.is_some_and(|value| value.dtype == i64) {
        value.map(|value| [value.value; max(input.values.product(), 0)])
      } else { None }
kernel:
  body:
    - when: value.is_some() && value.is_some_and(|value| bits(value.dtype) > 8)
      steps:
        output: onnx.Expand(onnx.Reshape(value, []), input)
    # Expand does not take all of the narrow types, and `f32` holds each of their values.
    - when: value.is_some()
      steps:
        wide: onnx.Expand(onnx.Cast(onnx.Reshape(value, []), to = f32), input)
        output: onnx.CastLike(wide, value, saturate = false)
    - steps:
        output: onnx.Expand(tensor(f32, 0), input)
tuned: rust
versions:
  20: {types: {T: {add: [bf16, float8]}}}
  21: {types: {T: {add: [i4, u4]}}}
  23: {types: {T: {add: [f4e2m1]}}}
  24: {types: {T: {add: [f8e8m0]}}}
  25: {types: {T: {add: [i2, u2]}}}
examples:
  - given: {input: "i64[2]"}
    expect: ["f32[?,?]"]
  - given: {input: [1, 3], value: {type: "i32[1]", data: [7]}}
    expect: [{type: "i32[1,3]", data: [7, 7, 7]}]
  - given: {input: [2, -1]}
    error: must not be negative
