op: fields
summary: Two inputs with one Rust name.
inputs:
  X: f32[]
  x: f32[]
outputs:
  y: f32[]
---
op: methods
summary: A getter with the name of a setter.
attrs:
  axis: int
  set_axis: bool
outputs:
  y: f32[]
---
op: values
summary: Rules could not tell these apart.
inputs:
  axis: i64[]
attrs:
  axis: int
outputs:
  y: f32[]
---
op: ids
summary: Two constraints with one id.
attrs:
  k: int
constraints:
  - {id: range, check: k > 0}
  - {id: range, check: k < 9}
outputs:
  y: f32[]
---
op: letters
summary: Names are ASCII.
attrs:
  größe: int
outputs:
  y: f32[]
