op: halve
summary: Has a mistake in a rule.
inputs:
  x: f32[n, h]
outputs:
  y: f32[n, hh / 2]
kernel: rust
---
op: flag
summary: Has a mistake in a default.
attrs:
  keep: {type: bool, default: 2}
  mode: {type: enum, values: [on, off]}
outputs:
  y: f32[]
infer: rust
---
op: sound
summary: Has none.
outputs:
  y: f32[]
