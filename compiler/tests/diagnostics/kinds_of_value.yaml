op: unknown_kind
summary: A type with a holder that does not exist.
inputs:
  x: list<f32[*]>
outputs:
  y: f32[]
---
op: dims_of_members
summary: Dims for the members of a sequence.
inputs:
  x: seq<f32[n]>
outputs:
  y: f32[]
---
op: no_values
summary: A sequence that no rule gives.
outputs:
  y: seq<f32[*]>
---
op: numbers_as_members
summary: A sequence of what are no tensors.
outputs:
  y: {type: "seq<f32[*]>", values: "[1, 2]"}
---
op: tensor_kernel
summary: A kernel that cannot read its input.
inputs:
  x: seq<f32[*]>
outputs:
  y: f32[]
kernel: rust
