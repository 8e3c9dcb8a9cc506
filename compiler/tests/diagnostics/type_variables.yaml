op: unbound
summary: Nothing says which float the output has.
types:
  T: floats
outputs:
  y: T[2]
---
op: undeclared
summary: The variable is not declared.
inputs:
  x: T[n]
outputs:
  y: f32[n]
---
op: binds_nothing
summary: An attribute binds a variable that does not exist.
types:
  Out: floats
attrs:
  to: {type: dtype, binds: Ot}
outputs:
  y: Out[]
---
op: binds_an_int
summary: An int cannot choose a type.
types:
  T: floats
attrs:
  to: {type: int, binds: T}
outputs:
  y: T[]
