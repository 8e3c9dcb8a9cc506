op: If
summary: Compute one of two graphs, chosen by a condition.
doc: >
  The branches take no inputs, but may read the tensors of the graphs around them. When the
  condition is known, only its branch is inferred. Otherwise each output has what the branches
  agree on, and a branch that cannot be valid is taken not to run.
types:
  V: basic
inputs:
  cond:
    type: bool[*]
    doc: The condition, a tensor of one element.
attrs:
  then_branch:
    type: graph
    doc: The graph that runs when the condition is true.
  else_branch:
    type: graph
    doc: The graph that runs when it is false. Its outputs have the same element types, but may have other shapes.
constraints:
  - check: cond.size == 1
    message: the condition must have one element, got {cond.size}
outputs:
  outputs:
    type: V[*]
    variadic: true
    doc: The outputs of the branch that ran.
infer: rust
kernel: rust
versions:
  11: {note: The branches may give different shapes.}
  13: {}
  16: {types: {V: {add: [bf16]}}}
  19: {types: {V: {add: [float8]}}}
  21: {types: {V: {add: [i4, u4]}}}
  23: {types: {V: {add: [f4e2m1]}}}
  24: {types: {V: {add: [f8e8m0]}}}
  25: {types: {V: {add: [i2, u2]}}}
