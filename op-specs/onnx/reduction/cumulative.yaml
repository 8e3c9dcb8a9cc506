op: CumSum
since: 11
template: running_total
with: {operator: +, neutral: 0}
summary: Compute running sums along an axis.
versions:
  14: {types: {T: {add: [f16, bf16]}}}
examples:
  - given: {x: {type: "i64[3,2]", data: [1, 10, 2, 20, 3, 30]}, axis: 0}
    expect: [{type: "i64[3,2]", data: [1, 10, 3, 30, 6, 60]}]
  - given: {x: {type: "f32[3]", data: [1, 2, 3]}, axis: -1, exclusive: true, reverse: true}
    expect: [{type: "f32[3]", data: [5, 3, 0]}]
  - given: {x: "f32[3]", axis: 1}
    error: axis 1 is out of range
---
op: CumProd
since: 26
template: running_total
with: {operator: "*", neutral: 1}
summary: Compute running products along an axis.
types:
  T: {add: [f16, bf16]}
examples:
  - given: {x: {type: "f32[3]", data: [2, 3, 4]}, axis: 0, exclusive: true}
    expect: [{type: "f32[3]", data: [1, 2, 6]}]
  - given: {x: "f32[]", axis: 0}
    error: out of range for rank 0
---
op: LogCumSumExp
since: 29
template: map_x_to_y
summary: Compute the logarithm of the running sum of `exp(x)` along an axis, without overflow.
types:
  T: floats
attrs:
  axis:
    type: int
    default: 0
    doc: The axis to run along.
let:
  at: wrap_axis(axis, X.rank)
constraints:
  - check: in_range(axis, X.rank)
    message: axis {axis} is out of range for rank {X.rank}
kernel:
  formula:
    Y[..p]: Y.get(..p.with(at, p[at] - 1)).map_or(X[..p], |before| log_add_exp(before, X[..p]))
examples:
  - given: {X: {type: "f32[4]", data: [-.inf, 0, 0, 1000]}}
    expect: [{type: "f32[4]", data: [-.inf, 0, 0.6931472, 1000]}]
  - given: {X: "f32[3]", axis: 1}
    error: axis 1 is out of range
