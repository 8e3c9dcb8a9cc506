op: zero
summary: Has an unknown key.
outputs:
  y: f32[]
kernal: rust
