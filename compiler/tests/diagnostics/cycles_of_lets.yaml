op: circular
summary: Two lets need each other.
let:
  a: b + 1
  b: a + 1
outputs:
  y: f32[a]
