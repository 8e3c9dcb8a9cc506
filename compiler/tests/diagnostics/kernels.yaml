op: nothing_to_view
summary: A view of no input.
outputs:
  y: f32[]
kernel: view
---
op: two_views
summary: A view with two outputs.
inputs:
  x: f32[n]
outputs:
  y: f32[n]
  z: f32[n]
kernel: view
---
op: no_values
summary: No rule for the elements.
outputs:
  y: i64[1]
kernel: values
---
op: two_kinds
summary: Two kernels at once.
inputs:
  x: f32[n]
outputs:
  y: f32[n]
kernel: {map: x, permute: {axes: "[0]"}}
