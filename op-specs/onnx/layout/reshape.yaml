op: Reshape
since: 5
template: any_type_with_early_float8
summary: Give the same elements, in the same order, a new shape.
doc: >
  A symbolic entry of `shape` is taken to be a size, not one of the special values 0 and -1,
  and that is reported as an assumption.
inputs:
  data:
    type: T[*]
    doc: The tensor to reshape.
  shape:
    type: i64[?]
    doc: The new dims. One may be -1, for whatever is left over, and 0 copies the dim of `data` on that axis.
attrs:
  allowzero:
    type: bool
    default: false
    since: 14
    doc: Whether a 0 in `shape` means an empty axis instead.
let:
  wanted: >
    shape.values.enumerate().map(|(i, d)| {
      let is_copy = i < data.rank && d == data.shape[i];
      if allowzero || presume_unless(is_copy, d > 0) || d != 0 { d } else { data.shape[i] }
    })
  given: wanted.filter(|d| presume(d >= 0))
  dims: wanted.map(|d| if presume(d >= 0) { d } else { data.size / given.product() })
constraints:
  - check: wanted.all(|d| presume(d >= 0) || d == -1) && given.len() + 1 >= wanted.len()
    message: shape {shape.values} may have one -1 and no other negative entry
  - check: given.len() == wanted.len() || given.all(|d| d != 0)
    message: the -1 in shape {shape.values} is ambiguous beside an empty axis
  - check: dims.product() == data.size
    message: "{data.size} elements do not fill shape {shape.values}"
outputs:
  reshaped:
    type: T[..dims]
    doc: The elements of `data` in the new shape.
kernel: view
versions:
  14: {note: Adds `allowzero`.}
examples:
  - given: {data: "f32[b,s,768]", shape: [0, -1, 12, 64]}
    expect: ["f32[b,s,12,64]"]
  - doc: A copied dim counts when -1 is worked out.
    given: {data: "f32[3,4,5]", shape: [0, -1, 2]}
    expect: ["f32[3,10,2]"]
  - given: {data: "f32[0,5,3]", shape: [0, 0, 7], allowzero: true}
    expect: ["f32[0,0,7]"]
  - doc: The length of `shape` alone gives the rank.
    given: {data: "f32[2,6]", shape: "i64[3]"}
    expect: ["f32[?,?,?]"]
  - given: {data: {type: "i32[4]", data: [1, 2, 3, 4]}, shape: [2, -1]}
    expect: [{type: "i32[2,2]", data: [1, 2, 3, 4]}]
  - given: {data: "f32[2,6]", shape: [5, -1]}
    error: 12 elements do not fill
  - given: {data: "f32[2,6]", shape: [-1, -1]}
    error: may have one -1
  - given: {data: "f32[0,6]", shape: [0, -1]}
    error: is ambiguous
  - doc: So is a -1 beside a literal 0.
    given: {data: "f32[0,6]", shape: [0, -1], allowzero: true}
    error: is ambiguous
