op: twice
summary: An input is listed twice.
inputs:
  x: f32[n]
  x: f32[m]
outputs:
  y: f32[n]
---
op: first
summary: The line between two ops is missing.
outputs:
  y: f32[]
op: second
summary: So every key comes again.
outputs:
  y: f32[]
