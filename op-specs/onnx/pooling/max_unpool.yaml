op: MaxUnpool
since: 9
template: sliding_window
summary: Put pooled maxima back where they came from, among zeros.
doc: Of two elements with the same index, the later stays.
types:
  T1: [f16, f32, f64]
  T2: [i64]
inputs:
  X:
    type: T1[n, c, ..spatial]
    doc: The maxima.
  I:
    type: T2[n, c, ..spatial]
    doc: Where each goes in the flattened output.
  output_shape:
    type: T2[?]
    optional: true
    doc: The shape of the output. By default it is the smallest that pools to the shape of `X`.
attrs:
  dilations: null
  kernel_shape:
    type: ints
    doc: The shape of the window that pooled.
let:
  kernel: kernel_shape
  gaps: "[1; r]"
  sizes: (0..r).map(|i| (spatial[i] - 1) * steps[i] + spans[i] - margins[i] - margins[r + i])
  dims: output_shape.map_or([n, c, ..sizes], |shape| shape.values)
constraints:
  - {id: dilations, check: null}
  - id: fits
    check: dims.len() == r + 2 && dims.all(|size| size >= 0)
    message: the output's shape {dims} must be {r + 2} numbers that are not negative
outputs:
  output:
    type: T1[..dims]
    doc: The maxima in their places.
kernel:
  body:
    zeros: onnx.Expand(tensor(T1, 0), [dims.product()])
    flat: onnx.ScatterElements(zeros, onnx.Reshape(I, [-1]), onnx.Reshape(X, [-1]))
    output: onnx.Reshape(flat, dims, allowzero = true)
versions:
  11: {note: ONNX spells out the default of `strides`.}
  22: {types: {T1: {add: [bf16]}}}
examples:
  - given: {X: "f32[n,c,h,w]", I: "i64[n,c,h,w]", kernel_shape: [2, 2], strides: [2, 2]}
    expect: ["f32[n,c,2*h,2*w]"]
  - given:
      X: {type: "f32[1,1,2]", data: [5, 7]}
      I: {type: "i64[1,1,2]", data: [1, 2]}
      output_shape: [1, 1, 5]
      kernel_shape: [2]
      strides: [2]
    expect: [{type: "f32[1,1,5]", data: [0, 5, 7, 0, 0]}]
  - given: {X: {type: "f32[1,1,1]", data: [5]}, I: {type: "i64[1,1,1]", data: [2]}, kernel_shape: [2]}
    error: index 2 is out of range
  - given: {X: "f32[1,1,2]", I: "i64[1,1,2]", output_shape: [4], kernel_shape: [2]}
    error: must be 3 numbers
