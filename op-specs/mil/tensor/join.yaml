op: concat
template: joined_values
summary: Join tensors along an axis.
doc: Scalars count as vectors of one element.
inputs:
  values:
    type: T[*]
    variadic: true
    doc: Tensors that agree on every other axis.
  axis:
    type: i32[]
    const: true
    doc: The axis to join along. A negative one counts from the end.
  interleave:
    type: bool[]
    const: true
    default: false
    doc: Whether to take one slice from each tensor in turn. They must then have one shape.
let:
  scalars: first.is_empty()
  dims: if scalars { [1] } else { first }
  at: wrap_axis(axis.value, dims.len())
  sizes: values.map(|x| if scalars { 1 } else { x.shape[at] })
  in_turn: interleave.value
constraints:
  - check: scalars || values.all(|x| x.shape.without([at]) == first.without([at]))
    message: the values may differ only on axis {axis.value}, got {values.map(|x| x.shape)}
  - check: "!in_turn || sizes.all(|size| size == sizes[0])"
    message: to interleave, the values must have one size on axis {axis.value}, got {sizes}
outputs:
  y:
    type: T[..dims.with(at, sizes.sum())]
    doc: The joined tensor.
kernel:
  formula:
    start[k < values.len()]: start.get(k - 1).map_or(0, |before| before + sizes[k - 1])
    y[..p]: |
      let count = values.len();
      let k = if in_turn { p[at] % count } else { (0..count).filter(|k| start[k] <= p[at]).max() };
      let i = if in_turn { p[at] / count } else { p[at] - start[k] };
      values[k][..p.with(at, i)[..first.len()]]
examples:
  - given: {values: [{type: "i32[2]", data: [1, 2]}, {type: "i32[1]", data: [3]}], axis: 0}
    expect: [{type: "i32[3]", data: [1, 2, 3]}]
  - given: {values: [{type: "i32[2]", data: [1, 2]}, {type: "i32[2]", data: [7, 8]}], axis: 0, interleave: true}
    expect: [{type: "i32[4]", data: [1, 7, 2, 8]}]
  - given: {values: [{type: "i32[]", data: [4]}, {type: "i32[]", data: [5]}], axis: 0}
    expect: [{type: "i32[2]", data: [4, 5]}]
  - given: {values: ["f16[b,past,64]", "f16[b,s,64]"], axis: -2}
    expect: ["f16[b,past+s,64]"]
  - given: {values: ["f32[2,3]", "f32[2,4]"], axis: 0}
    error: may differ only on axis 0
---
op: stack
template: joined_values
summary: Join tensors along a new axis.
inputs:
  values:
    type: T[*]
    variadic: true
    doc: Tensors of one shape.
  axis:
    type: i32[]
    const: true
    doc: Where the new axis is in the result. A negative one counts from its end.
let:
  at: wrap_axis(axis.value, first.len() + 1)
constraints:
  - check: values.all(|x| x.shape == first)
    message: the values must have one shape, got {values.map(|x| x.shape)}
outputs:
  y:
    type: T[..first.insert_at([at], values.len())]
    doc: The stacked tensor.
kernel:
  formula:
    y[..p]: values[p[at]][..p.without([at])]
examples:
  - given: {values: [{type: "i32[2]", data: [1, 2]}, {type: "i32[2]", data: [7, 8]}], axis: -1}
    expect: [{type: "i32[2,2]", data: [1, 7, 2, 8]}]
  - given: {values: ["f32[n,4]", "f32[n,4]", "f32[n,4]"], axis: 1}
    expect: ["f32[n,3,4]"]
  - given: {values: ["f32[2]", "f32[3]"], axis: 0}
    error: must have one shape
---
op: split
since: 15
template: along_one_axis
summary: Cut a tensor into parts along an axis.
doc: >
  At least one of `num_splits` and `split_sizes` must be given. Unlike Core ML, this rejects sizes
  that do not add up to the axis, or that are not `num_splits` many.
types:
  T: element
inputs:
  x:
    type: T[..dims]
    doc: The tensor to cut.
  num_splits:
    type: i32[]
    const: true
    optional: true
    doc: The number of parts.
  split_sizes:
    type: i32[?]
    const: true
    optional: true
    doc: The size of each part. By default the parts are equal.
  axis:
    type: i32[]
    const: true
    doc: The axis to cut. A negative one counts from the end.
let:
  n: dims[at]
  count: num_splits.map_or(split_sizes.map_or(0, |sizes| sizes.size), |count| count.value)
  sizes: if let Some(sizes) = split_sizes { sizes.values } else { [n / count; count] }
constraints:
  - check: num_splits.is_some() || split_sizes.is_some()
    message: num_splits or split_sizes must be given
  - check: count >= 1
    message: there must be at least one part, got {count}
  - check: split_sizes.is_some() || n % count == 0
    message: an axis of size {n} does not split into {count} equal parts
  - check: sizes.len() == count
    message: num_splits is {count}, but split_sizes has {sizes.len()} entries
  - check: sizes.all(|size| size >= 0) && sizes.sum() == n
    message: an axis of size {n} does not split into {sizes}
outputs:
  parts:
    type: T[..dims.with(at, size)]
    variadic: true
    each: {size: sizes}
    doc: The parts, in order.
kernel:
  formula:
    parts[k][..p]: x[..p.with(at, sizes[..k].sum() + p[at])]
examples:
  - given: {x: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, split_sizes: [1, 2], axis: 1}
    expect: [{type: "i32[2,1]", data: [1, 4]}, {type: "i32[2,2]", data: [2, 3, 5, 6]}]
  - given: {x: "f16[b,2*d]", num_splits: 2, axis: -1}
    expect: ["f16[b,d]", "f16[b,d]"]
  - given: {x: "f32[5]", split_sizes: [2, 2], axis: 0}
    outputs: 2
    error: does not split into [2, 2]
