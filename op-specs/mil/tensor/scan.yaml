op: cumsum
since: 15
template: along_one_axis
summary: Compute running sums along an axis.
types:
  T: [f16, f32, i32]
inputs:
  x:
    type: T[..dims]
    doc: The tensor to sum.
  axis:
    type: i32[]
    const: true
    default: 0
    doc: The axis to run along, or -1 for the last. Core ML takes no other negative axis.
  exclusive:
    type: bool[]
    const: true
    default: false
    doc: Whether each sum leaves out the element in its own place.
  reverse:
    type: bool[]
    const: true
    default: false
    doc: Whether to start from the end of the axis.
let:
  step: if reverse.value { -1 } else { 1 }
constraints:
  - check: axis.value >= -1
    message: the only negative axis is -1, got {axis.value}
outputs:
  y:
    type: T[..dims]
    doc: The sums.
kernel:
  formula:
    y[..p]: |
      let before = p.with(at, p[at] - step);
      y.get(..before).unwrap_or(0) + if exclusive[] { x.get(..before).unwrap_or(0) } else { x[..p] }
examples:
  - given: {x: {type: "i32[4]", data: [1, 2, 3, 4]}}
    expect: [{type: "i32[4]", data: [1, 3, 6, 10]}]
  - given: {x: {type: "f32[1,3]", data: [1, 2, 3]}, axis: -1, exclusive: true, reverse: true}
    expect: [{type: "f32[1,3]", data: [5, 3, 0]}]
  - given: {x: "f32[b,s]", axis: 1}
    expect: ["f32[b,s]"]
  - given: {x: "f32[2,3]", axis: -2}
    error: the only negative axis is -1
---
op: band_part
since: 15
summary: Keep a band around the diagonal of each matrix, and set the rest to zero.
doc: Unlike Core ML, this rejects a tensor with fewer than two axes.
types:
  T: element
inputs:
  x:
    type: T[..batch, m, n]
    doc: The matrices.
  lower:
    type: i32[]
    const: true
    default: -1
    doc: How many diagonals to keep below the main one. A negative number keeps them all.
  upper:
    type: i32[]
    const: true
    default: -1
    doc: How many diagonals to keep above the main one. A negative number keeps them all.
let:
  under: if lower.value < 0 { m } else { lower.value }
  over: if upper.value < 0 { n } else { upper.value }
outputs:
  y:
    type: T[..batch, m, n]
    doc: The bands.
kernel:
  formula:
    y[..b, i, j]: if i - j <= under && j - i <= over { x[..b, i, j] } else { 0 }
examples:
  - given: {x: {type: "i32[3,3]", data: [1, 2, 3, 4, 5, 6, 7, 8, 9]}, lower: 1, upper: 0}
    expect: [{type: "i32[3,3]", data: [1, 0, 0, 4, 5, 0, 0, 8, 9]}]
  - given: {x: "bool[b,s,s]", upper: 0}
    expect: ["bool[b,s,s]"]
