op: SVMRegressor
template: [samples, support_vectors, transformed]
summary: Predict a number from how alike a sample is to each support vector.
doc: onnxruntime ignores `post_transform`.
attrs:
  n_supports:
    type: int
    default: 0
    doc: The number of support vectors.
  one_class:
    type: bool
    default: false
    doc: Whether the result is 1 for a positive sum and -1 for any other, as in finding outliers.
let:
  vectors: n_supports
constraints:
  - check: rho_count == 1 && weight_count == if vectors > 0 { vectors } else { width }
    message: there must be one rho, and a coefficient for each support vector or else each feature
outputs:
  Y:
    type: f32[count, 1]
    doc: The predictions.
kernel: rust
examples:
  - given:
      X: [[1.0, 2.0]]
      support_vectors: [1.0, 0.0, 0.0, 1.0]
      n_supports: 2
      coefficients: [1.0, -1.0]
      rho: [0.5]
      kernel_type: POLY
      kernel_params: [1.0, 1.0, 2.0]
    expect: [{type: "f32[1,1]", data: [-4.5]}]
---
op: SVMClassifier
template: [classifier, support_vectors]
with: {integer_labels: classlabels_ints}
summary: Choose the class that wins most contests between two classes.
doc: >
  The contest of classes `i < j` sums over the support vectors of both, and `i` wins if the sum is
  positive. `coefficients` has a row for each class but one: row `j - 1` weighs the vectors of `i`, and
  row `i` those of `j`. A linear model has a row of coefficients and a score for each class instead.


  With two classes onnxruntime differs twice. It does not apply `post_transform` to a single sum, and a
  linear model may choose the second class though the first scores higher.
attrs:
  vectors_per_class:
    type: ints
    optional: true
    doc: How many of the support vectors belong to each class.
  prob_a:
    type: floats
    optional: true
    doc: For each contest, the `a` of `1 / (1 + exp(a * sum + b))`, the chance that its first class wins.
  prob_b:
    type: floats
    optional: true
    doc: The `b` for each contest.
let:
  shares: vectors_per_class.unwrap_or([])
  vectors: shares.sum()
  contests: classes * (classes - 1) / 2
  chances: prob_a.map_or(0, |all| all.len())
constraints:
  - check: vectors == 0 || classes >= 2 && shares.len() == classes && shares.all(|share| share >= 0)
    message: vectors_per_class must have a count for each of two or more classes
  - check: weight_count == if vectors > 0 { (classes - 1) * vectors } else { classes * width }
    message: "{weight_count} coefficients do not suit {classes} classes"
  - check: if vectors > 0 { rho_count == contests } else { rho_count >= 1 }
    message: there must be a rho for each of {contests} contests
  - check: chances == prob_b.map_or(0, |all| all.len()) && (chances == 0 || chances == contests)
    message: prob_a and prob_b must both have a number for each of {contests} contests
outputs:
  Z:
    type: f32[count, if vectors > 0 && chances == 0 { max(contests, 2) } else { classes }]
    doc: >
      With `prob_a`, the probability of each class. Otherwise the sum of each contest; a single sum
      `s` gives `-s` and `s`.
examples:
  - given:
      X: [[2.0], [-1.0]]
      support_vectors: [1.0, -1.0]
      vectors_per_class: [1, 1]
      coefficients: [0.5, -0.5]
      rho: [0.0]
      classlabels_strings: [plus, minus]
    expect: [{type: "string[2]", data: [plus, minus]}, {type: "f32[2,2]", data: [-2, 2, 1, -1]}]
