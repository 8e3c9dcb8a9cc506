op: add
since: 15
template: elementwise_binary
summary: Add two tensors.
traits: [commutative]
kernel:
  map: x + y
examples:
  - given: {x: {type: "i32[2,1]", data: [1, 2]}, y: {type: "i32[2]", data: [10, 20]}}
    expect: [{type: "i32[2,2]", data: [11, 21, 12, 22]}]
  - given: {x: "f16[n,1,8]", y: "f16[t,1]"}
    expect: ["f16[n,t,8]"]
  - given: {x: "f32[2]", y: "f32[3]"}
    error: broadcast
---
op: sub
since: 15
template: elementwise_binary
summary: Subtract `y` from `x`.
kernel:
  map: x - y
examples:
  - given: {x: {type: "f32[2]", data: [5, 0.5]}, y: 2.0}
    expect: [{type: "f32[2]", data: [3, -1.5]}]
---
op: mul
since: 15
template: elementwise_binary
summary: Multiply two tensors, element by element.
traits: [commutative]
kernel:
  map: x * y
examples:
  - given: {x: {type: "f32[2]", data: [2, 0.5]}, y: {type: "f32[2]", data: [3, -4]}}
    expect: [{type: "f32[2]", data: [6, -2]}]
---
op: real_div
since: 15
template: elementwise_binary
summary: Divide `x` by `y`.
doc: A quotient of integers is an integer too, rounded toward zero.
kernel:
  map: x / y
examples:
  - given: {x: {type: "f32[2]", data: [7, -1]}, y: 2.0}
    expect: [{type: "f32[2]", data: [3.5, -0.5]}]
  - given: {x: {type: "i32[2]", data: [7, -7]}, y: 2}
    expect: [{type: "i32[2]", data: [3, -3]}]
---
op: floor_div
since: 15
template: elementwise_binary
summary: Divide `x` by `y`, and round down.
doc: It is the exact quotient that is rounded, as in NumPy, so the result matches `mod`.
kernel:
  map: |
    {
      let whole = round((x - modulo(x, y)) / y);
      if is_nan(whole) { floor(x / y) } else { whole }
    }
examples:
  - given: {x: {type: "i32[5]", data: [7, -7, 7, -7, -6]}, y: {type: "i32[5]", data: [2, 2, -2, -2, 2]}}
    expect: [{type: "i32[5]", data: [3, -4, -4, 3, -3]}]
  - given: {x: {type: "f32[2]", data: [1.25, -1.25]}, y: 0.5}
    expect: [{type: "f32[2]", data: [2, -3]}]
---
op: mod
since: 15
template: elementwise_binary
summary: Take the remainder of `x` divided by `y`.
doc: The remainder has the sign of `y`.
kernel:
  map: modulo(x, y)
examples:
  - given: {x: {type: "i32[3]", data: [7, -7, 7]}, y: {type: "i32[3]", data: [3, 3, -3]}}
    expect: [{type: "i32[3]", data: [1, 2, -2]}]
  - given: {x: {type: "f32[1]", data: [5.5]}, y: 2.5}
    expect: [{type: "f32[1]", data: [0.5]}]
---
op: pow
since: 15
template: elementwise_binary
summary: Raise `x` to the power `y`.
kernel:
  map: pow(x, y)
examples:
  - given: {x: {type: "f32[2]", data: [9, 2]}, y: {type: "f32[2]", data: [0.5, -3]}}
    expect: [{type: "f32[2]", data: [3, 0.125]}]
  - given: {x: {type: "i32[2]", data: [-2, 3]}, y: 3}
    expect: [{type: "i32[2]", data: [-8, 27]}]
---
op: maximum
since: 15
template: elementwise_binary
summary: Take the greater of each pair of elements.
traits: [commutative]
kernel:
  map: max(x, y)
examples:
  - given: {x: {type: "f32[2]", data: [1, 5]}, y: {type: "f32[2]", data: [2, -7]}}
    expect: [{type: "f32[2]", data: [2, 5]}]
---
op: minimum
since: 15
template: elementwise_binary
summary: Take the lesser of each pair of elements.
traits: [commutative]
kernel:
  map: min(x, y)
examples:
  - given: {x: {type: "f32[2]", data: [1, 5]}, y: {type: "f32[2]", data: [2, -7]}}
    expect: [{type: "f32[2]", data: [1, -7]}]
