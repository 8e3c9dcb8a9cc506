op: enums
summary: Enums and their values.
attrs:
  a: enum
  b: {type: string, values: [x, y]}
  c: {type: enum, values: [x, y, x]}
outputs:
  y: f32[]
---
op: variants
summary: Two values with one Rust name.
attrs:
  mode: {type: enum, values: [half_pixel, HALF-PIXEL]}
outputs:
  y: f32[]
---
op: respelled
summary: Values whose spelling YAML does not keep.
attrs:
  a: {type: enum, values: [True, "False"]}
  b: {type: enum, values: [1, 1.10]}
outputs:
  y: f32[]
