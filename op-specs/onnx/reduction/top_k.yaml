op: TopK
summary: Pick the k greatest or least elements along an axis.
doc: Of equal elements the earlier comes first. NaN counts as greater than every number.
types:
  T: [f16, f32, f64]
inputs:
  X:
    type: T[..dims]
    doc: The tensor to pick from.
  K:
    type: ["i64[1]", "i64[]"]
    since: 10
    or_attr: k
    doc: How many elements to pick.
attrs:
  k:
    type: int
    until: 9
    doc: How many elements to pick.
  axis:
    type: int
    default: -1
    doc: The axis to pick along.
  largest:
    type: bool
    default: true
    since: 11
    doc: Whether to pick the greatest elements, and not the least.
  sorted:
    type: bool
    default: true
    since: 11
    doc: Whether the results must be in order. Here they always are.
let:
  at: wrap_axis(axis, X.rank)
  count: K.value
constraints:
  - check: 0 <= count && count <= dims[at]
    message: cannot pick {count} of {dims[at]} elements
outputs:
  Values:
    type: T[..dims.with(at, count)]
    doc: The picked elements, the most extreme first.
  Indices:
    type: i64[..dims.with(at, count)]
    doc: Where they are along the axis.
kernel:
  formula:
    # Sorting the line backwards, and reading that from its end, keeps equal elements in their order.
    Indices[..p]: |
      let (line, last) = ((0..dims[at]).map(|i| X[..p.with(at, i)]), dims[at] - 1);
      if largest { last - line.rev().argsort()[last - p[at]] } else { line.argsort()[p[at]] }
    Values[..p]: X[..p.with(at, Indices[..p])]
tuned: rust
versions:
  10: {note: "`k` becomes the input `K`."}
  11: {types: {T: {add: [integers]}}}
  24: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[4]", data: [3, 9, -1, 9]}, K: [3]}
    expect: [{type: "f32[3]", data: [9, 9, 3]}, {type: "i64[3]", data: [1, 3, 0]}]
  - given: {X: {type: "i8[2,2]", data: [3, -9, -1, 9]}, K: [1], axis: 0, largest: false}
    expect: [{type: "i8[1,2]", data: [-1, -9]}, {type: "i64[1,2]", data: [1, 0]}]
  - version: 9
    given: {X: "f32[n,10]", k: 5}
    expect: ["f32[n,5]", "i64[n,5]"]
  - given: {X: "f32[4]", K: [5]}
    error: cannot pick 5 of 4 elements
