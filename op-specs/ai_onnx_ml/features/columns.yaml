op: ArrayFeatureExtractor
summary: Pick some features of each sample.
types:
  T: [feature, string]
inputs:
  X:
    type: T[..samples, ?]
    doc: The features, along the last axis. A vector counts as a matrix of one row.
  Y:
    type: i64[*]
    doc: The positions to pick, in any shape.
let:
  rows: if samples.is_empty() { [1] } else { samples }
outputs:
  Z:
    type: T[..rows, Y.size]
    doc: The features that were picked.
kernel:
  body:
    Z: onnx.Reshape(onnx.Gather(X, Y, axis = -1), [..rows, Y.size], allowzero = true)
examples:
  - given: {X: {type: "string[3]", data: [a, b, c]}, Y: [[2], [0]]}
    expect: [{type: "string[1,2]", data: [c, a]}]
  - given: {X: {type: "f32[2,2]", data: [1, 2, 3, 4]}, Y: 1}
    expect: [{type: "f32[2,1]", data: [2, 4]}]
  - given: {X: "f32[80]", Y: "i64[n,5]"}
    expect: ["f32[1,5*n]"]
---
op: FeatureVectorizer
summary: Put the features of several tensors side by side.
types:
  T1: feature
inputs:
  X:
    type: T1[.., ?]
    variadic: true
    doc: Tensors with the same number of samples along their first axis. A vector is one sample.
attrs:
  inputdimensions:
    type: ints
    optional: true
    doc: How many features each input gives. More are cut off, and fewer are filled up with zeros.
let:
  count: sample_count(X[0].shape)
  widths: inputdimensions.unwrap_or([])
constraints:
  - check: widths.len() == X.len() && widths.all(|width| width >= 0)
    message: inputdimensions must have a size for each of {X.len()} inputs, got {widths}
  - check: X.all(|part| sample_count(part.shape) == count)
    message: the inputs differ in their number of samples
outputs:
  Y:
    type: f32[count, widths.sum()]
    doc: All features of each sample.
kernel:
  formula:
    Y[i, j]: |
      let k = (0..X.len()).find(|k| j < widths[..k + 1].sum()).unwrap_or(0);
      let own = j - widths[..k].sum();
      let given = X[k].size / count;
      if own < given { X[k][..unravel(i * given + own, X[k].shape)] } else { 0 }
examples:
  - given:
      X: [{type: "i64[2,2]", data: [1, 2, 3, 4]}, {type: "i64[2,1]", data: [5, 6]}]
      inputdimensions: [1, 2]
    expect: [{type: "f32[2,3]", data: [1, 5, 0, 3, 6, 0]}]
