op: same
summary: Give the input.
inputs:
  x: i32[n]
outputs:
  y: i32[n]
kernel:
  body:
    y: base.pick(x)
