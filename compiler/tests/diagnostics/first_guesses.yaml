op: nameless_dims
summary: An output repeats the input's pattern.
inputs: {x: "f32[.., n]"}
outputs: {y: "f32[.., n]"}
---
op: question_mark
summary: An optional input, as other languages write it.
inputs: {x: "f32[n]?"}
outputs: {y: "f32[]"}
---
op: python_slices
summary: Slices and splices.
inputs: {x: "f32[*]"}
let:
  head: x.shape[:2]
  axes: "[..0..x.rank, 1]"
outputs: {y: "f32[..head, ..axes]"}
---
op: wrong_rank
summary: An example expects a rank that the output never has.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
examples:
  - given: {x: "f32[2]"}
    expect: ["f32[2,2]"]
---
op: com.example
summary: A name with a dot.
outputs: {y: "f32[]"}
---
op: steps_as_code
summary: Steps that are written as code.
inputs: {x: "f32[n]"}
attrs: {flip: bool}
outputs: {a: "f32[n]", b: "f32[n]", c: "f32[n]"}
kernel:
  body:
    a: if flip { x } else { x }
    b: x * 2
    c: tensor(f32, Relu(x))
