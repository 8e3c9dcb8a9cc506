op: Pad
since: 2
template: any_type
summary: Add or remove elements at both ends of each axis.
doc:
  - >
    Negative amounts crop first, and the modes that copy elements draw on what is left. Those modes
    cannot crop more than an axis holds, or extend one that has nothing left. As in ONNX's
    reference, that is an error even if the result would be empty, where onnxruntime may give it.
  - "`reflect` goes on repeating if the padding is longer than the axis."
  - {since: 19, text: So does `wrap`.}
types:
  T: [f16, f32, f64]
  Tind: [i32, i64]
inputs:
  data:
    type: T[..dims]
    doc: The tensor to pad.
  pads:
    type: i64[count]
    since: 11
    or_attr: pads
    doc: The amount to add at the start of each axis, then the amount at the end of each.
  constant_value:
    type: ["T[]", "T[1]"]
    optional: true
    since: 11
    doc: The padding in `constant` mode, zero by default.
  axes:
    type: Tind[?]
    optional: true
    since: 18
    doc: The axes that `pads` refers to, all by default.
attrs:
  mode:
    type: enum
    values: [constant, reflect, edge]
    default: constant
    doc:
      - Whether the padding is a constant, the mirror image or the nearest element.
      - {since: 19, text: "`wrap` takes it from the other end."}
  pads:
    type: ints
    until: 10
    doc: The amount to add at the start of each axis, then the amount at the end of each.
  value:
    type: float
    default: 0.0
    until: 10
    doc: The padding in `constant` mode.
let:
  padded: axes.map_or(0..data.rank, |axes| wrap_axes(axes.values, data.rank))
  before: "[0; data.rank].with_all(padded, pads.values[..count / 2])"
  after: "[0; data.rank].with_all(padded, pads.values[count / 2..])"
  sizes: (0..data.rank).map(|i| before[i] + dims[i] + after[i])
constraints:
  - check: is_distinct(padded)
    message: axes {padded} repeat an axis
  - check: count == 2 * padded.len()
    message: pads must have two entries for each of {padded.len()} axes, got {count}
  - check: sizes.all(|size| size >= 0)
    message: pads {pads.values} remove more than {dims} holds
  - check: >
      mode == "constant"
        || padded.all(|i| dims[i] + min(before[i], 0) + min(after[i], 0) >= min(sizes[i], 1))
    message: mode {mode} has no elements to copy on an empty axis
outputs:
  output:
    type: T[..sizes]
    doc: The padded tensor.
kernel:
  formula:
    output[..p]: |
      let source = (0..data.rank).map(|a| pad_source(mode, p[a], before[a], dims[a], sizes[a]));
      data.get(..source).unwrap_or(value)
tuned: rust
versions:
  11:
    kernel:
      formula:
        output[..p]: |
          let source = (0..data.rank).map(|a| pad_source(mode, p[a], before[a], dims[a], sizes[a]));
          data.get(..source).unwrap_or(constant_value.map_or(0, |fill| fill.value))
    note: The amounts and the constant become inputs.
    types: {T: {add: [integers]}}
  13: {types: {T: {add: [bf16, bool, string, complex]}}}
  18: {note: Adds `axes`.}
  19:
    note: Adds the `wrap` mode.
    attrs: {mode: {values: {add: [wrap]}}}
examples:
  - given: {data: "f32[n,3,h,w]", pads: [1, 2, 1, -1], axes: [2, -1]}
    expect: ["f32[n,3,h+2,w+1]"]
  - given: {data: {type: "i32[1,2]", data: [1, 2]}, pads: [1, 0, 0, 1], constant_value: {type: "i32[]", data: [9]}}
    expect: [{type: "i32[2,3]", data: [9, 9, 9, 1, 2, 9]}]
  - given: {data: {type: "i32[3]", data: [1, 2, 3]}, pads: [3, 1], mode: reflect}
    expect: [{type: "i32[7]", data: [2, 3, 2, 1, 2, 3, 2]}]
  - given: {data: {type: "i32[3]", data: [1, 2, 3]}, pads: [2, -1], mode: edge}
    expect: [{type: "i32[4]", data: [1, 1, 1, 2]}]
  - given: {data: {type: "i32[3]", data: [1, 2, 3]}, pads: [-1, 3], mode: wrap}
    expect: [{type: "i32[5]", data: [2, 3, 2, 3, 2]}]
  - version: 2
    given: {data: {type: "f32[1]", data: [1.0]}, pads: [1, 0], value: 0.5}
    expect: [{type: "f32[2]", data: [0.5, 1.0]}]
  - given: {data: "f32[2,3]", pads: [1, 1]}
    error: two entries for each of 2 axes
  - given: {data: "f32[3]", pads: [-2, -2]}
    error: remove more than
  - given: {data: "f32[0]", pads: [1, 1], mode: edge}
    error: no elements to copy
  - doc: Cropping an empty axis is an error, although nothing would be copied.
    given: {data: "f32[0,2]", pads: [-1, 0, 1, 0], mode: reflect}
    error: no elements to copy
  - doc: So is extending one, although another axis is empty too.
    given: {data: "f32[1,0]", pads: [-1, 0, 2, 0], mode: edge}
    error: no elements to copy
  - given: {data: "f32[0,2]", pads: [-1, 0, 1, 1]}
    expect: ["f32[0,3]"]
  - given: {data: "f32[2,3]", pads: [1, 1, 1, 1], axes: [1, -1]}
    error: repeat an axis
---
op: CenterCropPad
since: 18
summary: Crop or pad with zeros around the center, to reach given sizes.
doc: Of an odd amount, the end of the axis gains or loses the larger half.
types:
  T: [basic, bf16]
  Tind: [i32, i64]
inputs:
  input_data:
    type: T[..dims]
    doc: The tensor to crop or pad.
  shape:
    type: Tind[count]
    doc: The new size of each axis in `axes`.
attrs:
  axes:
    type: ints
    optional: true
    doc: The axes to resize, all by default.
let:
  resized: wrap_axes(axes.unwrap_or(0..dims.len()), dims.len())
  sizes: dims.with_all(resized, shape.values)
  gains: sizes.zip(dims).map(|(new, old)| new - old)
  before: gains.map(|gain| if gain < 0 { ceil_div(gain, 2) } else { gain / 2 })
constraints:
  - check: is_distinct(resized)
    message: axes {resized} repeat an axis
  - check: count == resized.len()
    message: shape must have one entry for each of {resized.len()} axes, got {count}
  - check: shape.values.all(|size| size >= 0)
    message: shape {shape.values} must not be negative
outputs:
  output_data:
    type: T[..sizes]
    doc: The resized tensor.
kernel:
  body:
    output_data: onnx.Pad(input_data, [..before, ..gains.zip(before).map(|(gain, first)| gain - first)])
examples:
  - given: {input_data: "u8[h,w,3]", shape: [224, 224], axes: [0, 1]}
    expect: ["u8[224,224,3]"]
  - given: {input_data: {type: "i32[1,4]", data: [1, 2, 3, 4]}, shape: [4, 1]}
    expect: [{type: "i32[4,1]", data: [0, 2, 0, 0]}]
  - given: {input_data: "f32[4,4]", shape: [2]}
    error: one entry for each of 2 axes
