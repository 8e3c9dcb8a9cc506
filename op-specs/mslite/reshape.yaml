op: reshape
summary: Give the same elements, in the same order, a new shape.
doc: >
  While the value of `shape` is unknown, so are the output's dims, and they are checked when the op
  runs. Unlike MindSpore Lite, this rejects a fractional dim, a second -1, a -1 that does not divide
  evenly or that stands beside an empty axis, and a 0 past the input's rank.


  A 0 always copies a dim. MindSpore Lite leaves it 0 when `x` is empty, so there `[2,0]` reshaped to
  `[0,0]` loses its 2. That would make each copied dim depend on all the others, and no symbolic shape
  could be exact.
types:
  T: any
  S: [i8, i32, i64, u32, f32]
inputs:
  x:
    type: T[*]
    doc: The tensor to reshape.
  shape:
    type: S[?]
    or_attr: shape
    doc: The new dims. One may be -1, for whatever is left over, and 0 copies the dim of `x` on that axis.
attrs:
  shape:
    type: ints
    optional: true
    doc: The new dims, in place of the input.
  format:
    type: enum
    values: [NCHW, NHWC]
    default: NHWC
    doc: The layout that the op was converted for. It does not affect the result.
let:
  entries: shape.values.map(|d| d as int)
  wanted: entries.enumerate().map(|(i, d)| if d == 0 { x.shape[i] } else { d })
  given: wanted.filter(|d| d != -1)
  dims: wanted.map(|d| if d == -1 { x.size / given.product() } else { d })
constraints:
  - check: shape.values.all(|d| d == d as int && d >= -1)
    message: shape {shape.values} must hold whole numbers, none below -1
  - check: "!entries[x.rank..].contains(0)"
    message: shape {entries} has a 0 past the input's rank, {x.rank}
  - check: wanted.len() - given.len() <= 1
    message: shape {entries} may have only one -1
  - check: "!(wanted.contains(-1) && wanted.contains(0))"
    message: the -1 in shape {entries} is ambiguous beside an empty axis
  - check: dims.product() == x.size
    message: "{x.size} elements do not fill shape {entries}"
outputs:
  y:
    type: T[..dims]
    layout_of: x
    doc: The elements of `x` in the new shape, with its layout tag.
kernel: view
examples:
  - given: {x: {type: "i32[6]", data: [1, 2, 3, 4, 5, 6]}, shape: [-1, 3]}
    expect: [{type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}]
  - given: {x: "f32[n,8,8,3]@NHWC", shape: {type: "f32[4]", data: [0, -1, 1, 3]}}
    expect: ["f32[n,64,1,3]@NHWC"]
  - given: {x: "f32[4,2]", shape: {type: "i64[1]", data: [8]}}
    expect: ["f32[8]"]
  - doc: A 0 copies a dim of an empty tensor too.
    given: {x: "f32[2,0]", shape: [0, 0]}
    expect: ["f32[2,0]"]
  - doc: Of the sizes 1 to 4, only 3 divides evenly.
    given: {x: "f32[1..=4]", shape: [-1, 3]}
    expect: ["f32[1,3]"]
  - doc: The length of `shape` alone gives the rank.
    given: {x: "f32[2,6]", shape: "i32[3]"}
    expect: ["f32[?,?,?]"]
  - given: {x: "f32[2,6]", shape: {type: "f32[2]", data: [2.5, 4]}}
    error: must hold whole numbers
  - given: {x: "f32[12]", shape: [12, 0]}
    error: past the input's rank
  - given: {x: "f32[2,6]", shape: [-1, -1]}
    error: only one -1
  - given: {x: "f32[0,6]", shape: [0, -1]}
    error: is ambiguous
  - given: {x: "f32[2,6]", shape: [5, -1]}
    error: 12 elements do not fill
