op: misspelled
summary: A near miss is read as the key that was meant.
inputs:
  x: {type: "f32[n]", optinal: true}
outpts:
  y: f32[]
---
op: foreign
summary: Other op languages have other words.
attributes:
  k: int
outputs:
  y: f32[k]
---
op: far_off
summary: Nothing is close.
outputs:
  y:
    type: f32[]
    colour: red
---
op: misplaced
summary: Functions are shared by the dialect.
functions:
  twice: {params: {x: int}, body: 2 * x}
outputs:
  y: f32[twice(1)]
