op: Identity
template: any_type_with_early_float8
summary: Pass a tensor on unchanged.
inputs:
  input:
    type: T[..dims]
    doc: Any tensor. Sequences and optionals are not covered.
outputs:
  output:
    type: T[..dims]
    doc: The same tensor.
    layout_of: input
kernel: view
versions:
  14: {note: ONNX also accepts sequences.}
  16: {note: ONNX also accepts optionals.}
examples:
  - given: {input: "f32[n,3]"}
    expect: ["f32[n,3]"]
  - given: {input: {type: "i64[2]", data: [4, 5]}}
    expect: [{type: "i64[2]", data: [4, 5]}]
