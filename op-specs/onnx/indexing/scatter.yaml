op: Scatter
since: 9
until: 10
template: scattered_elements
summary: Replace one element for each index, along an axis.
doc: From opset 11 on, this op is called ScatterElements.
kernel:
  body:
    output: onnx.ScatterElements(data, indices, updates, axis = axis)
examples:
  - given:
      data: {type: "i32[3]", data: [1, 2, 3]}
      indices: [2, 0]
      updates: {type: "i32[2]", data: [8, 9]}
    expect: [{type: "i32[3]", data: [9, 2, 8]}]
---
op: ScatterElements
since: 11
template: [scattered_elements, scatter_reduction]
with:
  hits: >
    (0..index_dims[at]).map(|j| p.with(at, j))
    .filter(|q| indices.get(..q).is_some_and(|index| wrap_index(index, dims[at]) == p[at]))
    .map(|q| updates[..q])
summary: Update one element for each index, along an axis.
doc: With `axis` 1, `updates[i][j]` goes to `output[i][indices[i][j]]`.
moves: [data, updates]
examples:
  - given: {data: "f32[n,10]", indices: "i64[n,3]", updates: "f32[n,3]", axis: 1}
    expect: ["f32[n,10]"]
  - given: {data: [1, 2], indices: [1], updates: [9]}
    expect: [{type: "i64[2]", data: [1, 9]}]
  - given:
      data: {type: "f32[3]", data: [1.0, 2.0, 3.0]}
      indices: [1, -2]
      updates: {type: "f32[2]", data: [10.0, 20.0]}
      reduction: add
    expect: [{type: "f32[3]", data: [1.0, 32.0, 3.0]}]
  - doc: The old value counts in a mean.
    given:
      data: {type: "i32[2]", data: [-1, 5]}
      indices: [0, 0]
      updates: {type: "i32[2]", data: [-2, -4]}
      reduction: mean
    expect: [{type: "i32[2]", data: [-3, 5]}]
  - given: {data: "f32[2,3]", indices: "i64[2]", updates: "f32[2]"}
    error: must have the rank of data
---
op: ScatterND
since: 11
template: scatter_reduction
with:
  hits: >
    positions(tuples)
    .filter(|t| (0..k).all(|a| wrap_index(indices[..t, a], dims[a]) == p[a]))
    .map(|t| updates[..t, ..p[k..]])
summary: Update the elements or slices that tuples of coordinates name.
types:
  T: basic
  Tind: [i64]
inputs:
  data:
    type: T[..dims]
    doc: The tensor to start from.
  indices:
    type: Tind[..tuples, k]
    doc: Tuples of positions on the first `k` axes. Negative ones count from the end.
  updates:
    type: T[*]
    doc: An element or slice for each tuple.
constraints:
  - check: k <= data.rank
    message: a tuple may have at most {data.rank} positions, got {k}
  - check: updates.shape == [..tuples, ..dims[k..]]
    message: updates must have shape {[..tuples, ..dims[k..]]}, got {updates.shape}
  - check: "!is_static(indices) || indices.size > 64 || tuples_fit(indices.values, dims[..k])"
    message: index {first_misfit(indices.values, dims[..k])} is out of range for the axes {dims[..k]}
outputs:
  output:
    type: T[..dims]
    doc: A copy of `data` with the updates applied.
moves: [data, updates]
versions:
  29: {types: {Tind: {add: [i32]}}}
examples:
  - given: {data: "f32[n,4,8]", indices: "i64[m,2]", updates: "f32[m,8]"}
    expect: ["f32[n,4,8]"]
  - given: {data: [1, 2], indices: [[1]], updates: [9]}
    expect: [{type: "i64[2]", data: [1, 9]}]
  - given:
      data: {type: "i32[2,2]", data: [1, 2, 3, 4]}
      indices: {type: "i64[1,1]", data: [-1]}
      updates: {type: "i32[1,2]", data: [9, 0]}
      reduction: max
    expect: [{type: "i32[2,2]", data: [1, 2, 9, 4]}]
  - given: {data: "f32[4,8]", indices: "i64[3,1]", updates: "f32[3,7]"}
    error: updates must have shape
  - doc: A few known indices are checked without the data.
    given: {data: "f32[4,8]", indices: {type: "i64[2,2]", data: [3, 7, -5, 0]}, updates: "f32[2]"}
    error: index -5 is out of range for the axes [4, 8]
---
op: TensorScatter
since: 24
summary: Write new entries into a cache of fixed length, at a position for each batch item.
types:
  T: [basic, bf16, float8, f8e8m0, f4e2m1, i4, u4]
inputs:
  past_cache:
    type: T[batch, ..dims]
    doc: The cache.
  update:
    type: T[batch, ..]
    doc: The new entries. It differs from the cache only on `axis`, where it is no longer.
  write_indices:
    type: i64[batch]
    optional: true
    doc: Where each batch item's entries start, 0 by default.
attrs:
  axis:
    type: int
    default: -2
    doc: The sequence axis, which is not the first.
  mode:
    type: enum
    values: [linear, circular]
    default: linear
    doc: Whether entries past the end are an error, or continue at the start.
let:
  at: wrap_axis(axis, past_cache.rank)
constraints:
  - check: at != 0
    message: axis {axis} must not be the batch axis
  - check: update.rank == past_cache.rank && update.shape.without([at]) == past_cache.shape.without([at])
    message: update may differ from the cache only on axis {axis}
  - check: update.shape[at] <= past_cache.shape[at]
    message: "{update.shape[at]} entries do not fit a cache of {past_cache.shape[at]}"
outputs:
  present_cache:
    type: T[batch, ..dims]
    doc: A copy of the cache with the new entries.
kernel:
  formula:
    present_cache[..p]: |
      let (size, start) = (past_cache.shape[at], write_indices.map_or(0, |starts| starts[p[0]]));
      let j = match mode {
        "linear" => p[at] - below(start, size - update.shape[at] + 1, "write index"),
        "circular" => modulo(p[at] - start, size),
      };
      update.get(..p.with(at, j)).unwrap_or(past_cache[..p])
examples:
  - given: {past_cache: "f16[b,8,1024,64]", update: "f16[b,8,s,64]", write_indices: "i64[b]"}
    expect: ["f16[b,8,1024,64]"]
  - given:
      past_cache: {type: "i32[2,3]", data: [0, 0, 0, 0, 0, 0]}
      update: {type: "i32[2,2]", data: [1, 2, 3, 4]}
      write_indices: [0, 2]
      axis: 1
      mode: circular
    expect: [{type: "i32[2,3]", data: [1, 2, 0, 4, 0, 3]}]
  - given:
      past_cache: {type: "i32[1,3]", data: [0, 0, 0]}
      update: {type: "i32[1,2]", data: [1, 2]}
      write_indices: [2]
      axis: 1
    error: write index 2 is outside 0..2
