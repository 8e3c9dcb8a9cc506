op: swap
summary: Swap the axes of a matrix.
inputs: {x: "f32[m, n]"}
outputs: {y: "f32[n, m]"}
lower:
  loco:
    y: loco.tensor_transpose(x, perm = [1, 0])
---
op: pong
summary: Lowers to an op that lowers back.
inputs: {x: "f32[*]"}
outputs: {y: "f32[..x.shape]"}
lower:
  high:
    y: high.ping(x)
