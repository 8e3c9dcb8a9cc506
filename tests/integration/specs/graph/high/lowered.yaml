op: flip
summary: Reaches `tfl` through two other dialects.
inputs: {x: "f32[m, n]"}
outputs: {y: "f32[n, m]"}
kernel:
  permute: {axes: "[1, 0]"}
lower:
  mid:
    y: mid.swap(x)
---
op: keep
summary: Lowers to no op at all.
inputs: {x: "f32[*]"}
outputs: {y: "f32[..x.shape]"}
kernel: view
lower:
  tfl:
    y: x
---
op: misshapen
summary: Its rule gives another shape.
inputs: {x: "f32[m, n]"}
outputs: {y: "f32[m, n]"}
lower:
  tfl:
    y: tfl.transpose(x, [1, 0])
---
op: half_done
summary: The second step of its rule takes only matrices.
inputs: {x: "f32[*]"}
outputs: {y: "f32[*]"}
lower:
  tfl:
    same: tfl.reshape(x, x.shape)
    y: tfl.transpose(same, [0, 1])
---
op: ping
summary: Lowers to an op that lowers back.
inputs: {x: "f32[*]"}
outputs: {y: "f32[..x.shape]"}
lower:
  mid:
    y: mid.pong(x)
