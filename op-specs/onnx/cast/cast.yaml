op: Cast
since: 6
template: conversion
summary: Convert each element to another type.
doc: >
  An integer that does not fit in another integer type wraps around. A float becomes an integer by
  rounding toward zero; where ONNX leaves that undefined, it is limited to the type's range and NaN
  becomes 0. Anything but zero is true. A float that does not fit in an integer of 2 or 4 bits becomes 0,
  as in ONNX's tests.


  A number becomes a string as in onnxruntime, a float with up to 8 digits. A string that spells no
  number is an error.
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
  - given: {input: {type: "f32[2]", data: [17.5, 1000]}, to: f8e4m3fn}
    expect: [{type: "f8e4m3fn[2]", data: [18, 448]}]
  - given: {input: {type: "f32[1]", data: [1000]}, to: f8e4m3fn, saturate: false}
    expect: [{type: "f8e4m3fn[1]", data: [nan]}]
  - given: {input: {type: "f32[2]", data: [0.3, 7]}, to: f8e8m0, round_mode: down}
    expect: [{type: "f8e8m0[2]", data: [0.25, 4]}]
  - given: {input: {type: "string[2]", data: ["1e3", "-INF"]}, to: f32}
    expect: [{type: "f32[2]", data: [1000, -inf]}]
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
