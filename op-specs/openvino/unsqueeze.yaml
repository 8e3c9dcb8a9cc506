op: unsqueeze
since: 0
summary: Insert axes of size 1.
doc: >
  The elements, and what is known of their bounds, pass through without a copy. Unlike OpenVINO, this
  runs on every element type, keeps the rank when only the number of axes is known, and never changes
  a constant that it folds.


  A repeated axis is an error, as in NumPy. OpenVINO merges the repeats, so that there the output's rank
  cannot be told from the number of axes.
types:
  T: any
  I: integers
inputs:
  data:
    type: T[*]
    doc: The tensor to add axes to.
  axes:
    type: ["I[]", "I[?]"]
    doc: Where the new axes are in the output, in any order. A negative one counts from the end.
constraints:
  - check: axes.size >= 1
    message: axes must not be empty
outputs:
  output:
    type: T[..data.shape.insert_at(axes.values, 1)]
    doc: The elements of `data` in the new shape.
kernel: view
examples:
  - given: {data: {type: "i32[3]", data: [1, 2, 3]}, axes: 1}
    expect: [{type: "i32[3,1]", data: [1, 2, 3]}]
  - given: {data: "f32[n,7]", axes: [-1, 0]}
    expect: ["f32[1,n,7,1]"]
  - doc: The number of axes alone gives the rank.
    given: {data: "f32[4,3]", axes: "i64[1]"}
    expect: ["f32[1..=4,1..=4,1..=4]"]
  - doc: Symbolic elements and their bounds are kept.
    given: {data: {type: "i64[2]", data: [batch, 1..=8]}, axes: 0}
    expect: [{type: "i64[1,2]", data: [batch, 1..=8]}]
  - given: {data: "f32[2]", axes: []}
    error: must not be empty
  - given: {data: "f32[2]", axes: [0, -3]}
    error: names an axis twice
  - given: {data: "f32[2]", axes: [0, 0]}
    error: names an axis twice
  - given: {data: "f32[2]", axes: 2}
    error: axis 2 is out of range
