op: square
summary: Square each element.
template: unary
with: {formula: x * x}
since: 2
until: 6
versions:
  4:
    note: Adds integers.
    types: {T: {add: [i32]}}
examples:
  - given: {x: {type: "i32[2]", data: [3, -4]}}
    expect: [{type: "i32[2]", data: [9, 16]}]
  - version: 2
    given: {x: "i32[2]"}
    error: i32
---
op: blend
summary: Combine tensors element by element.
doc: The inputs are *broadcast*.
category: arithmetic
types:
  T: floats
inputs:
  parts: {type: "T[*]", variadic: true, doc: What to combine.}
  bias: {type: "T[]", optional: true}
attrs:
  mode: {type: enum, values: [sum, max], default: sum}
  gain: {type: float, default: 1.0, since: 3}
outputs:
  y: T[..broadcast_all(parts.map(|part| part.shape))]
kernel:
  map: gain * (match mode { "sum" => parts.sum(), _ => parts.max() }) + bias.unwrap_or(0)
examples:
  - doc: A scalar goes with every element.
    given: {parts: [{type: "f32[2]", data: [1, 5]}, {type: "f32[]", data: [2]}], mode: max}
    expect: [{type: "f32[2]", data: [2, 5]}]
---
op: convert
summary: Change the element type.
types:
  T: numbers
  U: numbers
inputs:
  x: T[..dims]
attrs:
  to: {type: dtype, binds: U}
outputs:
  y: {type: "U[..dims]", layout_of: x}
kernel: {map: x}
examples:
  - given: {x: "u8[n,3]@NC", to: f16}
    expect: ["f16[n,3]@NC"]
