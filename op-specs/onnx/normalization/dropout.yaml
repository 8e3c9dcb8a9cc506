op: Dropout
since: 7
summary: Pass the input on, or in training zero random elements and scale up the rest.
types:
  T: [f16, f32, f64]
inputs:
  data:
    type: T[..dims]
    doc: The tensor to thin out.
  ratio:
    type: ["T1[]", "T1[1]"]
    optional: true
    since: 12
    or_attr: ratio
    doc: The chance that training drops an element, at least 0 and below 1. It is 0.5 by default.
  training_mode:
    type: ["T2[]", "T2[1]"]
    optional: true
    since: 12
    doc: Whether to drop anything, false by default.
attrs:
  ratio:
    type: float
    default: 0.5
    until: 11
    doc: The chance that training drops an element. These versions never train.
  seed:
    type: int
    optional: true
    since: 12
    doc: With a seed, every run drops the same elements, though not those of other runtimes.
let:
  training: training_mode.is_some_and(|flag| flag.value)
  chance: ratio.value
  mask_type: T
constraints:
  - check: "!training || 0 <= chance && chance < 1"
    message: in training, ratio must be at least 0 and below 1, got {chance}
outputs:
  output:
    type: T[..dims]
    doc: What is kept, divided by the chance of keeping it.
  mask:
    type: T[..dims]
    optional: true
    doc: Which elements are kept.
kernel:
  body:
    - when: training
      steps:
        kept: onnx.GreaterOrEqual(onnx.RandomUniform(shape = dims, seed = seed.map(|seed| seed as float)), chance)
        output: onnx.Where(kept, onnx.Div(data, 1.0 - chance), 0.0)
        mask: onnx.Cast(kept, to = mask_type)
    - steps:
        output: data
        mask: onnx.Cast(onnx.Expand(true, dims), to = mask_type)
deterministic: false
versions:
  10:
    let: {mask_type: bool}
    types: {T1: [bool]}
    outputs: {mask: {type: "T1[..dims]"}}
  12:
    note: The ratio becomes an input, and another selects training.
    types: {T1: [f16, f32, f64], T2: [bool]}
    outputs: {mask: {type: "T2[..dims]"}}
  13: {types: {T: {add: [bf16]}}}
  22: {types: {T: {add: [float8]}, T1: {add: [bf16, float8]}}}
examples:
  - given: {data: {type: "f32[2]", data: [1, 2]}}
    outputs: 2
    expect: [{type: "f32[2]", data: [1, 2]}, {type: "bool[2]", data: [true, true]}]
  - version: 7
    given: {data: {type: "f32[1]", data: [3]}, ratio: 0.9}
    outputs: 2
    expect: [{type: "f32[1]", data: [3]}, {type: "f32[1]", data: [1]}]
  - doc: Training scales up what it keeps.
    given: {data: {type: "f32[4]", data: [1, 2, 3, 4]}, training_mode: true, seed: 2}
    outputs: 2
    expect: [{type: "f32[4]", data: [0, 4, 6, 0]}, {type: "bool[4]", data: [false, true, true, false]}]
  - given:
      data: {type: "f32[1]", data: [3]}
      ratio: {type: "f32[]", data: [1]}
      training_mode: {type: "bool[]", data: [true]}
    error: ratio must be at least 0 and below 1, got 1
