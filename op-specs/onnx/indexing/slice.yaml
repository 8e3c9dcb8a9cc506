op: Slice
template: any_basic_type
summary: Take evenly spaced elements along some axes.
doc: >
  A negative start or end counts from the end of the axis, and one out of range is clamped. So the
  greatest integer ends a forward slice at the last element, and the least one ends a backward
  slice at the first. onnxruntime also reads the greatest integer that way in a backward slice,
  where ONNX gives nothing.

  A symbolic start or end that has one sign at all usual sizes, such as `-n`, is taken to have it, and
  that is reported as an assumption.
types:
  Tind: [i32, i64]
inputs:
  data:
    type: T[..dims]
    doc: The tensor to slice.
  starts:
    type: Tind[count]
    since: 10
    or_attr: starts
    doc: The first position on each axis.
  ends:
    type: Tind[count]
    since: 10
    or_attr: ends
    doc: The position to stop before on each axis.
  axes:
    type: Tind[count]
    optional: true
    since: 10
    or_attr: axes
    doc: The axes to slice, by default the first ones.
  steps:
    type: Tind[count]
    optional: true
    since: 10
    doc: The distance between positions on each axis, 1 by default. A negative step goes backward.
attrs:
  starts: {type: ints, until: 9, doc: The first position on each axis.}
  ends: {type: ints, until: 9, doc: The position to stop before on each axis.}
  axes: {type: ints, optional: true, until: 9, doc: "The axes to slice, by default the first ones."}
let:
  sliced: wrap_axes(axes.map_or(0..count, |axes| axes.values), data.rank)
  strides: steps.map_or([1; count], |steps| steps.values)
  firsts: (0..count).map(|i| slice_start(dims[sliced[i]], starts.values[i], strides[i]))
  sizes: (0..count).map(|i| slice_len(dims[sliced[i]], starts.values[i], ends.values[i], strides[i]))
  origin: "[0; data.rank].with_all(sliced, firsts)"
  distances: "[1; data.rank].with_all(sliced, strides)"
constraints:
  - check: is_distinct(sliced)
    message: axes {sliced} repeat an axis
  - check: strides.all(|step| step != 0)
    message: steps {strides} must not be 0
outputs:
  output:
    type: T[..dims.with_all(sliced, sizes)]
    doc: The elements that were taken.
    # A table that is cut to a symbolic length, and is no longer than that, stays a constant.
    values: >
      if T == f32 && sizes == dims.pick(sliced) && strides.all(|step| step > 0) {
        Some(data.values)
      } else { None }
kernel:
  formula:
    output[..p]: data[..(0..data.rank).map(|a| origin[a] + p[a] * distances[a])]
tuned: rust
versions:
  10: {note: "The attributes become inputs, and `steps` is added."}
  11: {note: ONNX defines negative axes.}
examples:
  - given: {data: "f32[b,s,64]", starts: [0, 32], ends: [9223372036854775807, 64], axes: [1, -1]}
    expect: ["f32[b,s,32]"]
  - given: {data: "f32[n]", starts: [0], ends: [512]}
    expect: ["f32[min(n,512)]"]
  - given: {data: "f32[n]", starts: [0], ends: [9223372036854775807], steps: [2]}
    expect: ["f32[(n+1)/2]"]
  - given: {data: {type: "i32[5]", data: [0, 1, 2, 3, 4]}, starts: [-1], ends: [-9223372036854775808], steps: [-2]}
    expect: [{type: "i32[3]", data: [4, 2, 0]}]
  - doc: Going backward, an end past the start gives nothing.
    given: {data: "f32[6]", starts: [4], ends: [9223372036854775807], steps: [-1]}
    expect: ["f32[0]"]
  - doc: Reversing an axis keeps its size.
    given: {data: "f32[(n-80)/320]", starts: [-1], ends: [-9223372036854775808], steps: [-1]}
    expect: ["f32[max((n-80)/320,0)]"]
  - doc: An empty axis stays empty.
    given: {data: "f32[3,0]", starts: [-1], ends: [-9223372036854775808], axes: [1], steps: [-2]}
    expect: ["f32[3,0]"]
  - version: 9
    given: {data: "f32[4,5]", starts: [1], ends: [-1], axes: [1]}
    expect: ["f32[4,3]"]
  - given: {data: "f32[4]", starts: [0], ends: [4], steps: [0]}
    error: must not be 0
  - given: {data: "f32[4,4]", starts: [0, 1], ends: [2, 3], axes: [1, -1]}
    error: repeat an axis
