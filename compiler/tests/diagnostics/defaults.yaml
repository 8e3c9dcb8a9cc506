op: defaults
summary: No default has its attribute's type.
attrs:
  a: {type: int, default: 1.5}
  b: {type: ints, default: 1}
  c: {type: floats, default: [1, two]}
  d: {type: enum, values: [same, valid], default: vaild}
  e: {type: dtype, default: double}
  f: {type: int, default: 9223372036854775808}
  g: {type: bool, default: "no"}
  h: {type: tensor, default: {type: "f32[2]", data: [1]}}
outputs:
  y: f32[]
