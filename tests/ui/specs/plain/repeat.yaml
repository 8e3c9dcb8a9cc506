op: repeat
summary: Repeat a vector.
inputs:
  x: f32[n]
attrs:
  times: int
  gap: {type: int, default: 0}
outputs:
  y: f32[(n + gap) * times]
