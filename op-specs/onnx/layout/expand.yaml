op: Expand
since: 8
template: any_basic_type
summary: Broadcast a tensor against a shape.
inputs:
  input:
    type: T[*]
    doc: The tensor to broadcast.
  shape:
    type: i64[?]
    doc: The dims to broadcast against. A 1 keeps the input's dim.
constraints:
  - check: shape.values.all(|d| d >= 0)
    message: shape {shape.values} must not be negative
outputs:
  output:
    type: T[..broadcast(input.shape, shape.values)]
    doc: The input, repeated along its axes of size 1.
kernel:
  formula:
    output[..p]: input[..broadcast_from(p, input.shape)]
tuned: rust
examples:
  - given: {input: "f32[n,1]", shape: [2, 1, 6]}
    expect: ["f32[2,n,6]"]
  - doc: Leading 1s add axes.
    given: {input: "f32[4]", shape: [1, 1, 4]}
    expect: ["f32[1,1,4]"]
  - given: {input: {type: "i32[2,1]", data: [1, 2]}, shape: [3]}
    expect: [{type: "i32[2,3]", data: [1, 1, 1, 2, 2, 2]}]
  - given: {input: "f32[3]", shape: [-1]}
    error: must not be negative
  - doc: A 1 stretches to 0 too.
    given: {input: "f32[1,3]", shape: [0, 1]}
    expect: ["f32[0,3]"]
---
op: Tile
since: 6
template: any_basic_type
summary: Repeat a whole tensor along each axis.
inputs:
  input:
    type: T[*]
    doc: The tensor to repeat.
  repeats:
    type: i64[count]
    doc: The number of copies along each axis.
constraints:
  - check: count == input.rank
    message: repeats must have one entry for each of {input.rank} axes, got {count}
  - check: repeats.values.all(|times| times >= 0)
    message: repeats {repeats.values} must not be negative
outputs:
  output:
    type: T[..input.shape.zip(repeats.values).map(|(d, times)| d * times)]
    doc: The copies, side by side.
kernel:
  formula:
    output[..p]: input[..p.zip(input.shape).map(|(i, size)| i % size)]
tuned: rust
examples:
  - given: {input: "f32[n,3]", repeats: [2, 4]}
    expect: ["f32[2*n,12]"]
  - given: {input: {type: "i32[1,2]", data: [1, 2]}, repeats: [2, 2]}
    expect: [{type: "i32[2,4]", data: [1, 2, 1, 2, 1, 2, 1, 2]}]
  - given: {input: "f32[2,3]", repeats: [2]}
    error: one entry for each of 2 axes
