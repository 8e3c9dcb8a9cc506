op: shape
since: 15
summary: List the dims of a tensor.
types:
  T: element
inputs:
  x:
    type: T[..dims]
    shape_only: true
    doc: The tensor to measure.
constraints:
  - check: dims.all(|d| d <= 2147483647)
    message: the dims {dims} do not fit in i32
outputs:
  y:
    type: i32[x.rank]
    values: dims
    doc: The dims.
kernel: values
examples:
  - given: {x: "f32[2,5]"}
    expect: [{type: "i32[2]", data: [2, 5]}]
  - given: {x: "f16[b,3]"}
    expect: [{type: "i32[2]", data: [b, 3]}]
---
op: flatten2d
since: 15
summary: Make a matrix, by merging the axes before a given one and the axes from it on.
doc: Unlike Core ML, this rejects an axis that is out of range.
types:
  T: element
inputs:
  x:
    type: T[..dims]
    doc: The tensor to flatten.
  axis:
    type: i32[]
    const: true
    default: 1
    doc: The first axis that goes into the columns, from minus the rank to the rank.
constraints:
  - check: abs(axis.value) <= x.rank
    message: axis {axis.value} is out of range for rank {x.rank}
outputs:
  y:
    type: T[dims[..axis.value].product(), dims[axis.value..].product()]
    doc: The same elements as a matrix.
kernel: view
examples:
  - given: {x: {type: "i32[2,1,2]", data: [1, 2, 3, 4]}, axis: 3}
    expect: [{type: "i32[4,1]", data: [1, 2, 3, 4]}]
  - given: {x: "f32[n,8,h,w]"}
    expect: ["f32[n,8*h*w]"]
  - given: {x: "f32[2,3]", axis: -3}
    error: out of range for rank 2
---
op: identity
since: 15
summary: Pass a value on unchanged.
types:
  T: [whole_byte_element, string]
inputs:
  x:
    type: ["T[*]", "seq<T[*]>"]
    doc: A tensor or a list.
outputs:
  y:
    type: any<T[*]>
    values: x
    layout_of: x
    doc: The same value.
kernel: view
examples:
  - given: {x: {type: "i32[2]", data: [1, 2]}}
    expect: [{type: "i32[2]", data: [1, 2]}]
  - given: {x: "seq<f32[n]>[3]"}
    expect: ["seq<f32[n]>[3]"]
