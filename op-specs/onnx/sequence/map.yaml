op: SequenceMap
since: 17
summary: Run a graph on each member of a sequence.
types:
  T: basic
  V: basic
inputs:
  input_sequence:
    type: seq<T[*]>
    doc: The members to run the graph on.
  additional_inputs:
    type: ["V[*]", "seq<V[*]>"]
    variadic: true
    optional: true
    mixed: true
    doc: Further arguments. A tensor goes to every run, and a sequence of the same length gives each run one member.
attrs:
  body:
    type: graph
    doc: It takes one tensor for each input, and gives one for each output.
let:
  members: input_sequence.members()
  others: additional_inputs.map(|x| if x.is_sequence() { x.members() } else { [x; members.len()] })
outputs:
  out_sequence:
    type: seq<V[*]>
    each: {results: "body.scan([], [members, ..others]).1"}
    values: results
    doc: For each output of the graph, what all runs gave.
kernel: values
