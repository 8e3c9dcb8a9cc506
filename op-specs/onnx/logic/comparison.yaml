op: Equal
since: 7
template: test_pairs
summary: Tell where two tensors are equal.
doc: NaN equals nothing, not even itself.
types:
  T: [bool, i32, i64]
traits: [commutative]
kernel: {map: A == B}
versions:
  11: {types: {T: {add: [integers, f16, f32, f64]}}}
  13: {types: {T: {add: [bf16]}}}
  19: {types: {T: {add: [string]}}}
examples:
  - given: {A: {type: "i64[3]", data: [1, -1, 4]}, B: {type: "i64[]", data: [-1]}}
    expect: [{type: "bool[3]", data: [false, true, false]}]
  - given: {A: {type: "string[2]", data: [b, a]}, B: {type: "string[2]", data: [b, c]}}
    expect: [{type: "bool[2]", data: [true, false]}]
  - given: {A: "string[n,1]", B: "string[3]"}
    expect: ["bool[n,3]"]
  - given: {A: "i64[2]", B: "i64[3]"}
    error: do not broadcast
---
op: Less
since: 7
template: ordering
summary: Tell where `A` is less than `B`.
kernel: {map: A < B}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {A: {type: "f32[3]", data: [1, 2, 3]}, B: {type: "f32[]", data: [2]}}
    expect: [{type: "bool[3]", data: [true, false, false]}]
---
op: LessOrEqual
since: 12
template: ordering
summary: Tell where `A` is at most `B`.
kernel: {map: A <= B}
versions:
  16: {types: {T: {add: [bf16]}}}
examples:
  - given: {A: {type: "f32[3]", data: [1, 2, 3]}, B: {type: "f32[]", data: [2]}}
    expect: [{type: "bool[3]", data: [true, true, false]}]
---
op: Greater
since: 7
template: ordering
summary: Tell where `A` is greater than `B`.
kernel: {map: A > B}
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {A: {type: "f32[3]", data: [1, 2, 3]}, B: {type: "f32[]", data: [2]}}
    expect: [{type: "bool[3]", data: [false, false, true]}]
---
op: GreaterOrEqual
since: 12
template: ordering
summary: Tell where `A` is at least `B`.
kernel: {map: A >= B}
versions:
  16: {types: {T: {add: [bf16]}}}
examples:
  - given: {A: {type: "f32[3]", data: [1, 2, 3]}, B: {type: "f32[]", data: [2]}}
    expect: [{type: "bool[3]", data: [false, true, true]}]
