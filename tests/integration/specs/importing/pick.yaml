op: pick
summary: Give a vector as long as one axis.
types:
  T: basic
inputs:
  x: T[..dims]
attrs:
  axis: int
constraints:
  - check: in_range(axis, dims.len())
    message: there is no axis {axis}
outputs:
  y: T[dims[axis]]
examples:
  - given: {x: "u8[2,3]", axis: -1}
    expect: ["u8[3]"]
  - given: {x: "u8[2,3]", axis: 2}
    error: there is no axis 2
