op: scale
summary: Multiply by a factor, which may be left out.
types: {T: [f16, f32, i32]}
inputs:
  x: T[*]
  factor: {type: "T[]", default: 2}
  offset: {type: "T[]", default: 0, since: 2}
outputs:
  y: T[..x.shape]
kernel:
  map: x * factor + offset
examples:
  - given: {x: {type: "f16[2]", data: [1, 2]}}
    expect: [{type: "f16[2]", data: [2, 4]}]
  - given: {x: {type: "i32[1]", data: [5]}, factor: 3}
    version: 1
    expect: [{type: "i32[1]", data: [15]}]
  - doc: A default does not decide an element type that another input may.
    given: {x: "?[3]"}
    expect: ["?[3]"]
  - given: {x: "f32[1]", offset: 1}
    version: 1
    error: has no input
---
op: fill
summary: Make a tensor, in the element type of its value.
types: {T: [f16, f32, i32]}
inputs:
  shape: {type: "i32[?]", const: true, default: [1, 2]}
  value: {type: "T[]", default: 0.5}
outputs:
  y: T[..shape.values]
kernel:
  formula:
    y[..at]: value[]
examples:
  - given: {}
    expect: [{type: "f32[1,2]", data: [0.5, 0.5]}]
  - given: {shape: [1], value: 7}
    expect: [{type: "i32[1]", data: [7]}]
---
op: convert
summary: Convert to the element type that a text names.
inputs:
  x: f32[*]
  to: {type: "string[]", const: true, values: [half, int], default: half}
outputs:
  y: '(match to.value { "half" => f16, "byte" => u8, _ => i32 })[..x.shape]'
kernel:
  map: x
versions:
  2:
    inputs:
      to: {values: [half, int, byte]}
examples:
  - given: {x: [1.5]}
    expect: [{type: "f16[1]", data: [1.5]}]
  - given: {x: [1.5], to: byte}
    expect: [{type: "u8[1]", data: [1]}]
  - given: {x: [1.5], to: byte}
    version: 1
    error: to must be one of half, int, got "byte"
  - given: {x: [1.5], to: "string[]"}
    error: must be a constant
---
op: doubled_int
summary: Call ops with a text, and with a default.
inputs:
  x: f32[*]
outputs:
  y: i32[..x.shape]
kernel:
  body:
    y: defaults.scale(defaults.convert(x, to = "int"))
examples:
  - given: {x: [1.5, 4]}
    expect: [{type: "i32[2]", data: [2, 8]}]
---
op: widen_bits
summary: Read integers of 1, 3 and 6 bits.
types: {T: [u1, u3, u6]}
inputs:
  x: T[*]
outputs:
  y: i32[..x.shape]
kernel:
  map: x
examples:
  - given: {x: {type: "u6[2]", data: [0, 63]}}
    expect: [{type: "i32[2]", data: [0, 63]}]
  - given: {x: {type: "u1[2]", data: [1, 0]}}
    expect: [{type: "i32[2]", data: [1, 0]}]
