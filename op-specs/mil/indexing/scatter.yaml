op: scatter
template: [scatter_inputs, indices_on_axis, scatter_modes, checked_indices]
with:
  indices: Positions on `axis`.
  hits: >-
    positions(indices.shape)
    .filter(|t| indexed_position(indices[..t], dims[at], wraps) == p[at])
    .map(|t| updates[..p[..at], ..t, ..p[at + 1..]])
summary: Update whole slices along an axis.
doc: "`updates` has the shape that `gather` gives for the same indices."
let:
  wanted: "[..dims[..at], ..indices.shape, ..dims[at + 1..]]"
examples:
  - given: {data: {type: "i32[3]", data: [1, 2, 3]}, indices: [2, 0, 2], updates: [10, 20, 30]}
    expect: [{type: "i32[3]", data: [21, 2, 43]}]
  - version: 15
    given: {data: {type: "i32[2,2]", data: [1, 2, 3, 4]}, indices: [-1], updates: [[8], [9]], axis: 1, mode: update}
    expect: [{type: "i32[2,2]", data: [1, 8, 3, 9]}]
  - given: {data: "f32[n,8]", indices: "i32[k]", updates: "f32[k,8]", mode: max}
    expect: ["f32[n,8]"]
  - given: {data: "f32[4,8]", indices: "i32[2]", updates: "f32[2,7]"}
    error: updates must have shape [2, 8]
---
op: scatter_along_axis
template: [scatter_inputs, indices_for_elements, scatter_modes, checked_indices]
with:
  indices: Positions on `axis`. On the other axes, it has the sizes of `data`.
  hits: >-
    (0..indices.shape[at]).map(|j| p.with(at, j))
    .filter(|q| indexed_position(indices[..q], dims[at], wraps) == p[at])
    .map(|q| updates[..q])
summary: Update one element for each index, along an axis.
doc: With `axis` 1, `updates[i][j]` goes to `y[i][indices[i][j]]`.
let:
  wanted: indices.shape
examples:
  - given: {data: {type: "f32[2,2]", data: [2, 4, 6, 8]}, indices: [[1], [0]], updates: [[2.0], [4.0]], axis: 1, mode: div}
    expect: [{type: "f32[2,2]", data: [2, 2, 1.5, 8]}]
  - given: {data: "f16[b,n]", indices: "i32[b,k]", updates: "f16[b,k]", axis: -1}
    expect: ["f16[b,n]"]
  - given: {data: "f32[3]", indices: [3], updates: "f32[1]"}
    error: index 3 is out of range
---
op: scatter_nd
template: [scatter_inputs, scatter_modes, checked_indices]
with:
  indices: Tuples of `k` positions on the first axes of `data`.
  hits: >-
    positions(tuples)
    .filter(|t| (0..k).map(|a| indexed_position(indices[..t, a], dims[a], wraps)) == p[..k])
    .map(|t| updates[..t, ..p[k..]])
summary: Update the elements or slices that tuples of coordinates name.
inputs:
  indices: {type: "i32[..tuples, k]"}
let:
  limits: dims[..k]
  wanted: "[..tuples, ..dims[k..]]"
constraints:
  - check: k <= data.rank
    message: a tuple may have at most {data.rank} positions, got {k}
examples:
  - given: {data: {type: "i32[2,2]", data: [1, 2, 3, 4]}, indices: [[1, 0], [0, 1]], updates: [3, 7], mode: sub}
    expect: [{type: "i32[2,2]", data: [1, -5, 0, 4]}]
  - given: {data: "f32[b,s,8]", indices: "i32[n,2]", updates: "f32[n,8]", mode: update}
    expect: ["f32[b,s,8]"]
  - given: {data: "f32[4]", indices: "i32[3,2]", updates: "f32[3]"}
    error: at most 1 positions
