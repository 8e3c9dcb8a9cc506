op: two_rests
summary: Where would one end?
inputs:
  x: f32[..a, m, ..b]
outputs:
  y: f32[m]
---
op: arithmetic
summary: A pattern only binds.
inputs:
  x: f32[2 * n]
outputs:
  y: f32[n]
---
op: no_dims
summary: A type has brackets.
inputs:
  x: f32
outputs:
  y: f32[]
