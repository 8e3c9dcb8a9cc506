op: IsNaN
since: 9
template: test_floats
summary: Tell which elements are NaN.
types:
  T1: [f16, f32, f64]
kernel: {map: is_nan(X)}
versions:
  13: {types: {T1: {add: [bf16]}}}
  20: {types: {T1: {add: [float8]}}}
examples:
  - given: {X: {type: "f32[3]", data: [1, .nan, .inf]}}
    expect: [{type: "bool[3]", data: [false, true, false]}]
---
op: IsInf
since: 10
template: test_floats
summary: Tell which elements are infinite.
types:
  T1: [f32, f64]
attrs:
  detect_negative:
    type: bool
    default: true
    doc: Whether negative infinity counts.
  detect_positive:
    type: bool
    default: true
    doc: Whether positive infinity counts.
kernel:
  map: is_inf(X) && if X < 0 { detect_negative } else { detect_positive }
versions:
  20: {types: {T1: {add: [f16, bf16, float8]}}}
examples:
  - given: {X: {type: "f32[3]", data: [-.inf, .nan, .inf]}, detect_negative: false}
    expect: [{type: "bool[3]", data: [false, false, true]}]
