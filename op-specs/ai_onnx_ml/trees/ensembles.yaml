op: TreeEnsembleRegressor
template: [samples, numbered_trees, tree_targets, transformed]
with: {vote: target}
summary: Predict numbers by combining the leaves that a sample reaches in some decision trees.
doc: With one target, onnxruntime ignores every `post_transform` but `PROBIT`.
attrs:
  aggregate_function:
    type: enum
    values: [AVERAGE, SUM, MIN, MAX]
    default: SUM
    doc: How the votes for a target combine. `AVERAGE` divides their sum by the number of trees.
outputs:
  Y:
    type: f32[count, targets]
    doc: The predictions.
examples:
  - given: &stump
      X: [[0.5], [2.0]]
      nodes_treeids: [0, 0, 0]
      nodes_nodeids: [0, 1, 2]
      nodes_modes: [BRANCH_LEQ, LEAF, LEAF]
      nodes_featureids: [0, 0, 0]
      nodes_values: [0.5, 0.0, 0.0]
      nodes_truenodeids: [1, 0, 0]
      nodes_falsenodeids: [2, 0, 0]
      target_treeids: [0, 0]
      target_nodeids: [1, 2]
      target_ids: [0, 0]
      target_weights: [10.0, 20.0]
      base_values: [1.0]
    expect: [{type: "f32[2,1]", data: [11, 21]}]
  - given: {<<: *stump, nodes_falsenodeids: [0, 0, 0]}
    error: a tree leads in a circle
  - given: {<<: *stump, nodes_featureids: [3, 0, 0]}
    error: feature 3 is out of range
---
op: TreeEnsembleClassifier
template: [classifier, numbered_trees]
with: {integer_labels: classlabels_int64s, vote: class}
summary: Choose the class that gets the most weight from the leaves that a sample reaches in some decision trees.
doc: >
  If there are two classes and all votes go to one score `s`, that speaks for the second class. With no
  `post_transform` and no negative weight it is a probability, and the scores are `1 - s` and `s`.
  Otherwise they are `-s` and `s`, before the transform.


  If each of two classes has votes of its own, the greater score wins as among more classes. onnxruntime
  instead chooses the second whenever its score is positive, and with `base_values` gives other scores.
examples:
  - given:
      X: [[1], [5]]
      nodes_treeids: [0, 0, 0]
      nodes_nodeids: [0, 1, 2]
      nodes_modes: [BRANCH_LT, LEAF, LEAF]
      nodes_featureids: [0, 0, 0]
      nodes_values: [5.0, 0.0, 0.0]
      nodes_truenodeids: [1, 0, 0]
      nodes_falsenodeids: [2, 0, 0]
      class_treeids: [0, 0]
      class_nodeids: [1, 2]
      class_ids: [0, 0]
      class_weights: [0.25, 1.0]
      classlabels_strings: [small, large]
    expect: [{type: "string[2]", data: [small, large]}, {type: "f32[2,2]", data: [0.75, 0.25, 0, 1]}]
---
op: TreeEnsemble
since: 5
template: [tree_nodes, tree_targets]
summary: Predict numbers by combining the leaves that a sample reaches in some decision trees.
doc: >
  Inner nodes and leaves are in separate lists, and each is known by its position.
  onnxruntime takes the `post_transform` 1 for `LOGISTIC` and 2 for `SOFTMAX`, against ONNX's text.
types:
  T: [f16, f32, f64]
inputs:
  X:
    type: T[count, ?]
    doc: A sample in each row.
attrs:
  tree_roots: {type: ints, doc: The first node of each tree.}
  nodes_modes:
    type: tensor
    doc: >
      The test of each node: the feature is at most (0), below (1), at least (2), above (3), equal to (4) or
      unequal to (5) the threshold, or is in a set (6).
  nodes_splits: {type: tensor, doc: The threshold of each node.}
  membership_values: {type: tensor, optional: true, doc: "The sets in the order of their nodes, with a NaN after each."}
  nodes_truenodeids: {type: ints, doc: The next node or leaf if the test passes.}
  nodes_trueleafs: {type: ints, doc: "For each node, 1 if that is a leaf."}
  nodes_falsenodeids: {type: ints, doc: The next node or leaf if the test fails.}
  nodes_falseleafs: {type: ints, doc: "For each node, 1 if that is a leaf."}
  nodes_hitrates: {type: tensor, optional: true, doc: How often each node is reached. It has no effect.}
  leaf_targetids: {type: ints, doc: The target that each leaf gives its weight to.}
  leaf_weights: {type: tensor, doc: The weight of each leaf.}
  aggregate_function:
    type: int
    default: 1
    doc: "How the weights for a target combine: their sum over the number of trees (0), their sum (1), the least (2) or the greatest (3)."
  post_transform:
    type: int
    default: 0
    doc: "`NONE` (0), `SOFTMAX` (1), `LOGISTIC` (2), `SOFTMAX_ZERO` (3) or `PROBIT` (4), as in TreeEnsembleRegressor."
constraints:
  - check: 0 <= aggregate_function && aggregate_function <= 3
    message: aggregate_function must be from 0 to 3, got {aggregate_function}
  - check: 0 <= post_transform && post_transform <= 4
    message: post_transform must be from 0 to 4, got {post_transform}
outputs:
  Y:
    type: T[count, targets]
    doc: The predictions.
kernel: rust
examples:
  - given:
      X: {type: "f64[2,1]", data: [3, 4]}
      tree_roots: [0]
      nodes_modes: {type: "u8[1]", data: [6]}
      nodes_featureids: [0]
      nodes_splits: {type: "f64[1]", data: [0]}
      membership_values: {type: "f64[3]", data: [1, 3, nan]}
      nodes_truenodeids: [0]
      nodes_trueleafs: [1]
      nodes_falsenodeids: [1]
      nodes_falseleafs: [1]
      leaf_targetids: [0, 1]
      leaf_weights: {type: "f64[2]", data: [10, 20]}
      n_targets: 2
    expect: [{type: "f64[2,2]", data: [10, 0, 0, 20]}]
