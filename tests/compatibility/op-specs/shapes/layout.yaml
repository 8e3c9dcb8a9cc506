op: swap
summary: Swap the axes of a matrix.
types:
  T: any
inputs:
  x: T[m, n]
outputs:
  y: T[n, m]
kernel:
  permute: {axes: "[1, 0]"}
lower:
  tfl:
    y: tfl.transpose(x, [1, 0])
examples:
  - given: {x: "f32[a,b]"}
    expect: ["f32[b,a]"]
---
op: rows
summary: See a tensor as rows of a given width.
types:
  T: any
inputs:
  x: T[*]
  width: {type: "i64[]", const: true, or_attr: width}
attrs:
  width: {type: int, optional: true}
constraints:
  - check: width.value >= 1 && x.size % width.value == 0
outputs:
  y: T[x.size / width.value, width.value]
kernel: view
examples:
  - given: {x: "f32[n,6]", width: 3}
    expect: ["f32[2*n,3]"]
---
op: squared_columns
summary: Square a matrix and swap its axes.
inputs:
  x: f32[m, n]
outputs:
  y: f32[n, m]
kernel:
  body:
    squared: frozen.square::<4>(x)
    y: frozen.swap(squared)
examples:
  - given: {x: {type: "f32[1,2]", data: [2, 3]}}
    expect: [{type: "f32[2,1]", data: [4, 9]}]
---
op: extents
summary: List the dims of a tensor, and count its elements.
types:
  T: any
inputs:
  x: {type: "T[*]", shape_only: true}
outputs:
  dims: {type: "i64[x.rank]", values: x.shape}
  size: {type: "i64[]", values: "[x.size]", optional: true}
kernel: values
examples:
  - given: {x: "f32[2,3]"}
    outputs: 2
    expect: [{type: "i64[2]", data: [2, 3]}, {type: "i64[]", data: [6]}]
