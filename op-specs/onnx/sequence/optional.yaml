op: Optional
template: on_optionals
summary: Make an optional that holds a value, or holds nothing.
inputs:
  input:
    type: ["T[*]", "seq<T[*]>"]
    optional: true
    doc: The value to hold.
attrs:
  type:
    type: tensor
    optional: true
    doc: If there is no input, the type of what the optional could hold. It needs no elements.
constraints:
  - check: input.is_some() || r#type.is_some()
    message: either the input or its type must be given
outputs:
  output:
    type: optional<any<T[*]>>
    values: if let Some(x) = input { optional_of(x) } else { r#type.map(|x| none_like(x)) }
    doc: The optional.
examples:
  - given: {input: "f32[n]"}
    expect: ["optional<f32[n]>[1]"]
  - given: {type: "seq<i64[2]>"}
    expect: ["optional<seq<i64[2]>>[0]"]
  - error: either the input or its type
---
op: OptionalHasElement
template: on_optionals
summary: Tell whether an optional holds a value.
inputs:
  input:
    type: optional<any<T[*]>>
    doc: The optional.
outputs:
  output:
    type: bool[]
    values: "[input.is_some_and(|x| x.has_element())]"
    doc: Whether it holds a value.
versions:
  18:
    note: A tensor or a sequence gives true, and no input gives false.
    inputs: {input: {type: "any<T[*]>", optional: true}}
examples:
  - given: {input: "optional<f32[n]>"}
    expect: ["bool[]"]
  - given: {input: "optional<f32[n]>[0]"}
    expect: [{type: "bool[]", data: [false]}]
  - given: {input: "f32[n]"}
    expect: [{type: "bool[]", data: [true]}]
  - expect: [{type: "bool[]", data: [false]}]
---
op: OptionalGetElement
template: on_optionals
summary: Take the value out of an optional.
inputs:
  input:
    type: optional<any<T[*]>>
    doc: An optional that holds a value.
outputs:
  output:
    type: any<T[*]>
    values: input.element()
    doc: The tensor or sequence that it holds.
versions:
  18:
    note: A tensor or a sequence is passed on as it is.
    inputs: {input: {type: "any<T[*]>"}}
examples:
  - given: {input: "optional<seq<f32[n]>[2]>"}
    expect: ["seq<f32[n]>[2]"]
  - given: {input: {type: "optional<i32[2]>", data: [[4, 5]]}}
    expect: [{type: "i32[2]", data: [4, 5]}]
  - given: {input: "optional<f32[n]>[0]"}
    error: the optional holds nothing
