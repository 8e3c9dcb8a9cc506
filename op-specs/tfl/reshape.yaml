op: reshape
summary: Give the same elements, in the same order, a new shape.
types:
  T: any
inputs:
  input:
    type: T[*]
    doc: The tensor to reshape.
  shape:
    type: i32[?]
    doc: The new dims. One may be -1, for whatever is left over.
let:
  given: shape.values.filter(|d| d != -1)
  dims: shape.values.map(|d| if d == -1 { input.size / given.product() } else { d })
constraints:
  - check: shape.values.all(|d| d >= -1) && shape.size - given.len() <= 1
    message: shape {shape.values} may have one -1, and no other negative dim
  - check: "!(shape.values.contains(-1) && given.contains(0))"
    message: the -1 in shape {shape.values} is ambiguous beside an empty axis
  - check: dims.product() == input.size
    message: "{input.size} elements do not fill shape {shape.values}"
outputs:
  output:
    type: T[..dims]
    doc: The elements of `input` in the new shape.
kernel: view
examples:
  - given: {input: {type: "i32[6]", data: [1, 2, 3, 4, 5, 6]}, shape: [-1, 3]}
    expect: [{type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}]
  - given: {input: "f32[n,4,4]", shape: [-1, 16]}
    expect: ["f32[n,16]"]
  - given: {input: "f32[2,6]", shape: [-1, -1]}
    error: may have one -1
  - given: {input: "f32[0,6]", shape: [0, -1]}
    error: is ambiguous
  - given: {input: "f32[2,6]", shape: [5, -1]}
    error: 12 elements do not fill
