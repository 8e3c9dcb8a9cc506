op: while_loop
since: 15
summary: Apply a graph to some values, for as long as another graph gives true for them.
doc: >
  Both graphs take the values, and may read those of the graphs around them. A dim that the body
  keeps stays exact, and any other becomes unknown.
types:
  V: [whole_byte_element, string]
inputs:
  loop_vars:
    type: any<V[*]>
    variadic: true
    mixed: true
    doc: The values to start from.
attrs:
  cond:
    type: graph
    doc: The graph that tells whether to go on.
  body:
    type: graph
    doc: The graph that gives the next values.
outputs:
  results:
    type: any<V[*]>
    each: {result: "body.repeat_while(cond, loop_vars)"}
    values: result
    doc: The first values for which `cond` is false.
kernel: values
