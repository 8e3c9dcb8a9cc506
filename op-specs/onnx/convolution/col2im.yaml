op: Col2Im
since: 18
template: sliding_window
summary: Add unfolded windows back into the images that they cover.
doc: With dilations on three spatial axes, onnxruntime differs from ONNX's reference and from this op.
types:
  T: [basic, bf16]
inputs:
  input:
    type: T[n, rows, places]
    doc: A row for each channel and tap, and a column for each place of the window.
  image_shape:
    type: i64[axes]
    doc: The spatial sizes of the output.
  block_shape:
    type: i64[axes]
    doc: The shape of the window.
let:
  spatial: image_shape.values
  kernel: block_shape.values
constraints:
  - check: spatial.all(|size| size >= 0)
    message: image_shape {spatial} must not be negative
  - check: rows % kernel.product() == 0
    message: "{rows} rows do not divide into windows of shape {kernel}"
  - check: places == sizes.product()
    message: the window takes {sizes} places, but the input has {places} columns
outputs:
  output:
    type: T[n, rows / kernel.product(), ..spatial]
    doc: The images, with a sum where windows overlap.
kernel:
  formula:
    output[i, q, ..at]: |
      positions(kernel).map(|tap| {
        let place = window_over(at, tap, steps, gaps, before);
        let exists = place.zip(sizes).all(|(index, size)| 0 <= index && index < size);
        if exists { input[i, q * kernel.product() + ravel(tap, kernel), ravel(place, sizes)] } else { 0 }
      }).sum()
examples:
  - given: {input: "f32[n,48,4]", image_shape: [8, 8], block_shape: [4, 4], strides: [4, 4]}
    expect: ["f32[n,3,8,8]"]
  - given: {input: {type: "i32[1,2,2]", data: [1, 2, 10, 20]}, image_shape: [1, 3], block_shape: [1, 2]}
    expect: [{type: "i32[1,1,1,3]", data: [1, 12, 20]}]
  - given: {input: "f32[1,4,5]", image_shape: [3, 3], block_shape: [2, 2]}
    error: but the input has 5 columns
