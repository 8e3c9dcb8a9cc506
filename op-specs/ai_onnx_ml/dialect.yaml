dialect: ai_onnx_ml
summary: Classical machine learning, as in ONNX's domain `ai.onnx.ml`, in versions 1 to 5.
doc: >
  Models from scikit-learn, XGBoost and LightGBM are exported in these ops. Each row of a matrix is a
  sample and each column a feature, and a vector is one sample. Where ONNX's text leaves a case open,
  the op does as onnxruntime does.
traits:
  shape_withheld: A written model does not declare the type of the output, unless it is an output of the model.
type_sets:
  feature: [f32, f64, i32, i64]
functions:
  sample_count:
    doc: The number of samples in a matrix or a vector of this shape.
    params: {dims: ints}
    body: if dims.len() == 1 { 1 } else { dims[0] }
templates:
  samples:
    types:
      T: feature
    inputs:
      X:
        type: ["T[?, ?]", "T[?]"]
        doc: A sample in each row, or one sample.
    let:
      count: sample_count(X.shape)
      width: X.shape[-1]

  transformed:
    attrs:
      post_transform:
        type: enum
        values: [NONE, SOFTMAX, LOGISTIC, SOFTMAX_ZERO, PROBIT]
        default: NONE
        doc: >
          What is applied to the scores of each sample. `SOFTMAX_ZERO` is a softmax in which scores of 0
          take no part and stay 0. `PROBIT` is the inverse of the normal distribution function.

  classifier:
    params: [integer_labels]
    template: [samples, transformed]
    attrs:
      $integer_labels:
        type: ints
        optional: true
        doc: The label of each class, if labels are integers.
      classlabels_strings:
        type: strings
        optional: true
        doc: The label of each class, if labels are strings.
    let:
      named: classlabels_strings.map_or(0, |labels| labels.len())
      numbered: $integer_labels.map_or(0, |labels| labels.len())
      classes: named + numbered
    constraints:
      - check: (named > 0) != (numbered > 0)
        message: give the labels either as integers or as strings
    outputs:
      Y:
        type: (if named > 0 { string } else { i64 })[count]
        doc: The label of each sample's class.
      Z:
        type: f32[count, classes]
        doc: The score of each class.
    kernel: rust
