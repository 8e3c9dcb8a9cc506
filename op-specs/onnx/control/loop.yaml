op: Loop
template: control_flow
summary: Run a graph again and again, passing values from each trip to the next.
doc: >
  The loop ends after `M` trips, or when the body says so. As in onnxruntime, the body can end it
  even if `cond` is left out.
inputs:
  M:
    type: i64[*]
    optional: true
    doc: The most trips, as one number. By default there is no limit.
  cond:
    type: bool[*]
    optional: true
    doc: Whether to make the first trip, as one element. By default it is made.
  v_initial:
    type: ["V[*]"]
    variadic: true
    mixed: true
    doc: The values that the first trip starts from.
attrs:
  body:
    type: graph
    doc: >
      It takes the number of the trip, the condition and the carried values. It gives whether to go
      on, the carried values for the next trip, and any number of tensors to collect.
let:
  ends: body.repeat(M.map_or(i64::MAX, |m| m.value), cond.map_or(true, |c| c.value), v_initial)
outputs:
  v_final_and_scan_outputs:
    type: any<V[*]>
    each: {result: "[..ends.0, ..ends.1.map(|items| items.stack(0))]"}
    values: result
    doc: The carried values after the last trip, then each collected tensor of all trips along a new first axis.
versions:
  11:
    note: There need be no carried value.
    inputs: {v_initial: {optional: true}}
  13:
    note: Sequences may be carried.
    inputs: {v_initial: {type: {add: ["seq<V[*]>"]}}}
  16:
    note: Optionals may be carried.
    inputs: {v_initial: {type: "any<V[*]>"}}
