op: Clip
since: 6
template: map_input_to_output
summary: Limit each element to an interval.
doc: >
  If `min` is above `max`, every element becomes `max`. NaN stays NaN. Without a limit an infinity
  stays too, as in ONNX's reference, while onnxruntime makes it the largest finite number.
inputs:
  min:
    type: ["T[]", "T[1]"]
    optional: true
    since: 11
    or_attr: min
    doc: The lower limit; by default there is none.
  max:
    type: ["T[]", "T[1]"]
    optional: true
    since: 11
    or_attr: max
    doc: The upper limit; by default there is none.
attrs:
  min:
    type: float
    default: -3.4028234663852886e+38
    until: 10
    doc: The lower limit.
  max:
    type: float
    default: 3.4028234663852886e+38
    until: 10
    doc: The upper limit.
kernel:
  map: >
    {
      let raised = max(input, min.unwrap_or(input));
      min(raised, max.unwrap_or(raised))
    }
versions:
  11:
    note: The limits become inputs, and have no defaults.
    attrs:
      min: {default: null}
      max: {default: null}
  12: {types: {T: {add: [integers]}}}
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: {type: "i8[3]", data: [-5, 1, 5]}, min: {type: "i8[]", data: [0]}}
    expect: [{type: "i8[3]", data: [0, 1, 5]}]
  - doc: An absent limit leaves even the largest numbers alone.
    given: {input: {type: "f64[2]", data: [-1.0e+300, 5]}, max: {type: "f64[]", data: [2]}}
    expect: [{type: "f64[2]", data: [-1.0e+300, 2]}]
  - version: 6
    given: {input: {type: "f32[3]", data: [-5, 1, 5]}, min: 3.0, max: 2.0}
    expect: [{type: "f32[3]", data: [2, 2, 2]}]
  - given: {input: "f32[3]", min: "f32[3]"}
    error: min must be
