op: transpose
template: layout_types
summary: Reorder the axes of a tensor.
doc: Unlike Core ML, this rejects a `perm` that repeats an axis.
inputs:
  x:
    type: T[..dims]
    doc: The tensor to transpose.
  perm:
    type: i32[count]
    const: true
    doc: For each output axis, the axis of `x` that it takes. Negative ones count from the end.
let:
  order: wrap_axes(perm.values, x.rank)
constraints:
  - check: count == x.rank
    message: perm {perm.values} must list all {x.rank} axes
  - check: is_permutation(order)
    message: perm {perm.values} must list each axis once
outputs:
  y:
    type: T[..dims.pick(order)]
    doc: The elements with their axes in the new order.
kernel: {permute: {axes: order}}
examples:
  - given: {x: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, perm: [1, 0]}
    expect: [{type: "i32[3,2]", data: [1, 4, 2, 5, 3, 6]}]
  - given: {x: "f16[b,h,w,3]", perm: [0, -1, 1, 2]}
    expect: ["f16[b,3,h,w]"]
  - given: {x: "f32[2,3]", perm: [1, -1]}
    error: must list each axis once
---
op: reverse
template: layout_types
summary: Reverse the order of the elements along some axes.
doc: Unlike Core ML, this rejects an axis that is out of range or listed twice.
inputs:
  x:
    type: T[..dims]
    doc: The tensor to reverse.
  axes:
    type: i32[?]
    const: true
    optional: true
    doc: The axes to reverse, all by default. Negative ones count from the end.
let:
  flipped: axes.map_or(0..x.rank, |axes| wrap_axes(axes.values, x.rank))
constraints:
  - check: is_distinct(flipped)
    message: axes {flipped} repeat an axis
outputs:
  y:
    type: T[..dims]
    doc: The reversed tensor.
kernel:
  formula:
    y[..p]: x[..p.with_all(flipped, flipped.map(|a| dims[a] - 1 - p[a]))]
examples:
  - given: {x: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, axes: [-1]}
    expect: [{type: "i32[2,3]", data: [3, 2, 1, 6, 5, 4]}]
  - given: {x: "bool[n,3]"}
    expect: ["bool[n,3]"]
  - given: {x: "f32[2,3]", axes: [2]}
    error: out of range
---
op: reverse_sequence
template: layout_types_with_positions
summary: Reverse the start of each sequence in a batch.
doc: >
  Unlike Core ML, this rejects `lengths` that do not have one entry for each sequence, and the same
  axis for the sequences and the batch. So at least one of the two axes must be given.
inputs:
  x:
    type: T[..dims]
    doc: The sequences.
  lengths:
    type: U[count]
    doc: How many elements to reverse in each sequence, from 0 to all of them.
  seq_axis:
    type: i32[]
    const: true
    default: 0
    doc: The axis along which a sequence runs.
  batch_axis:
    type: i32[]
    const: true
    default: 0
    doc: The axis that numbers the sequences.
let:
  time: wrap_axis(seq_axis.value, x.rank)
  batch: wrap_axis(batch_axis.value, x.rank)
constraints:
  - check: time != batch
    message: seq_axis and batch_axis must differ, and both are {time}
  - check: count == dims[batch]
    message: lengths must have an entry for each of {dims[batch]} sequences, got {count}
outputs:
  y:
    type: T[..dims]
    doc: The sequences, each with its start reversed and the rest as it was.
kernel:
  formula:
    y[..p]: |
      let length = below(lengths[p[batch]], dims[time] + 1, "the length");
      x[..p.with(time, if p[time] < length { length - 1 - p[time] } else { p[time] })]
examples:
  - given: {x: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, lengths: [2, 3], seq_axis: 1}
    expect: [{type: "i32[2,3]", data: [2, 1, 3, 6, 5, 4]}]
  - given: {x: "f32[t,b,8]", lengths: "i32[b]", batch_axis: 1}
    expect: ["f32[t,b,8]"]
  - given: {x: "f32[2,3]", lengths: "i32[3]", seq_axis: 1}
    error: an entry for each of 2 sequences
