op: join
summary: Concatenates matrices side by side.
types:
  T: any
inputs:
  a: T[rows, left]
  b: T[rows, right]
outputs:
  y: T[rows, left + right]
examples:
  - doc: Equality refines.
    given: {a: "f32[?,2]", b: "f32[5,3]"}
    expect: ["f32[5,5]"]
  - given: {a: "f32[1..=8,2]", b: "f32[4..,3]"}
    expect: ["f32[4..=8,5]"]
  - doc: A pattern gives the rank, and one input the element type.
    given: {a: "?[*]", b: "f32[n,1..=4]"}
    expect: ["f32[n,1..]"]
  - given: {a: "f32[4,2]", b: "f32[5,3]"}
    error: b must be T[rows, right], got f32[5,3], and rows is already 4
  - given: {a: "f32[4,2]", b: "i32[4,3]"}
    error: b is i32, but T is already f32
  - given: {a: "f32[4294967296,4294967296]", b: "f32[*]"}
    error: overflows
---
op: choose
summary: Has dims that depend on undecided conditions.
inputs:
  x: f32[n]
outputs:
  joined: f32[if n % 2 == 0 { 3 } else { 7 }]
  least: f32[if n < 512 { n } else { 512 }]
  cancelled: f32[(n + 4) - n]
examples:
  - given: {x: "f32[n]"}
    expect: ["f32[3..=7]", "f32[min(n,512)]", "f32[4]"]
  - given: {x: "f32[?]"}
    expect: ["f32[3..=7]", "f32[0..=512]", "f32[4]"]
---
op: guarded
summary: Has a choice that stays exact, and one whose arm may divide by zero.
inputs:
  x: f32[n, m]
outputs:
  counted: f32[n + (n >= 1) as int]
  divided: f32[if m == 0 { 0 } else { n / m }]
examples:
  - given: {x: "f32[n,m]"}
    expect: ["f32[n+min(n,1)]", "f32[?]"]
---
op: survivor
summary: Has an arm that always fails.
inputs:
  x: f32[n]
outputs:
  y: f32[if n == 3 { n * 2 } else { x.shape[1] }]
examples:
  - doc: The other arm's condition is assumed.
    given: {x: "f32[n]"}
    expect: ["f32[6]"]
---
op: parts
summary: Has optional and variadic outputs.
types:
  U: floats
inputs:
  x: f32[n]
attrs:
  sizes: {type: ints, optional: true}
  to: {type: dtype, binds: U, default: f32}
outputs:
  count: {type: "i64[]", values: "[n]"}
  found: {type: "U[0..=n]", optional: true}
  parts: {type: "U[size]", optional: true, each: {size: "sizes.unwrap_or([n])"}}
examples:
  - given: {x: "f32[n]"}
    outputs: 1
    expect: [{type: "i64[]", data: [n]}]
  - given: {x: "f32[5]", sizes: [2, 3], to: f16}
    expect: [5, "f16[0..=5]", "f16[2]", "f16[3]"]
  - given: {x: "f32[5]", sizes: [2, 3]}
    outputs: 3
    error: gives 2 outputs, but 1 are asked for
