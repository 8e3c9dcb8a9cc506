op: ended
summary: A later version reads an attribute that it lacks.
inputs: {x: "f32[n]"}
attrs:
  by: {type: int, default: 1, until: 1}
outputs: {y: "f32[n]"}
versions:
  2:
    outputs: {y: "f32[n * by]"}
---
op: guarded
summary: Its last case may not apply.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
kernel:
  body:
    when: n > 1
    steps: {y: x}
