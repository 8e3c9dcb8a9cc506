op: pick
summary: Give the first vector.
doc: |
  Prose may look like YAML's anchors:
  - &x is a reference
  - &x again
  - *x reads through it
inputs:
  x: i32[n]
  other: {type: "i32[n]", optional: true}
attrs:
  side: {type: enum, values: [left, right], default: left}
outputs:
  y: i32[n]
kernel:
  map: x
examples:
  - given: {x: [1, 2]}
    expect: [{type: "i32[2]", data: [1, 2]}]
