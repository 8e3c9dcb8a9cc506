op: ReverseSequence
since: 10
summary: Reverse the start of each sequence in a batch.
types:
  T: basic
inputs:
  input:
    type: T[first, second, ..rest]
    doc: Sequences; the first two axes are time and batch.
  sequence_lens:
    type: i64[batch]
    doc: How many steps of each sequence to reverse.
attrs:
  batch_axis: {type: int, default: 1, doc: "The batch axis, 0 or 1."}
  time_axis: {type: int, default: 0, doc: "The time axis, 0 or 1."}
constraints:
  - check: is_permutation([batch_axis, time_axis])
    message: batch_axis {batch_axis} and time_axis {time_axis} must be 0 and 1, in either order
  - check: batch == input.shape[batch_axis]
    message: "{input.shape[batch_axis]} sequences need as many lengths, got {batch}"
  - check: "!is_static(sequence_lens) || batch > 64 || all_up_to(sequence_lens.values, input.shape[time_axis])"
    message: sequence_lens {sequence_lens.values} must be from 0 to {input.shape[time_axis]}
outputs:
  Y:
    type: T[first, second, ..rest]
    doc: The sequences, with later steps left in place.
kernel:
  formula:
    Y[..p]: |
      let length = below(sequence_lens[p[batch_axis]], input.shape[time_axis] + 1, "sequence length");
      let t = p[time_axis];
      input[..p.with(time_axis, if t < length { length - 1 - t } else { t })]
versions:
  28: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: "f32[t,b,16]", sequence_lens: "i64[b]"}
    expect: ["f32[t,b,16]"]
  - given: {input: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, sequence_lens: [2, 3], batch_axis: 0, time_axis: 1}
    expect: [{type: "i32[2,3]", data: [2, 1, 3, 6, 5, 4]}]
  - given: {input: "i32[2,1]", sequence_lens: [3]}
    error: sequence_lens [3] must be from 0 to 2
