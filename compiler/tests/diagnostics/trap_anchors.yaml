op: anchored
summary: The parser would take `*a` for the third.
attrs:
  p: &a int
  q: &a float
  r: &b bool
  s: *a
#: across.yaml
op: first
summary: Sets an anchor.
outputs: &same
  y: f32[]
---
op: second
summary: Cannot see it.
outputs: *same
