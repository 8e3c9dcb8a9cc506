op: drop_last
summary: Its inference forgets that an empty vector stays empty, unless the length is static.
inputs:
  x: f32[?]
outputs:
  y: f32[?]
infer: rust
---
op: repeat
summary: Its kernel repeats twice, whatever is asked.
inputs:
  x: f32[n]
attrs:
  times: int
outputs:
  y: f32[n * times]
kernel: rust
---
op: element
summary: Its kernel trusts the index.
inputs:
  x: f32[?]
attrs:
  index: int
outputs:
  y: f32[]
kernel: rust
---
op: negate
summary: Its kernel reads only `f32`, declines `f16` and forgets `f64`.
types:
  T: [f16, f32, f64]
inputs:
  x: T[n]
outputs:
  y: T[n]
kernel: rust
---
op: magnitude
summary: Its tuned kernel forgets the negative numbers.
inputs:
  x: f32[n]
outputs:
  y: f32[n]
kernel:
  map: abs(x)
tuned: rust
