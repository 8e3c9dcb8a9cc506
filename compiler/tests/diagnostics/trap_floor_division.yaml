op: halve
summary: Rust would read a comment.
inputs:
  x: f32[h]
outputs:
  y: f32[h // 2]
