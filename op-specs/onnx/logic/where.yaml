op: Where
since: 9
summary: Choose each element from one of two tensors.
types:
  T: basic
inputs:
  condition:
    type: bool[*]
    doc: Where to choose `X`. All three inputs are broadcast together.
  X:
    type: T[*]
    doc: The elements for where the condition is true.
  Y:
    type: T[*]
    doc: The elements for where it is false.
outputs:
  output:
    type: T[..broadcast_all([condition.shape, X.shape, Y.shape])]
    doc: The chosen elements.
kernel:
  map: if condition { X } else { Y }
versions:
  16: {types: {T: {add: [bf16]}}}
examples:
  - given:
      condition: {type: "bool[2,1]", data: [true, false]}
      X: {type: "i64[2]", data: [1, 2]}
      Y: {type: "i64[]", data: [9]}
    expect: [{type: "i64[2,2]", data: [1, 2, 9, 9]}]
  - given: {condition: "bool[2]", X: "f32[1]", Y: "f32[3]"}
    error: do not broadcast
