op: cond
since: 15
summary: Compute one of two graphs, chosen by a condition.
doc: >
  The branches take no inputs, but may read the values of the graphs around them. When the condition
  is known, only its branch is inferred. Otherwise each output has what the branches agree on. Core ML
  also needs them to agree on the shapes, which this does not check.
types:
  V: [whole_byte_element, string]
inputs:
  pred:
    type: bool[]
    doc: The condition.
attrs:
  true_fn:
    type: graph
    doc: The graph that runs when the condition is true.
  false_fn:
    type: graph
    doc: The graph that runs when it is false.
outputs:
  results:
    type: any<V[*]>
    each: {result: "choose(pred.value, true_fn, false_fn, [])"}
    values: result
    doc: The outputs of the branch that ran.
kernel: values
