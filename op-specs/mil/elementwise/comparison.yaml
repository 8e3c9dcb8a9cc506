op: equal
since: 15
template: elementwise_comparison
summary: Test where `x` equals `y`.
traits: [commutative]
kernel:
  map: x == y
examples:
  - given: {x: {type: "i32[3]", data: [1, 2, 3]}, y: 2}
    expect: [{type: "bool[3]", data: [false, true, false]}]
  - given: {x: "f32[n,1]", y: "f32[m]"}
    expect: ["bool[n,m]"]
---
op: not_equal
since: 15
template: elementwise_comparison
summary: Test where `x` differs from `y`.
traits: [commutative]
kernel:
  map: x != y
examples:
  - given: {x: {type: "i32[3]", data: [1, 2, 3]}, y: 2}
    expect: [{type: "bool[3]", data: [true, false, true]}]
---
op: less
since: 15
template: elementwise_comparison
summary: Test where `x` is below `y`.
kernel:
  map: x < y
examples:
  - given: {x: {type: "i32[3]", data: [1, 2, 3]}, y: 2}
    expect: [{type: "bool[3]", data: [true, false, false]}]
---
op: less_equal
since: 15
template: elementwise_comparison
summary: Test where `x` is at most `y`.
kernel:
  map: x <= y
examples:
  - given: {x: {type: "i32[3]", data: [1, 2, 3]}, y: 2}
    expect: [{type: "bool[3]", data: [true, true, false]}]
---
op: greater
since: 15
template: elementwise_comparison
summary: Test where `x` is above `y`.
kernel:
  map: x > y
examples:
  - given: {x: {type: "i32[3]", data: [1, 2, 3]}, y: 2}
    expect: [{type: "bool[3]", data: [false, false, true]}]
---
op: greater_equal
since: 15
template: elementwise_comparison
summary: Test where `x` is at least `y`.
kernel:
  map: x >= y
examples:
  - given: {x: {type: "i32[3]", data: [1, 2, 3]}, y: 2}
    expect: [{type: "bool[3]", data: [false, true, true]}]
