op: a
summary: Keys that slipped out of their members.
inputs:
  x:
    type: f32[n]
  doc: The input.
attrs:
  mode:
    type: enum
  values: [up, down]
  size:
    type: int
  default: 2
outputs:
  y: f32[n]
examples:
  - given: {x: "f32[2]", mode: up}
  - expect: ["f32[2]"]
---
op: b
summary: Sections that slipped into members.
inputs:
  x: f32[n]
  attrs:
    size: int
    step: int
constraints:
  - check: n > size
  - message: too short
outputs:
  y:
    type: f32[n]
    kernel: rust
---
op: c
summary: Members may have the names of keys.
inputs:
  x: {type: "f32[n]"}
  doc: f32[n]
  attrs: {type: "f32[n]"}
attrs:
  size: {type: int}
  default: int
outputs:
  y: f32[n]
---
op: d
summary: Keys and forms of other languages.
inputs:
  x: {type: f32, shape: [n]}
attrs:
  axes: {type: "int[]", required: true}
outputs:
  - y: f32[n]
kernel: x * 2
examples:
  - {attrs: {axes: [0]}, expect: "f32[2]"}
---
op: e
summary: A wrong type is not held against the examples.
inputs:
  x: f32[?, ?]
attrs:
  mode: {type: enum, values: [up, down], default: up}
constraints:
  - mode == up
outputs:
  y: f32[x.shape]
  z: x
examples:
  - {given: {x: "f32[2,3]"}, expect: ["f32[2,3]", "f32[2,3]"]}
  - {given: {x: [1, 2]}, expect: ["f32[2]", "f32[2]"]}
  - {given: {x: ["f32[2,3]"]}, expect: ["f32[2]", "f32[2]"]}
---
op: f
summary: A key that is indented too far.
  doc: More.
