op: BitwiseAnd
since: 18
template: bitwise
summary: Keep the bits that are set in both elements of each pair.
traits: [commutative]
kernel: {map: A & B}
examples:
  - given: {A: {type: "i8[2]", data: [12, -1]}, B: {type: "i8[]", data: [10]}}
    expect: [{type: "i8[2]", data: [8, 10]}]
---
op: BitwiseOr
since: 18
template: bitwise
summary: Keep the bits that are set in either element of each pair.
traits: [commutative]
kernel: {map: A | B}
examples:
  - given: {A: {type: "i8[2]", data: [12, -1]}, B: {type: "i8[]", data: [10]}}
    expect: [{type: "i8[2]", data: [14, -1]}]
---
op: BitwiseXor
since: 18
template: bitwise
summary: Keep the bits that are set in exactly one element of each pair.
traits: [commutative]
kernel: {map: A ^ B}
examples:
  - given: {A: {type: "i8[2]", data: [12, -1]}, B: {type: "i8[]", data: [10]}}
    expect: [{type: "i8[2]", data: [6, -11]}]
---
op: BitwiseNot
since: 18
template: map_x_to_y
summary: Flip every bit.
types:
  T: integers
kernel: {map: "!X"}
examples:
  - given: {X: {type: "u8[2]", data: [0, 15]}}
    expect: [{type: "u8[2]", data: [255, 240]}]
---
op: BitShift
since: 11
summary: Shift the bits of each element.
doc: >
  A right shift keeps the sign. An amount that is negative, or at least the width of the type,
  shifts every bit out.
types:
  T: unsigned
inputs:
  X:
    type: T[*]
    doc: The numbers to shift.
  Y:
    type: T[*]
    doc: By how many bits. The two are broadcast together.
attrs:
  direction:
    type: enum
    values: [LEFT, RIGHT]
    doc: Toward the high bits, or toward the low ones.
outputs:
  Z:
    type: T[..broadcast(X.shape, Y.shape)]
    doc: The shifted numbers.
kernel:
  map: if direction == "LEFT" { X << Y } else { X >> Y }
versions:
  28: {types: {T: {add: [signed]}}}
examples:
  - given: {X: {type: "u8[]", data: [3]}, Y: {type: "u8[3]", data: [1, 7, 200]}, direction: LEFT}
    expect: [{type: "u8[3]", data: [6, 128, 0]}]
  - given: {X: {type: "i8[]", data: [-8]}, Y: {type: "i8[3]", data: [1, 8, -1]}, direction: RIGHT}
    expect: [{type: "i8[3]", data: [-4, -1, -1]}]
