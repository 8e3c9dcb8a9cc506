op: And
since: 7
template: connective
summary: Tell where both tensors are true.
traits: [commutative]
kernel: {map: A && B}
examples:
  - given: {A: {type: "bool[2,1]", data: [false, true]}, B: {type: "bool[2]", data: [false, true]}}
    expect: [{type: "bool[2,2]", data: [false, false, false, true]}]
---
op: Or
since: 7
template: connective
summary: Tell where at least one of two tensors is true.
traits: [commutative]
kernel: {map: A || B}
examples:
  - given: {A: {type: "bool[2,1]", data: [false, true]}, B: {type: "bool[2]", data: [false, true]}}
    expect: [{type: "bool[2,2]", data: [false, true, true, true]}]
---
op: Xor
since: 7
template: connective
summary: Tell where exactly one of two tensors is true.
traits: [commutative]
kernel: {map: A != B}
examples:
  - given: {A: {type: "bool[2,1]", data: [false, true]}, B: {type: "bool[2]", data: [false, true]}}
    expect: [{type: "bool[2,2]", data: [false, true, true, false]}]
---
op: Not
template: map_x_to_y
summary: Swap true and false.
types:
  T: [bool]
kernel: {map: "!X"}
examples:
  - given: {X: {type: "bool[2]", data: [false, true]}}
    expect: [{type: "bool[2]", data: [true, false]}]
  - given: {X: "i32[2]"}
    error: got i32
