op: Split
since: 2
template: any_basic_type
summary: Cut a tensor into parts along an axis.
inputs:
  input:
    type: T[..dims]
    doc: The tensor to cut.
  split:
    type: i64[?]
    optional: true
    since: 13
    or_attr: split
    doc: The size of each part. By default the parts are equal.
attrs:
  axis:
    type: int
    default: 0
    doc: The axis to cut. A negative one counts from the end.
  split:
    type: ints
    optional: true
    until: 12
    doc: The size of each part. By default the parts are equal.
  num_outputs:
    type: int
    optional: true
    since: 18
    doc: Instead of `split`, the number of parts. The last is smaller if the axis does not divide evenly.
let:
  at: wrap_axis(axis, input.rank)
  n: dims[at]
  parts: num_outputs.unwrap_or(outputs.len())
  sizes: >
    if let Some(split) = split {
      split.values
    } else if num_outputs.is_some() {
      [..[ceil_div(n, parts); parts - 1], n - (parts - 1) * ceil_div(n, parts)]
    } else {
      [n / parts; parts]
    }
constraints:
  - id: parts
    check: split.is_some() || n % parts == 0
    message: an axis of size {n} does not split into {parts} equal parts
  - check: num_outputs.is_none_or(|count| count >= 1)
    message: num_outputs must be at least 1, got {parts}
  - check: sizes.all(|size| size >= 0) && sizes.sum() == n
    message: an axis of size {n} does not split into {sizes}
outputs:
  outputs:
    type: T[..dims.with(at, size)]
    variadic: true
    each: {size: sizes}
    doc: The parts, in order.
kernel:
  formula:
    outputs[k][..p]: input[..p.with(at, sizes[..k].sum() + p[at])]
tuned: rust
versions:
  11: {note: ONNX defines negative axes.}
  13: {note: "`split` becomes an input."}
  18:
    note: Adds `num_outputs`, which allows uneven parts.
    constraints:
      - id: parts
        check: split.is_some() != num_outputs.is_some()
        message: exactly one of split and num_outputs must be given
examples:
  - given: {input: "f32[b,s,96]", split: [64, 32], axis: -1}
    outputs: 2
    expect: ["f32[b,s,64]", "f32[b,s,32]"]
  - given: {input: "f32[2,11]", axis: 1, num_outputs: 4}
    outputs: 4
    expect: ["f32[2,3]", "f32[2,3]", "f32[2,3]", "f32[2,2]"]
  - version: 13
    given: {input: {type: "i32[2,2]", data: [1, 2, 3, 4]}, axis: 1}
    outputs: 2
    expect: [{type: "i32[2,1]", data: [1, 3]}, {type: "i32[2,1]", data: [2, 4]}]
  - doc: Four parts of 2 leave less than nothing for the fifth.
    given: {input: "f32[7]", num_outputs: 5}
    outputs: 5
    error: an axis of size 7 does not split into
  - version: 13
    given: {input: "f32[7]"}
    outputs: 2
    error: does not split into 2 equal parts
  - doc: The sizes add up, but one is negative.
    given: {input: "f32[4]", split: [5, -1]}
    outputs: 2
    error: does not split into
