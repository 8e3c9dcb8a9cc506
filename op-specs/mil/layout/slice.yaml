op: slice_by_index
template: [layout_types_with_positions, sliced_input, strided_slice]
summary: Take evenly spaced elements along each axis.
doc: >
  This is Python's `x[begin:end:stride]` on each axis. So a position out of range is clamped, and a
  slice that ends before it begins is empty, which Core ML rejects for some constant positions. Unlike
  Core ML, this rejects a position out of range on an axis that is squeezed.

  A symbolic position that has one sign at all usual sizes, such as `-n`, is taken to have it, and
  that is reported as an assumption.
outputs:
  y:
    type: T[..sizes.pick(kept)]
    doc: The elements that were taken.
kernel:
  formula:
    y[..p]: x[..firsts.with_all(kept, kept.zip(p).map(|(a, i)| firsts[a] + i * steps[a]))]
examples:
  - given: {x: {type: "i32[6]", data: [0, 1, 2, 3, 4, 5]}, begin: [-2], end: [0], stride: [-2], end_mask: [true]}
    expect: [{type: "i32[3]", data: [4, 2, 0]}]
  - doc: The last row, without its axis.
    given:
      x: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}
      begin: [-1, 1]
      end: [0, 9]
      squeeze_mask: [true, false]
    expect: [{type: "i32[2]", data: [5, 6]}]
  - given: {x: "f32[b,s,64]", begin: [0, 0, 0], end: [0, 512, 64], stride: [1, 1, 2], end_mask: [true, false, false]}
    expect: ["f32[b,min(s,512),32]"]
  - given: {x: "f32[4]", begin: [4], end: [5], squeeze_mask: [true]}
    error: on an axis that is squeezed
---
op: slice_update
since: 18
template: [updated_input, strided_slice]
summary: Replace a slice of a tensor.
doc: The slice is the one that `slice_by_index` takes.
types:
  T: [element, i8, i16, u8, u16]
  U: [i8, i16, i32]
constraints:
  - check: update.rank >= 1
    message: update must not be a scalar
  - check: update.shape == sizes.pick(kept)
    message: update must have the slice's shape {sizes.pick(kept)}, got {update.shape}
outputs:
  y:
    type: T[..dims]
    doc: A copy of `x` with `update` in place of the slice.
kernel:
  formula:
    y[..p]: |
      let q = (0..count).map(|a| (p[a] - firsts[a]) / steps[a]);
      let is_inside = (0..count).all(|a| 0 <= q[a] && q[a] < sizes[a] && firsts[a] + q[a] * steps[a] == p[a]);
      if is_inside { update[..q.pick(kept)] } else { x[..p] }
examples:
  - given: {x: {type: "i32[5]", data: [1, 2, 3, 4, 5]}, update: [8, 9], begin: [3], end: [0], stride: [-2]}
    expect: [{type: "i32[5]", data: [1, 9, 3, 8, 5]}]
  - doc: One new row in a cache, at a position that is known only at run time.
    given: {x: "f16[128,d]", update: "f16[1,d]", begin: "i32[2]", end: "i32[2]"}
    expect: ["f16[128,d]"]
  - given: {x: "f32[5]", update: "f32[3]", begin: [0], end: [2]}
    error: must have the slice's shape [2]
---
op: slice_by_size
template: [layout_types_with_positions, sliced_input]
summary: Take a block of a given size.
doc: Unlike Core ML, this rejects a block that does not lie within `x`.
inputs:
  begin:
    type: U[count]
    doc: The first position on each axis. A negative one counts from the end.
  size:
    type: U[count]
    doc: The number of positions on each axis, or -1 for all that are left.
let:
  firsts: begin.values.zip(dims).map(|(first, d)| first + d * (usually(first < 0) as int))
  sizes: (0..count).map(|a| if size.values[a] == -1 { dims[a] - firsts[a] } else { size.values[a] })
constraints:
  - check: count == x.rank
    message: begin and size must have an entry for each of {x.rank} axes, got {count}
  - check: (0..count).all(|a| firsts[a] >= 0 && sizes[a] >= 0 && firsts[a] + sizes[a] <= dims[a])
    message: a block of size {size.values} at {begin.values} does not lie within {dims}
outputs:
  y:
    type: T[..sizes]
    doc: The block.
kernel:
  formula:
    y[..p]: x[..p.zip(firsts).map(|(i, first)| first + i)]
examples:
  - given: {x: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, begin: [0, -2], size: [-1, 1]}
    expect: [{type: "i32[2,1]", data: [2, 5]}]
  - given: {x: "f32[b,s]", begin: [0, 1], size: [-1, -1]}
    expect: ["f32[b,s-1]"]
  - given: {x: "f32[4]", begin: [2], size: [3]}
    error: does not lie within [4]
---
op: sliding_windows
since: 15
template: along_one_axis
summary: List the windows of a given size along an axis.
doc: Unlike Core ML, this rejects a window that is longer than the axis.
types:
  T: [f16, f32, i32]
inputs:
  x:
    type: T[..dims]
    doc: The tensor to slide over.
  axis:
    type: i32[]
    const: true
    doc: The axis to slide along. A negative one counts from the end.
  size:
    type: i32[]
    const: true
    doc: The number of elements in a window.
  stride:
    type: i32[]
    const: true
    default: 1
    doc: The distance from one window to the next.
let:
  step: stride.value
constraints:
  - check: size.value >= 1 && step >= 1
    message: size and stride must be at least 1, got {size.value} and {step}
  - check: size.value <= dims[at]
    message: a window of {size.value} is longer than an axis of size {dims[at]}
outputs:
  y:
    type: T[..dims[..at], (dims[at] - size.value) / step + 1, size.value, ..dims[at + 1..]]
    doc: In place of `axis`, one axis that numbers the windows and one that runs through a window.
kernel:
  formula:
    y[..p]: x[..p[..at], p[at] * step + p[at + 1], ..p[at + 2..]]
versions:
  17:
    note: Takes bools, and integers of 8 and 16 bits.
    types: {T: {add: [i8, i16, u8, u16, bool]}}
examples:
  - given: {x: {type: "i32[5]", data: [1, 2, 3, 4, 5]}, axis: 0, size: 3, stride: 2}
    expect: [{type: "i32[2,3]", data: [1, 2, 3, 3, 4, 5]}]
  - given: {x: "f32[b,t,8]", axis: -2, size: 4}
    expect: ["f32[b,t-3,4,8]"]
  - given: {x: "f32[3]", axis: 0, size: 4}
    error: is longer than an axis of size 3
