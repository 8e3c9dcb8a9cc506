op: If
template: control_flow
summary: Compute one of two graphs, chosen by a condition.
doc: >
  The branches take no inputs, but may read the values of the graphs around them. When the
  condition is known, only its branch is inferred. Otherwise each branch is inferred for the sizes
  at which it runs, each output has what they agree on, and a branch that cannot be valid is taken
  not to run.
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
    type: any<V[*]>
    each: {result: "choose(cond.value, then_branch, else_branch, [])"}
    values: result
    doc: The outputs of the branch that ran.
versions:
  11: {note: The branches may give different shapes.}
  13: {note: The branches may give sequences.}
  16: {note: The branches may give optionals.}
