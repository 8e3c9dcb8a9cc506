op: logical_and
since: 15
template: elementwise_logic
summary: Test where both are true.
kernel:
  map: x && y
examples:
  - given: {x: {type: "bool[2,1]", data: [false, true]}, y: {type: "bool[2]", data: [false, true]}}
    expect: [{type: "bool[2,2]", data: [false, false, false, true]}]
---
op: logical_or
since: 15
template: elementwise_logic
summary: Test where at least one is true.
kernel:
  map: x || y
examples:
  - given: {x: {type: "bool[2,1]", data: [false, true]}, y: {type: "bool[2]", data: [false, true]}}
    expect: [{type: "bool[2,2]", data: [false, true, true, true]}]
---
op: logical_xor
since: 15
template: elementwise_logic
summary: Test where exactly one is true.
kernel:
  map: x != y
examples:
  - given: {x: {type: "bool[2,1]", data: [false, true]}, y: {type: "bool[2]", data: [false, true]}}
    expect: [{type: "bool[2,2]", data: [false, true, true, false]}]
---
op: logical_not
since: 15
summary: Swap true and false.
inputs:
  x:
    type: bool[..dims]
    doc: A tensor of any shape.
outputs:
  y:
    type: bool[..dims]
    doc: The opposite of each element.
kernel:
  map: "!x"
examples:
  - given: {x: {type: "bool[2]", data: [true, false]}}
    expect: [{type: "bool[2]", data: [false, true]}]
---
op: select
since: 15
summary: Take each element from one of two tensors, by a condition.
doc: All three inputs are broadcast together. coremltools leaves `cond` out of the shape that it infers.
types:
  T: element
inputs:
  cond:
    type: bool[*]
    doc: Where to take from `a`.
  a:
    type: T[*]
    doc: The elements for where `cond` is true.
  b:
    type: T[*]
    doc: The elements for where it is false.
outputs:
  y:
    type: T[..broadcast_all([cond.shape, a.shape, b.shape])]
    doc: The chosen elements.
kernel:
  map: if cond { a } else { b }
examples:
  - given: {cond: {type: "bool[3]", data: [true, false, true]}, a: {type: "i32[3]", data: [1, 2, 3]}, b: 0}
    expect: [{type: "i32[3]", data: [1, 0, 3]}]
  - given: {cond: "bool[n,1]", a: "f16[t]", b: "f16[]"}
    expect: ["f16[n,t]"]
  - given: {cond: "bool[2]", a: "f32[3]", b: "f32[3]"}
    error: broadcast
