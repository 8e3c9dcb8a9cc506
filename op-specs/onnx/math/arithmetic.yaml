op: Add
since: 7
template: arithmetic
summary: Add two tensors element by element.
doc: Integers wrap around.
traits: [commutative]
kernel: {map: A + B}
examples:
  - given: {A: "f32[batch,1,4]", B: "f32[seq,1]"}
    expect: ["f32[batch,seq,4]"]
  - given: {A: {type: "u8[2]", data: [1, 250]}, B: {type: "u8[]", data: [10]}}
    expect: [{type: "u8[2]", data: [11, 4]}]
  - doc: An axis of size 1 stretches to size 0 too.
    given: {A: "f32[0,3]", B: "f32[1,3]"}
    expect: ["f32[0,3]"]
  - given: {A: "f32[2,3]", B: "f32[2]"}
    error: do not broadcast
---
op: Sub
since: 7
template: arithmetic
summary: Subtract one tensor from another, element by element.
doc: Integers wrap around.
kernel: {map: A - B}
examples:
  - given: {A: {type: "f32[2,1]", data: [10, 20]}, B: {type: "f32[2]", data: [1, 2]}}
    expect: [{type: "f32[2,2]", data: [9, 8, 19, 18]}]
  - given: {A: "f32[2]", B: "i32[2]"}
    error: B is i32
---
op: Mul
since: 7
template: arithmetic
summary: Multiply two tensors element by element.
doc: Integers wrap around.
traits: [commutative]
kernel: {map: A * B}
examples:
  - given: {A: {type: "f16[3]", data: [1, -2, 3]}, B: {type: "f16[]", data: [0.5]}}
    expect: [{type: "f16[3]", data: [0.5, -1, 1.5]}]
  - version: 13
    given: {A: "i8[2]", B: "i8[2]"}
    error: got i8
---
op: Div
since: 7
template: arithmetic
summary: Divide one tensor by another, element by element.
doc: A quotient of integers is rounded toward zero, and dividing an integer by zero is an error.
kernel: {map: A / B}
examples:
  - given: {A: {type: "i64[2]", data: [7, -7]}, B: {type: "i64[]", data: [2]}}
    expect: [{type: "i64[2]", data: [3, -3]}]
  - doc: The one quotient that does not fit wraps around.
    given: {A: {type: "i8[]", data: [-128]}, B: {type: "i8[]", data: [-1]}}
    expect: [{type: "i8[]", data: [-128]}]
  - given: {A: {type: "i32[1]", data: [7]}, B: {type: "i32[1]", data: [0]}}
    error: integer division by zero
---
op: Mod
since: 10
template: map_pairs
summary: Take the remainder of a division, element by element.
types:
  T: [integers, f16, f32, f64]
attrs:
  fmod:
    type: bool
    default: false
    doc: Give the remainder the sign of `A`, as C does, and not that of `B`, as Python does.
kernel:
  map: if fmod { A % B } else { modulo(A, B) }
versions:
  13: {types: {T: {add: [bf16]}}}
  28: {note: ONNX defines the result for floats without `fmod`. Earlier versions give the same here.}
examples:
  - given: {A: {type: "i32[2]", data: [-7, 7]}, B: {type: "i32[2]", data: [3, -3]}}
    expect: [{type: "i32[2]", data: [2, -2]}]
  - given: {A: {type: "f32[2]", data: [-7.5, 7.5]}, B: {type: "f32[2]", data: [3, -3]}, fmod: true}
    expect: [{type: "f32[2]", data: [-1.5, 1.5]}]
  - given: {A: {type: "u8[]", data: [7]}, B: {type: "u8[]", data: [0]}}
    error: integer division by zero
---
op: Pow
since: 7
summary: Raise each element to a power.
doc: With an integer base, the result is rounded toward zero.
types:
  T: [f16, f32, f64]
inputs:
  X:
    type: T[*]
    doc: The bases.
  Y:
    type: T[*]
    doc: The exponents. The two are broadcast together.
outputs:
  Z:
    type: T[..broadcast(X.shape, Y.shape)]
    doc: The powers.
kernel:
  map: pow(X, Y)
versions:
  12:
    note: The exponent has an element type of its own.
    types:
      T: {add: [i32, i64]}
      T1: [integers, f16, f32, f64]
    inputs:
      Y: {type: "T1[*]"}
  13: {types: {T: {add: [bf16]}}}
  15: {types: {T1: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[3]", data: [4, -3, 2]}, Y: {type: "f32[3]", data: [0.5, 2, -1]}}
    expect: [{type: "f32[3]", data: [2, 9, 0.5]}]
  - doc: Integer powers are exact beyond what a float holds.
    given: {X: {type: "i64[2]", data: [3, 2]}, Y: {type: "i8[2]", data: [39, -1]}}
    expect: [{type: "i64[2]", data: [4052555153018976267, 0]}]
  - version: 7
    given: {X: "f32[2]", Y: "f64[2]"}
    error: Y is f64
