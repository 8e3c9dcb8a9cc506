op: misspelled
summary: Element types as other systems write them.
types:
  A: [f32, double]
  B: float
  C: [flaots]
  D: f16, f32
  E: [fp16, float32, int64, "tensor(uint8)"]
outputs:
  y: f32[]
---
op: empty
summary: Nothing is allowed.
types:
  T: []
inputs:
  x: T[*]
outputs:
  y: T[*]
---
op: emptied
summary: A version takes everything away.
types:
  T: [f16, f32]
inputs:
  x: T[*]
outputs:
  y: T[*]
versions:
  2: {types: {T: {remove: [floats]}}}
---
op: shadowing
summary: A variable with a type's name.
types:
  f32: floats
outputs:
  y: f32[]
