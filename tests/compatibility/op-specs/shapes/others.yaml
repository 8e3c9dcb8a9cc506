op: cut
summary: Cut a vector into parts.
types:
  T: any
inputs:
  x: T[n]
attrs:
  sizes: ints
constraints:
  - check: "!sizes.is_empty() && sizes.all(|size| size >= 0) && sizes.sum() == n"
outputs:
  parts: {type: "T[size]", variadic: true, each: {size: sizes}}
examples:
  - given: {x: "f32[5]", sizes: [2, 3]}
    expect: ["f32[2]", "f32[3]"]
---
op: first
summary: Keep the first of several tensors.
types:
  T: any
inputs:
  head: T[..dims]
  rest: {type: "T[*]", variadic: true, optional: true, mixed: true}
outputs:
  y: T[..dims]
kernel: rust
moves: [head]
examples:
  - given: {head: "u8[n]", rest: ["f32[2]", "bool[]"]}
    expect: ["u8[n]"]
---
op: noise
summary: Describe random values of a type that is written as text.
attrs:
  written: string
outputs:
  y: f32[*]
infer: rust
deterministic: false
examples:
  - given: {written: "f32[2,n]"}
    expect: ["f32[2,n]"]
