op: NonZero
since: 9
template: any_basic_type
summary: List the coordinates of the elements that are not zero.
doc: A scalar has no coordinates, so it gives no rows; onnxruntime gives one.
inputs:
  X:
    type: T[*]
    doc: The tensor to search. NaN is not zero.
outputs:
  Y:
    # Old PyTorch exports count up to `n` with the coordinates of `n` ones.
    type: i64[X.rank, if T == i64 && X.values.all(|x| x != 0) { X.size } else { between(0, X.size) }]
    doc: A row for each axis and a column for each element found, in row-major order.
kernel:
  formula:
    Y[a < X.rank, k < positions(X.shape).filter(|p| X[..p] != 0).len()]: |
      positions(X.shape).filter(|p| X[..p] != 0)[k][a]
tuned: rust
examples:
  - given: {X: "f32[3,4]"}
    expect: ["i64[2,0..=12]"]
  - given: {X: {type: "i32[2,2]", data: [0, 7, 8, 0]}}
    expect: [{type: "i64[2,2]", data: [0, 1, 1, 0]}]
---
op: Compress
since: 9
summary: Keep the slices along an axis for which a condition holds.
types:
  T: basic
inputs:
  input:
    type: T[..dims]
    doc: The tensor to select from.
  condition:
    type: bool[n]
    doc: Whether to keep each slice. Slices past its end are dropped.
attrs:
  axis:
    type: int
    optional: true
    doc: The axis to select along. By default the input is flattened first.
let:
  seen: if axis.is_some() { dims } else { [input.size] }
  at: wrap_axis(axis.unwrap_or(0), seen.len())
outputs:
  output:
    type: T[..seen.with(at, between(0, min(n, seen[at])))]
    doc: The slices that were kept.
kernel:
  formula:
    found[]: (0..n).filter(|i| condition[i] && below(i, seen[at], "the selected entry") == i).len()
    output[..p < seen.with(at, found[] as int)]: |
      let picked = (0..n).filter(|i| condition[i])[p[at]];
      input[..if axis.is_some() { p.with(at, picked) } else { unravel(picked, dims) }]
tuned: rust
versions:
  11: {note: ONNX defines negative axes.}
  28: {types: {T: {add: [bf16]}}}
examples:
  - given: {input: "f32[n,5]", condition: "bool[3]", axis: -1}
    expect: ["f32[n,0..=3]"]
  - given: {input: {type: "i32[2,2]", data: [1, 2, 3, 4]}, condition: {type: "bool[3]", data: [true, false, true]}}
    expect: [{type: "i32[2]", data: [1, 3]}]
  - given: {input: {type: "i32[1]", data: [1]}, condition: {type: "bool[2]", data: [true, true]}}
    error: the selected entry 1 is outside 0..1
---
op: Unique
since: 11
summary: Find the distinct elements, or the distinct slices along an axis.
doc: All NaNs count as one value, which sorts last.
types:
  T: basic
inputs:
  X:
    type: T[..dims]
    doc: The tensor to search.
attrs:
  axis:
    type: int
    optional: true
    doc: The axis whose slices are compared. By default the input is flattened first.
  sorted:
    type: bool
    default: true
    doc: Whether the results ascend, or come in order of first appearance.
let:
  seen: if axis.is_some() { dims } else { [X.size] }
  at: wrap_axis(axis.unwrap_or(0), seen.len())
  n: seen[at]
outputs:
  Y:
    type: T[..seen.with(at, between(min(n, 1), n))]
    doc: The distinct values.
  indices:
    type: i64[between(min(n, 1), n)]
    optional: true
    doc: Where each of them first appears in `X`.
  inverse_indices:
    type: i64[n]
    optional: true
    doc: Where each value of `X` is in `Y`.
  counts:
    type: i64[between(min(n, 1), n)]
    optional: true
    doc: How often each of them appears.
kernel:
  formula:
    slices[i < n, ..k < seen.without([at])]: X[..unravel(ravel(k.insert_at([at], i), seen), dims)]
    # Slices are ordered by the first place at which they differ. NaN equals itself, and comes last.
    precedes[i < n, j < n]: |
      positions(seen.without([at]))
        .map(|k| (slices[i, ..k], slices[j, ..k]))
        .find(|(a, b)| a != b && !(is_nan(a) && is_nan(b)))
        .is_some_and(|(a, b)| a < b || is_nan(b))
    leader[i < n]: (0..n).find(|j| !precedes[i, j] && !precedes[j, i]).unwrap_or(i)
    found[]: (0..n).filter(|i| leader[i] == i).len()
    inverse_indices[i < n]: (0..n).filter(|j| leader[j] == j && if sorted { precedes[j, i] } else { j < leader[i] }).len()
    indices[u < found[] as int]: (0..n).find(|i| inverse_indices[i] == u).unwrap_or(0)
    counts[u < found[] as int]: (0..n).filter(|i| inverse_indices[i] == u).len()
    Y[..p < seen.with(at, found[] as int)]: slices[indices[p[at]], ..p.without([at])]
tuned: rust
versions:
  28: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: "f32[2,3]"}
    outputs: 3
    expect: ["f32[1..=6]", "i64[1..=6]", "i64[6]"]
  - given: {X: {type: "i32[4]", data: [5, -1, 5, 2]}, sorted: false}
    outputs: 4
    expect:
      - {type: "i32[3]", data: [5, -1, 2]}
      - {type: "i64[3]", data: [0, 1, 3]}
      - {type: "i64[4]", data: [0, 1, 0, 2]}
      - {type: "i64[3]", data: [2, 1, 1]}
  - given: {X: {type: "f32[2,3]", data: [1.0, -1.0, 1.0, 0.0, 2.0, -0.0]}, axis: 1}
    outputs: 1
    expect: [{type: "f32[2,2]", data: [-1.0, 1.0, 2.0, 0.0]}]
