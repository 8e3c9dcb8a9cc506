op: while_loop
summary: Apply a graph for as long as another gives true.
inputs:
  state: {type: "i64[*]", variadic: true}
attrs:
  body: graph
  test: graph
let:
  last: body.repeat_while(test, state)
outputs:
  results: {type: "i64[*]", each: {value: last}, values: value}
kernel: values
