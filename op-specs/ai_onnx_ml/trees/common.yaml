templates:
  tree_nodes:
    attrs:
      nodes_featureids: {type: ints, doc: The feature that each node tests.}
      nodes_missing_value_tracks_true:
        type: ints
        optional: true
        doc: For each node, 1 if a feature that is NaN passes its test.

  # The nodes of all trees, leaves included, are in one list. Each is known by its tree and its number.
  numbered_trees:
    params: [vote]
    template: tree_nodes
    until: 4
    attrs:
      nodes_featureids: {optional: true}
      nodes_treeids: {type: ints, optional: true, doc: The tree of each node. A tree's first node is its root.}
      nodes_nodeids: {type: ints, optional: true, doc: The number of each node in its tree.}
      nodes_modes:
        type: strings
        optional: true
        doc: >
          For each node `LEAF`, or how the feature must compare with its threshold: `BRANCH_LEQ`, `BRANCH_LT`,
          `BRANCH_GTE`, `BRANCH_GT`, `BRANCH_EQ` or `BRANCH_NEQ`.
      nodes_values: {type: floats, optional: true, doc: The threshold of each node.}
      nodes_values_as_tensor: {type: tensor, optional: true, since: 3, doc: "The same, in any precision."}
      nodes_truenodeids: {type: ints, optional: true, doc: The number of the next node if the test passes.}
      nodes_falsenodeids: {type: ints, optional: true, doc: The number of the next node if it fails.}
      nodes_hitrates: {type: floats, optional: true, doc: How often each node is reached. It has no effect.}
      nodes_hitrates_as_tensor: {type: tensor, optional: true, since: 3, doc: "The same, in any precision."}
      ${vote}_treeids: {type: ints, optional: true, doc: "The tree of each vote, which is a weight that a leaf gives to a score."}
      ${vote}_nodeids: {type: ints, optional: true, doc: The leaf of each vote.}
      ${vote}_ids: {type: ints, optional: true, doc: The score that each vote goes to.}
      ${vote}_weights: {type: floats, optional: true, doc: The weight of each vote.}
      ${vote}_weights_as_tensor: {type: tensor, optional: true, since: 3, doc: "The same, in any precision."}
      base_values: {type: floats, optional: true, doc: "What is added to each score, by default 0."}
      base_values_as_tensor: {type: tensor, optional: true, since: 3, doc: "The same, in any precision."}
    kernel: rust

  tree_targets:
    attrs:
      n_targets:
        type: int
        optional: true
        doc: How many numbers are predicted for a sample, by default 1.
    let:
      targets: n_targets.unwrap_or(1)
    constraints:
      - check: targets >= 1
        message: n_targets must be at least 1, got {targets}
