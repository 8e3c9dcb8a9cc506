op: habits
summary: What other languages allow, and a wrong default that hides none of it.
inputs:
  x: f32[in, out]
attrs:
  type: {type: int, default: one}
constraints:
  - type > 0
  - out in [1, 2]
  - x.shape[1:] == [out]
  - out > 0 and out < 9
  - check: out > 1
    message: got {out:?}
outputs:
  y: f32[in]
  z: f32(out)
---
op: tight
summary: No space after a colon.
outputs:
  y:f32[]
