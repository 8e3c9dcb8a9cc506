op: Binarizer
summary: Replace each number by 1 if it exceeds a threshold, and otherwise by 0.
types:
  T: feature
inputs:
  X:
    type: T[..dims]
    doc: A tensor of any shape.
attrs:
  threshold:
    type: float
    default: 0.0
    doc: The greatest number that becomes 0.
outputs:
  Y:
    type: T[..dims]
    doc: The ones and zeros.
kernel:
  map: if X > threshold { 1 } else { 0 }
examples:
  - given: {X: {type: "i64[3]", data: [1, 2, -3]}, threshold: 1.5}
    expect: [{type: "i64[3]", data: [0, 1, 0]}]
---
op: Scaler
summary: Shift and scale each feature, as `(X - offset) * scale`.
types:
  T: feature
inputs:
  X:
    type: T[..samples, width]
    doc: The features, along the last axis.
attrs:
  offset:
    type: floats
    optional: true
    doc: What to subtract from each feature, or one number for all; by default 0.
  scale:
    type: floats
    optional: true
    doc: The factor of each feature, or one for all; by default 1.
let:
  offsets: offset.unwrap_or([0.0])
  factors: scale.unwrap_or([1.0])
constraints:
  - check: (offsets.len() == 1 || offsets.len() == width) && (factors.len() == 1 || factors.len() == width)
    message: offset and scale must have one number, or one for each of {width} features
outputs:
  Y:
    type: f32[..samples, width]
    doc: The scaled features.
kernel:
  body:
    numbers: onnx.Cast(X, to = if T == f64 { f64 } else { f32 })
    Y: onnx.Cast(onnx.Mul(onnx.Sub(numbers, offsets), factors), to = f32)
examples:
  - given: {X: {type: "i64[2,2]", data: [1, 2, 3, 4]}, offset: [1.0, 2.0], scale: [0.5]}
    expect: [{type: "f32[2,2]", data: [0, 0, 1, 1]}]
  - given: {X: "f32[n,3]", offset: [1.0, 2.0]}
    error: one for each of 3 features
---
op: Imputer
summary: Replace each missing number by a given one.
types:
  T: feature
inputs:
  X:
    type: T[..samples, width]
    doc: The features, along the last axis.
attrs:
  replaced_value_float:
    type: float
    default: 0.0
    doc: The float that stands for a missing one. It may be NaN.
  replaced_value_int64:
    type: int
    default: 0
    doc: The integer that stands for a missing one.
  imputed_value_floats:
    type: floats
    optional: true
    doc: The replacement for each feature, or one for all, if they are floats.
  imputed_value_int64s:
    type: ints
    optional: true
    doc: The same, if they are integers.
let:
  of_floats: T == f32 || T == f64
  floats: imputed_value_floats.unwrap_or([])
  integers: imputed_value_int64s.unwrap_or([])
  replacements: if of_floats { floats.len() } else { integers.len() }
constraints:
  - check: replacements == 1 || replacements == width
    message: there must be one replacement of the type of X, or one for each of {width} features
outputs:
  Y:
    type: T[..samples, width]
    doc: The features, with none missing.
kernel:
  body:
    - when: "!of_floats"
      steps:
        Y: onnx.Where(onnx.Equal(X, replaced_value_int64), integers, X)
    - when: replaced_value_float == replaced_value_float
      steps:
        Y: onnx.Where(onnx.Equal(X, replaced_value_float), floats, X)
    - steps:
        Y: onnx.Where(onnx.Equal(X, X), X, floats)
examples:
  - given: {X: {type: "f32[2,2]", data: [nan, 2, 0, nan]}, replaced_value_float: nan, imputed_value_floats: [7.0, 8.0]}
    expect: [{type: "f32[2,2]", data: [7, 2, 0, 8]}]
  - given: {X: {type: "i64[3]", data: [0, 2, 0]}, imputed_value_int64s: [5]}
    expect: [{type: "i64[3]", data: [5, 2, 5]}]
  - given: {X: "i64[n,3]", imputed_value_floats: [5.0]}
    error: one replacement of the type of X
---
op: Normalizer
summary: Divide each sample by its norm.
doc: >
  A sample whose norm is 0 stays as it is. When a file declares the shape of the output, onnxruntime
  writes that over the input, and with the `L2` norm it then loses the signs.
traits: [shape_withheld]
types:
  T: feature
inputs:
  X:
    type: ["T[?, ?]", "T[?]"]
    doc: A sample in each row, or one sample.
attrs:
  norm:
    type: enum
    values: [MAX, L1, L2]
    default: MAX
    doc: The greatest feature with its sign, the sum of the magnitudes, or the Euclidean length.
outputs:
  Y:
    type: f32[..X.shape]
    doc: The normalized samples.
kernel:
  body:
    - when: norm == "MAX"
      steps:
        numbers: onnx.Cast(X, to = f32)
        greatest: onnx.ReduceMax(numbers, [-1])
        Y: onnx.Where(onnx.Equal(greatest, 0.0), numbers, onnx.Div(numbers, greatest))
    - steps:
        Y: onnx.LpNormalization(onnx.Cast(X, to = f32), p = if norm == "L1" { 1 } else { 2 })
examples:
  - given: {X: {type: "i32[2,2]", data: [3, -4, 0, 0]}, norm: L2}
    expect: [{type: "f32[2,2]", data: [0.6, -0.8, 0, 0]}]
  - given: {X: {type: "f32[2]", data: [2, -4]}}
    expect: [{type: "f32[2]", data: [1, -2]}]
