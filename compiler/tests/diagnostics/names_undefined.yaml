op: in_an_output
summary: A misspelled dim.
inputs:
  x: f32[n, c, h, w]
outputs:
  y: f32[n, c, hh / 2, w / 2]
---
op: in_a_message
summary: A misspelled attribute.
attrs:
  factor: int
constraints:
  - check: factor >= 1
    message: factor must be at least 1, got {factr}
outputs:
  y: f32[factor]
---
op: in_calls
summary: A misspelled function, method and field.
inputs:
  x: f32[..dims]
let:
  a: ceildiv(4, 2)
  b: dims.prodcut()
  c: x.rnak
outputs:
  y: f32[a, b, c]
---
op: in_the_signature
summary: Keys that name inputs and attributes.
inputs:
  data: f32[*]
  axes: {type: "i64[?]", or_attr: axis}
attrs:
  axes: ints
moves: [date]
outputs:
  y: {type: "f32[*]", layout_of: dat}
