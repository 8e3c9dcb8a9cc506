op: Identity
template: any_type_with_early_float8
summary: Pass a value on unchanged.
inputs:
  input:
    type: ["T[*]"]
    doc: Any value.
outputs:
  output:
    type: any<T[*]>
    values: input
    layout_of: input
    doc: The same value.
kernel: view
versions:
  14:
    note: It may be a sequence.
    inputs: {input: {type: {add: ["seq<T[*]>"]}}}
  16:
    note: It may be an optional.
    inputs: {input: {type: "any<T[*]>"}}
examples:
  - given: {input: "seq<f32[n]>[2]"}
    expect: ["seq<f32[n]>[2]"]
  - version: 13
    given: {input: "seq<f32[n]>[2]"}
    error: must be T[*], got seq
  - given: {input: "f32[n,3]"}
    expect: ["f32[n,3]"]
  - given: {input: {type: "i64[2]", data: [4, 5]}}
    expect: [{type: "i64[2]", data: [4, 5]}]
