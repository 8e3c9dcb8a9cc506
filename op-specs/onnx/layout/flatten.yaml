op: Flatten
template: any_type
summary: Merge the axes before and after a point into the two axes of a matrix.
types:
  T: [f16, f32, f64]
inputs:
  input:
    type: T[..dims]
    doc: A tensor of any rank.
attrs:
  axis:
    type: int
    default: 1
    doc: The first axis that goes into the columns. A negative one counts from the end.
constraints:
  - check: -input.rank <= axis && axis <= input.rank
    message: axis {axis} is out of range for rank {input.rank}
outputs:
  output:
    type: T[dims[..axis].product(), dims[axis..].product()]
    doc: The same elements as a matrix.
kernel: view
versions:
  9: {types: {T: basic}}
  11: {note: ONNX defines negative axes.}
examples:
  - given: {input: "f32[n,c,7,7]"}
    expect: ["f32[n,49*c]"]
  - given: {input: {type: "i32[2,2]", data: [1, 2, 3, 4]}, axis: 0}
    expect: [{type: "i32[1,4]", data: [1, 2, 3, 4]}]
  - given: {input: "f32[2,3,4]", axis: -1}
    expect: ["f32[6,4]"]
  - given: {input: "f32[2,3]", axis: 3}
    error: axis 3 is out of range
