op: const
since: 15
summary: Produce a constant.
types:
  T: [whole_byte_element, string, i4, u1, u2, u3, u4, u6]
inputs:
  val:
    type: T[..dims]
    const: true
    doc: The constant.
outputs:
  y:
    type: T[..dims]
    doc: The same tensor.
kernel: view
examples:
  - given: {val: {type: "f16[2]", data: [0.5, 2]}}
    expect: [{type: "f16[2]", data: [0.5, 2]}]
  - given: {val: "f32[2]"}
    error: const
---
op: fill
since: 15
summary: Make a tensor of a given shape, with one value everywhere.
types:
  T: element
inputs:
  shape:
    type: i32[?]
    doc: The dims.
  value:
    type: T[]
    const: true
    default: 0.0
    doc: The value, which also sets the element type.
constraints:
  - check: shape.values.all(|d| d >= 0)
    message: shape {shape.values} must not be negative
outputs:
  y:
    type: T[..shape.values]
    doc: The filled tensor.
kernel:
  formula:
    y[..p]: value[]
examples:
  - given: {shape: [1, 3], value: 7}
    expect: [{type: "i32[1,3]", data: [7, 7, 7]}]
  - given: {shape: "i32[2]"}
    expect: ["f32[?,?]"]
  - given: {shape: [2, -1]}
    error: must not be negative
---
op: fill_like
since: 16
summary: Make a tensor in the shape of another, with one value everywhere.
types:
  T: element
  U: element
inputs:
  ref_tensor:
    type: T[..dims]
    shape_only: true
    doc: The tensor whose shape is taken.
  value:
    type: U[]
    const: true
    default: 0.0
    doc: The value, which also sets the element type.
outputs:
  y:
    type: U[..dims]
    doc: The filled tensor.
kernel:
  formula:
    y[..p]: value[]
examples:
  - given: {ref_tensor: {type: "f32[2]", data: [4, 5]}, value: true}
    expect: [{type: "bool[2]", data: [true, true]}]
  - given: {ref_tensor: "i32[b,s]"}
    expect: ["f32[b,s]"]
---
op: range_1d
since: 15
summary: Count from a start toward an end in equal steps.
types:
  T: [f16, f32, i32]
inputs:
  end:
    type: T[]
    doc: The number to stop before.
  start:
    type: T[]
    doc: The first number.
  step:
    type: T[]
    doc: The step, which may be negative.
constraints:
  - check: step.value != 0
    message: step must not be 0
outputs:
  y:
    type: T[max(ceil((end.value - start.value) / step.value), 0)]
    doc: "`start + i * step` for each `i` that stays short of the end."
kernel:
  formula:
    y[i]: start[] + i * step[]
examples:
  - given: {end: 0, start: 7, step: -3}
    expect: [{type: "i32[3]", data: [7, 4, 1]}]
  - given: {end: {type: "i32[]", data: [n]}, start: 0, step: 1}
    expect: ["i32[n]"]
  - given: {end: 1.0, start: 0.0, step: 0.0}
    error: must not be 0
---
op: one_hot
since: 15
summary: Turn each index into a vector that marks that position.
doc: An index that is negative, or past the end of the vector, marks nothing.
types:
  T: element
inputs:
  indices:
    type: i32[..dims]
    doc: The positions to mark.
  one_hot_vector_size:
    type: i32[]
    doc: The length of a vector.
  axis:
    type: i32[]
    const: true
    default: -1
    doc: Where the axis of the vectors is in the result. A negative one counts from its end.
  on_value:
    type: T[]
    const: true
    default: 1
    doc: The value at a marked position.
  off_value:
    type: T[]
    const: true
    default: 0
    doc: The value everywhere else.
let:
  at: wrap_axis(axis.value, indices.rank + 1)
  depth: one_hot_vector_size.value
constraints:
  - check: depth >= 0
    message: one_hot_vector_size must not be negative, got {depth}
outputs:
  y:
    type: T[..dims.insert_at([at], depth)]
    doc: A vector for each index.
kernel:
  formula:
    y[..p]: if indices[..p.without([at])] == p[at] { on_value[] } else { off_value[] }
examples:
  - given: {indices: [2, 0], one_hot_vector_size: 3}
    expect: [{type: "i32[2,3]", data: [0, 0, 1, 1, 0, 0]}]
  - given: {indices: "i32[b,s]", one_hot_vector_size: 10, axis: 1, on_value: 0.9, off_value: 0.1}
    expect: ["f32[b,10,s]"]
  - given: {indices: [0], one_hot_vector_size: -1}
    error: must not be negative
