op: Cast
since: 6
template: conversion
summary: Convert each element to another type.
doc: >
  An integer that does not fit in another integer type wraps around. A float becomes an integer by
  rounding toward zero; where ONNX leaves that undefined, it is limited to the type's range and NaN
  becomes 0. Anything but zero is true.
attrs:
  to:
    type: dtype
    binds: T2
    doc: The element type of the result.
versions:
  9: {types: {T1: {add: [string]}, T2: {add: [string]}}}
  13: {types: {T1: {add: [bf16]}, T2: {add: [bf16]}}}
  28: {types: {T1: {add: [f6e2m3, f6e3m2]}, T2: {add: [f6e2m3, f6e3m2]}}}
examples:
  - given: {input: {type: "f32[2]", data: [-1.9, 1.9]}, to: i64}
    expect: [{type: "i64[2]", data: [-1, 1]}]
  - given: {input: {type: "i16[2]", data: [200, 256]}, to: i8}
    expect: [{type: "i8[2]", data: [-56, 0]}]
  - given: {input: {type: "f32[2]", data: [0, 0.5]}, to: bool}
    expect: [{type: "bool[2]", data: [false, true]}]
  - given: {input: "f32[n,3]", to: f8e5m2}
    expect: ["f8e5m2[n,3]"]
  - version: 9
    given: {input: "f32[3]", to: bf16}
    error: got bf16
---
op: CastLike
since: 15
template: conversion
summary: Convert each element to the type of another tensor, as Cast does.
types:
  T1: {add: [string, bf16]}
  T2: {add: [string, bf16]}
inputs:
  target_type:
    type: T2[*]
    shape_only: true
    doc: A tensor with the element type of the result.
examples:
  - given: {input: {type: "i64[2]", data: [1, -2]}, target_type: "f16[n,5]"}
    expect: [{type: "f16[2]", data: [1, -2]}]
