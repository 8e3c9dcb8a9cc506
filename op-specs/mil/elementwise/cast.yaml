op: cast
since: 15
template: elementwise_unary
summary: Convert each element to another type.
doc: >
  A float becomes an integer by rounding toward zero, and anything but zero is true. Core ML does not
  say what becomes of a number that does not fit. Here a float stops at the end of the integer type's
  range, and an integer wraps around.
types:
  T: element
inputs:
  dtype:
    type: string[]
    const: true
    values: [fp16, fp32, int32, bool, int8, uint8, int16, uint16]
    doc: The element type of the result.
let:
  target: >
    match dtype.value {
      "fp16" => f16, "fp32" => f32, "int32" => i32, "bool" => bool,
      "int8" => i8, "uint8" => u8, "int16" => i16, "uint16" => u16,
    }
constraints:
  - id: wide_target
    check: "[f16, f32, i32, bool].contains(target)"
    message: a cast to {target} needs version 17
outputs:
  y:
    type: (target)[..dims]
kernel:
  map: x
versions:
  17:
    note: Integers of 8 and 16 bits, as the source and as the result.
    types:
      T: {add: [i8, u8, i16, u16]}
    constraints: {remove: [wide_target]}
examples:
  - given: {x: {type: "f32[2]", data: [-1.75, 2.5]}, dtype: int32}
    expect: [{type: "i32[2]", data: [-1, 2]}]
  - given: {x: {type: "f32[2]", data: [0, 0.25]}, dtype: bool}
    expect: [{type: "bool[2]", data: [false, true]}]
  - given: {x: "u8[n,3]", dtype: fp16}
    expect: ["f16[n,3]"]
  - version: 16
    given: {x: "f32[3]", dtype: uint8}
    error: needs version 17
