templates:
  gated_unit:
    types:
      T: floats
    inputs:
      A:
        type: T[..dims]
        doc: The gate.
      B:
        type: T[..dims]
        doc: The values, in the same shape.
    outputs:
      Y:
        type: T[..dims]
        doc: The values, each times the activation of its gate.

  softmax_family:
    template: map_input_to_output
    attrs:
      axis:
        type: int
        default: 1
        doc: The first axis of a group, which also spans all later axes.
    let:
      first: wrap_axis(axis, input.rank)
      last: input.rank - 1
      outer: "[..dims[..first], ..dims[last + 1..]]"
      inner: dims[first..last + 1]
    constraints:
      - check: in_range(axis, input.rank)
        message: axis {axis} is out of range for rank {input.rank}
    versions:
      11: {note: ONNX defines negative axes.}
      13:
        note: A group lies along one axis, by default the last.
        types: {T: {add: [bf16]}}
        attrs:
          axis:
            default: -1
            doc: The axis along which a group lies.
        let:
          last: first

  normalized_exponentials:
    template: softmax_family
    kernel:
      formula:
        top[..g < outer]: positions(inner).map(|k| input[..g[..first], ..k, ..g[first..]]).max()
        total[..g < outer]: positions(inner).map(|k| exp(input[..g[..first], ..k, ..g[first..]] - top[..g])).sum()
    tuned: rust
