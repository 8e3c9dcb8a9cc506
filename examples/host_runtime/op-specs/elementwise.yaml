op: add
summary: Add two tensors, which are broadcast together.
traits: [commutative]
types:
  T: numbers
inputs:
  a: T[*]
  b: T[*]
outputs:
  y: T[..broadcast(a.shape, b.shape)]
kernel: {map: a + b}
examples:
  - given: {a: [1.0, 2.0], b: 10.0}
    expect: [[11.0, 12.0]]
---
op: relu
summary: Replace the negative elements by zero.
types:
  T: floats
inputs:
  x: T[..dims]
outputs:
  y: T[..dims]
kernel:
  map: if x < 0 { 0 } else { x }
examples:
  - given: {x: [-1.0, 2.0]}
    expect: [[0.0, 2.0]]
