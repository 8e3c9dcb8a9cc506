op: gather
template: [gather_inputs, indices_on_axis, batched_indices, checked_indices]
with: {indices: Positions on `axis`.}
summary: Pick slices along an axis by their positions.
doc:
  - An index that is out of range is an error.
  - {since: 16, text: "Unlike Core ML, this rejects batch axes that differ in size, or that include `axis`."}
constraints:
  - check: shared <= at
    message: axis {axis.value} must not be among the {shared} batch axes
outputs:
  y:
    type: T[..dims[..at], ..indices.shape[shared..], ..dims[at + 1..]]
    doc: The slices, with the axes of `indices` that are not shared in place of `axis`.
kernel:
  formula:
    y[..p]: |
      let end = at + indices.rank - shared;
      x[..p[..at], indexed_position(indices[..p[..shared], ..p[at..end]], dims[at], wraps), ..p[end..]]
examples:
  - version: 15
    given: {x: {type: "i32[3,2]", data: [1, 2, 3, 4, 5, 6]}, indices: [-1, 0]}
    expect: [{type: "i32[2,2]", data: [5, 6, 1, 2]}]
  - doc: Each row has its own indices.
    given: {x: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, indices: [[2], [0]], axis: 1, batch_dims: 1}
    expect: [{type: "i32[2,1]", data: [3, 4]}]
  - given: {x: "f16[30522,768]", indices: "i32[b,s]"}
    expect: ["f16[b,s,768]"]
  - given: {x: "f32[3]", indices: [-1]}
    error: index -1 is out of range
---
op: gather_along_axis
template: [gather_inputs, indices_for_elements, checked_indices]
with: {indices: "Positions on `axis`. On the other axes, it has the sizes of `x`."}
summary: Pick one element for each index, along an axis.
doc: With `axis` 1, `y[i][j]` is `x[i][indices[i][j]]`.
outputs:
  y:
    type: T[..indices.shape]
    doc: The picked elements.
kernel:
  formula:
    y[..p]: x[..p.with(at, indexed_position(indices[..p], dims[at], wraps))]
examples:
  - given: {x: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, indices: [[2, 2], [1, 0]], axis: 1}
    expect: [{type: "i32[2,2]", data: [3, 3, 5, 4]}]
  - given: {x: "f32[b,n]", indices: "u16[b,k]", axis: -1}
    expect: ["f32[b,k]"]
  - given: {x: "f32[2,3]", indices: "i32[1,3]", axis: 1}
    error: only on axis 1
---
op: gather_nd
template: [gather_inputs, batched_indices, checked_indices]
with: {indices: Tuples of `k` positions on the first axes of `x` that are not shared.}
summary: Pick the elements or slices that tuples of coordinates name.
doc:
  - A position that is out of range is an error.
  - {since: 16, text: "Unlike Core ML, this rejects batch axes that differ in size."}
inputs:
  indices: {type: "I[..tuples, k]"}
let:
  limits: dims[shared..shared + k]
constraints:
  - check: shared <= tuples.len()
    message: the last axis of indices must not be among the {shared} batch axes
  - check: shared + k <= x.rank
    message: a tuple may have at most {x.rank - shared} positions, got {k}
outputs:
  y:
    type: T[..tuples, ..dims[shared + k..]]
    doc: An element or slice for each tuple.
kernel:
  formula:
    y[..p]: |
      let named = (0..k).map(|a| indexed_position(indices[..p[..tuples.len()], a], limits[a], wraps));
      x[..p[..shared], ..named, ..p[tuples.len()..]]
examples:
  - given: {x: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, indices: [[1, 0], [0, 2]]}
    expect: [{type: "i32[2]", data: [4, 3]}]
  - given: {x: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, indices: [[1], [2]], batch_dims: 1}
    expect: [{type: "i32[2]", data: [2, 6]}]
  - given: {x: "f32[b,s,64]", indices: "i32[n,2]"}
    expect: ["f32[n,64]"]
  - given: {x: "f32[2,3]", indices: "i32[4,3]"}
    error: at most 2 positions
