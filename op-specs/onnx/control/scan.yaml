op: Scan
since: 8
template: control_flow
summary: Run a graph on each slice of some tensors, passing a state from each to the next.
doc: >
  In version 8, axis 0 of every input and output is a batch whose members are scanned one by one,
  along axis 1.
inputs:
  sequence_lens:
    type: i64[?]
    optional: true
    until: 8
    doc: How many slices each member of the batch has. The outputs have zeros past that.
  initial_state_and_scan_inputs:
    type: V[*]
    variadic: true
    mixed: true
    doc: The state that the first step starts from, then the tensors to scan.
attrs:
  body:
    type: graph
    doc: It takes the state and a slice of each scanned tensor. It gives the next state, and any number of tensors to collect.
  num_scan_inputs:
    type: int
    doc: How many of the inputs are scanned.
  directions:
    type: bools
    optional: true
    until: 8
    doc: For each scanned tensor, whether to start from its end.
  scan_input_axes:
    type: ints
    optional: true
    since: 9
    doc: For each scanned tensor, the axis to slice. By default it is the first.
  scan_input_directions:
    type: bools
    optional: true
    since: 9
    doc: For each scanned tensor, whether to start from its end.
  scan_output_axes:
    type: ints
    optional: true
    since: 9
    doc: For each collected tensor, where its new axis goes. By default it is the first.
  scan_output_directions:
    type: bools
    optional: true
    since: 9
    doc: For each collected tensor, whether the last step comes first.
let:
  state: initial_state_and_scan_inputs[..-num_scan_inputs]
  scanned: initial_state_and_scan_inputs[-num_scan_inputs..]
  input_axes: scan_input_axes.unwrap_or([0; num_scan_inputs])
  backward: scan_input_directions.unwrap_or(directions.unwrap_or([false; num_scan_inputs]))
  results: |
    {
      let steps = scanned[0].shape[1];
      let lengths = sequence_lens.map_or([steps; scanned[0].shape[0]], |lens| lens.values);
      let states = state.map(|x| x.unstack(0));
      let members = scanned.map(|x| x.unstack(0));
      let runs = lengths.enumerate().map(|(b, length)| {
        let slices = members.zip(backward).map(|(x, back)| in_order(x[b].unstack(0)[..length], back));
        let ends = body.scan(states.map(|x| x[b]), slices);
        let padded = ends.1.map(|items| (0..steps).map(|t| if t < length { items[t] } else { items[0].zeros() }));
        [..ends.0, ..padded.map(|items| items.stack(0))]
      });
      (0..outputs.len()).map(|i| runs.map(|run| run[i]).stack(0))
    }
constraints:
  - check: 1 <= num_scan_inputs && num_scan_inputs <= initial_state_and_scan_inputs.len()
    message: num_scan_inputs must be from 1 to {initial_state_and_scan_inputs.len()}, got {num_scan_inputs}
  - check: input_axes.len() == num_scan_inputs && backward.len() == num_scan_inputs
    message: the axes and directions of the inputs must be given for each of the {num_scan_inputs} that are scanned
  - id: batch
    check: >
      initial_state_and_scan_inputs.all(|x| x.shape[0] == scanned[0].shape[0])
        && scanned.all(|x| x.shape[1] == scanned[0].shape[1])
    message: the inputs must agree on axis 0, and those that are scanned on axis 1 too
  - id: lengths
    check: >
      sequence_lens.is_none_or(|lens| lens.size == scanned[0].shape[0]
        && lens.values.all(|length| 1 <= length && length <= scanned[0].shape[1]))
    message: sequence_lens must have a length from 1 to {scanned[0].shape[1]} for each member of the batch
outputs:
  final_state_and_scan_outputs:
    type: V[*]
    each: {result: results}
    values: result
    doc: The state after the last step, then each collected tensor of all steps along a new axis.
versions:
  9:
    note: There is no batch, and any axis may be scanned.
    let:
      slices: scanned.enumerate().map(|(i, x)| in_order(x.unstack(input_axes[i]), backward[i]))
      ends: body.scan(state, slices)
      output_axes: scan_output_axes.unwrap_or([0; ends.1.len()])
      reversed: scan_output_directions.unwrap_or([false; ends.1.len()])
      results: "[..ends.0, ..ends.1.enumerate().map(|(i, items)| in_order(items, reversed[i]).stack(output_axes[i]))]"
    constraints:
      - id: batch
        check: scanned.zip(input_axes).all(|(x, axis)| in_range(axis, x.rank))
        message: the axes {input_axes} are out of range for ranks {scanned.map(|x| x.rank)}
      - id: lengths
        check: output_axes.len() == ends.1.len() && reversed.len() == ends.1.len()
        message: the axes and directions of the outputs must be given for each of the {ends.1.len()} that are collected
  11: {note: ONNX defines negative axes.}
