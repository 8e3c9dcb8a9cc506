summary: No name.
outputs:
  y: f32[]
---
op: no_summary
outputs:
  y: f32[]
---
op: no_outputs
summary: No outputs.
---
op: no_type
summary: An input with no type.
inputs:
  x: {doc: Anything.}
outputs:
  y: f32[x.rank]
---
op: no_value
summary: An input with nothing at all.
inputs:
  x:
outputs:
  y: f32[x.rank]
---
op: no_check
summary: A constraint with only a message.
constraints:
  - message: this is wrong
outputs:
  y: f32[]
