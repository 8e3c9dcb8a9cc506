op: Gather
template: [indexed_axis, any_basic_type]
summary: Pick slices along an axis by their positions.
inputs:
  data:
    type: T[..dims]
    doc: The tensor to pick from.
  indices:
    type: Tind[*]
    doc: Positions on `axis`; negative ones count from the end.
constraints:
  - check: indices.rank > 0 || in_range(indices.value, dims[at])
    message: index {indices.value} is out of range for an axis of size {dims[at]}
outputs:
  output:
    type: T[..dims[..at], ..indices.shape, ..dims[at + 1..]]
    doc: The slices, with the axes of `indices` in place of `axis`.
kernel:
  formula:
    output[..p]: |
      let end = at + indices.rank;
      data[..p[..at], wrap_index(indices[..p[at..end]], dims[at]), ..p[end..]]
tuned: rust
versions:
  11: {note: ONNX defines negative indices.}
examples:
  - given: {data: "f32[30522,768]", indices: "i64[b,s]"}
    expect: ["f32[b,s,768]"]
  - doc: A scalar index removes the axis.
    given: {data: "f32[3,4,5]", indices: {type: "i64[]", data: [2]}, axis: 1}
    expect: ["f32[3,5]"]
  - given: {data: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, indices: [-1, 0], axis: 1}
    expect: [{type: "i32[2,2]", data: [3, 1, 6, 4]}]
  - given: {data: {type: "i32[2]", data: [1, 2]}, indices: [0, 2]}
    error: index 2 is out of range for an axis of size 2
  - doc: A few known indices are checked without the data.
    given: {data: "f32[n,3]", indices: [0, -4], axis: 1}
    error: index -4 is out of range for an axis of size 3
---
op: GatherElements
since: 11
template: indexed_elements
summary: Pick one element for each index, along an axis.
doc: With `axis` 1, `output[i][j]` is `data[i][indices[i][j]]`.
outputs:
  output:
    type: T[..index_dims]
    doc: The elements, in the shape of `indices`.
kernel:
  formula:
    output[..p]: data[..p.with(at, wrap_index(indices[..p], dims[at]))]
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {data: "f32[n,10]", indices: "i64[n,3]", axis: 1}
    expect: ["f32[n,3]"]
  - given: {data: {type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}, indices: {type: "i64[2,2]", data: [1, 0, 0, -1]}}
    expect: [{type: "i32[2,2]", data: [4, 2, 1, 5]}]
  - given: {data: "f32[2,3]", indices: "i64[2,4]"}
    error: may be larger than data
---
op: GatherND
since: 11
template: any_basic_type
summary: Pick elements or slices by tuples of coordinates.
types:
  Tind: [i64]
inputs:
  data:
    type: T[..dims]
    doc: The tensor to pick from.
  indices:
    type: Tind[..tuples, k]
    doc:
      - Tuples of `k` positions. Negative ones count from the end.
      - {since: 12, text: They are on the axes after the batch axes.}
attrs:
  batch_dims:
    type: int
    default: 0
    since: 12
    doc: The number of leading axes that `data` and `indices` share.
constraints:
  - check: 0 <= batch_dims && batch_dims < min(data.rank, indices.rank)
    message: batch_dims {batch_dims} must be less than both ranks, and not negative
  - check: dims[..batch_dims] == tuples[..batch_dims]
    message: the batch dims {dims[..batch_dims]} and {tuples[..batch_dims]} must be equal
  - check: 1 <= k && k <= data.rank - batch_dims
    message: a tuple must have 1 to {data.rank - batch_dims} positions, got {k}
  - check: "!is_static(indices) || indices.size > 64 || tuples_fit(indices.values, dims[batch_dims..][..k])"
    message: >-
      index {first_misfit(indices.values, dims[batch_dims..][..k])} is out of range
      for the axes {dims[batch_dims..][..k]}
outputs:
  output:
    type: T[..tuples, ..dims[batch_dims + k..]]
    doc: What each tuple names.
kernel:
  formula:
    output[..p]: |
      let tuple = (0..k).map(|a| wrap_index(indices[..p[..tuples.len()], a], dims[batch_dims + a]));
      data[..p[..batch_dims], ..tuple, ..p[tuples.len()..]]
versions:
  12: {note: Adds `batch_dims`.}
  29: {types: {Tind: {add: [i32]}}}
examples:
  - given: {data: "f32[b,s,64]", indices: "i64[b,n,1]", batch_dims: 1}
    expect: ["f32[b,n,64]"]
  - given: {data: {type: "i32[2,2]", data: [1, 2, 3, 4]}, indices: {type: "i64[2,2]", data: [1, 0, 0, -1]}}
    expect: [{type: "i32[2]", data: [3, 2]}]
  - given: {data: {type: "i32[2,2]", data: [1, 2, 3, 4]}, indices: {type: "i64[2,1]", data: [1, 0]}, batch_dims: 1}
    expect: [{type: "i32[2]", data: [2, 3]}]
  - given: {data: "f32[2,3]", indices: "i64[5,3]"}
    error: a tuple must have 1 to 2 positions
  - doc: A few known indices are checked without the data, each against its own axis.
    given: {data: "f32[2,9,3]", indices: {type: "i64[2,2]", data: [8, -3, 0, 3]}, batch_dims: 1}
    error: index 3 is out of range for the axes [9, 3]
