op: reshape
summary: Give the same elements, in the same order, a new shape.
doc: >
  A 0 is a size like any other, and copies nothing. Beside a 0, any size would do for a -1. As in
  LiteRT, it then takes what is left over once the empty axes on both sides are left out.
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
  dims: >
    shape.values.map(|d| if d != -1 { d } else if presume(!given.contains(0)) {
      input.size / given.product()
    } else {
      input.shape.map(|n| max(n, 1)).product() / given.map(|n| max(n, 1)).product()
    })
constraints:
  - check: shape.values.all(|d| d >= -1) && shape.size - given.len() <= 1
    message: shape {shape.values} may have one -1, and no other negative dim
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
  - given: {input: "f32[2,0]", shape: [0, 5]}
    expect: ["f32[0,5]"]
  - given: {input: "f32[0,6]", shape: [0, 2, -1]}
    expect: ["f32[0,2,3]"]
  - given: {input: "f32[2,6]", shape: [-1, -1]}
    error: may have one -1
  - given: {input: "f32[2,6]", shape: [0, -1]}
    error: 12 elements do not fill
  - given: {input: "f32[2,6]", shape: [5, -1]}
    error: 12 elements do not fill
