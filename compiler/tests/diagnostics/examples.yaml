op: scale
summary: No example fits.
types:
  T: floats
inputs:
  x: T[n]
  more: {type: "T[n]", variadic: true, optional: true}
attrs:
  factor: {type: int, default: 1, since: 3}
outputs:
  y: T[n]
examples:
  - given: {x: "f32[2]", facter: 2}
    expect: ["f32[2]"]
  - given: {factor: 2}
    expect: ["f32[2]"]
  - given: {x: "f32[2]", factor: two}
    expect: ["f32[2]"]
  - given: {x: "i32[2]"}
    expect: ["i32[2]"]
  - given: {x: {type: "f32[2]", data: [1, 2, 3]}}
    expect: ["f32[2]"]
  - given: {x: f32}
    expect: ["double[2]"]
  - given: {x: "f32[2]", more: "f32[2]"}
    expect: ["f32[2]"]
  - given: {x: "f32[2]"}
    expect: ["f32[2]", "f32[2]"]
  - given: {x: "f32[2]"}
  - version: 0
    given: {x: "f32[2]"}
    expect: ["f32[2]"]
  - version: 2
    given: {x: "f32[2]", factor: 2}
    expect: ["f32[2]"]
  - given: {x: "f32[2,3]"}
    expect: ["f32[2]"]
  - given: {x: "f32[min(a,b)]"}
    expect: ["i32[?]"]
