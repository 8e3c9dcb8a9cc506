op: reshape
template: layout_types_with_positions
summary: Give the same elements, in the same order, a new shape.
doc: >
  A symbolic entry of `shape` is taken to be a size, not one of the special values 0 and -1, and
  that is reported as an assumption.
inputs:
  x:
    type: T[*]
    doc: The tensor to reshape.
  shape:
    type: U[count]
    doc:
      - The new dims. One may be -1, for whatever is left over.
      - {until: 16, text: "A 0 copies the dim of `x` on that axis, and needs the rank to stay the same."}
      - {since: 17, text: "A 0 copies the dim of `x` that is as far from the last axis, or is 1 if there is none."}
let:
  copied: "[..[1; max(count - x.rank, 0)], ..x.shape[max(x.rank - count, 0)..]]"
  wanted: >
    shape.values.enumerate().map(|(i, d)| {
      if presume_unless(d == copied[i], d > 0) || d != 0 { d } else { copied[i] }
    })
  given: wanted.filter(|d| presume(d >= 0))
  dims: wanted.map(|d| if presume(d >= 0) { d } else { x.size / given.product() })
constraints:
  - id: zero
    check: count == x.rank || shape.values.all(|d| presume(d > 0) || d != 0)
    message: shape {shape.values} may hold 0 only if it has {x.rank} entries
  - check: wanted.all(|d| presume(d >= 0) || d == -1) && given.len() + 1 >= wanted.len()
    message: shape {shape.values} may have one -1 and no other negative entry
  - check: given.len() == wanted.len() || given.all(|d| d != 0)
    message: the -1 in shape {shape.values} is ambiguous beside an empty axis
  - check: dims.product() == x.size
    message: "{x.size} elements do not fill shape {shape.values}"
outputs:
  y:
    type: T[..dims]
    doc: The elements of `x` in the new shape.
kernel: view
versions:
  17:
    note: Takes integers of 8 and 16 bits, and a 0 in a `shape` of any length.
    constraints: {remove: [zero]}
examples:
  - given: {x: {type: "i32[4]", data: [1, 2, 3, 4]}, shape: [2, -1]}
    expect: [{type: "i32[2,2]", data: [1, 2, 3, 4]}]
  - given: {x: "f32[b,s,64]", shape: [-1, 0]}
    expect: ["f32[b*s,64]"]
  - given: {x: "f32[6,5]", shape: [0, 2, -1, 0]}
    expect: ["f32[1,2,3,5]"]
  - version: 16
    given: {x: "f32[6,5]", shape: [2, 3, 0]}
    error: may hold 0 only if it has 2 entries
  - given: {x: "f32[7]", shape: [2, -1]}
    error: 7 elements do not fill
---
op: expand_dims
template: layout_types
summary: Insert axes of size 1.
doc: Unlike Core ML, this rejects an axis that is listed twice.
inputs:
  x:
    type: T[..dims]
    doc: The tensor to expand.
  axes:
    type: i32[count]
    const: true
    doc: Where the new axes are in the result. Negative ones count from its end.
let:
  added: wrap_axes(axes.values, x.rank + count)
constraints:
  - check: is_distinct(added)
    message: axes {axes.values} repeat an axis
outputs:
  y:
    type: T[..dims.insert_at(added, 1)]
    doc: The same elements, with more axes.
kernel: view
examples:
  - given: {x: {type: "i32[2]", data: [5, 6]}, axes: [-1, 0]}
    expect: [{type: "i32[1,2,1]", data: [5, 6]}]
  - given: {x: "f16[b,s]", axes: [1]}
    expect: ["f16[b,1,s]"]
  - given: {x: "f32[2]", axes: [2, -1]}
    error: repeat an axis
---
op: squeeze
template: layout_types
summary: Remove axes of size 1.
doc: >
  A listed axis of another size stays. So does one of a symbolic size, as in Core ML, and it is
  reported as an assumption that this size is not 1. Unlike Core ML, this rejects an axis that is
  listed twice.
inputs:
  x:
    type: T[..dims]
    doc: The tensor to squeeze.
  axes:
    type: i32[?]
    const: true
    optional: true
    doc: The axes to look at, all by default. Negative ones count from the end.
let:
  listed: axes.map_or(0..x.rank, |axes| wrap_axes(axes.values, x.rank))
constraints:
  - check: is_distinct(listed)
    message: axes {listed} repeat an axis
outputs:
  y:
    type: T[..dims.without(listed.filter(|a| !presume(dims[a] != 1)))]
    doc: The same elements, with fewer axes.
kernel: view
examples:
  - given: {x: {type: "i32[1,2,1]", data: [5, 6]}}
    expect: [{type: "i32[2]", data: [5, 6]}]
  - doc: The axis of size 3 is listed, and stays.
    given: {x: "f32[b,1,3,1]", axes: [1, 2]}
    expect: ["f32[b,3,1]"]
  - given: {x: "f32[1,3]", axes: [0, -2]}
    error: repeat an axis
