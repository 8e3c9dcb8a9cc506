op: layer_norm
since: 15
template: [elementwise_unary, normalization_axes, normalization_by_variance]
with: {shape: "*"}
summary: Normalize each group of elements along some axes by its own mean and variance.
doc: >
  `gamma` and `beta` have the sizes of those axes, in the order that they have in `x`.
let:
  along: axes.map_or(0..x.rank, |axes| wrap_axes(axes.values, x.rank).sorted())
  inner: dims.pick(along)
  outer: dims.without(along)
constraints:
  - check: is_distinct(along)
    message: axes {along} repeat an axis
  - check: gamma.is_none_or(|gamma| gamma.shape == inner)
    message: gamma must have the shape {inner}
  - check: beta.is_none_or(|beta| beta.shape == inner)
    message: beta must have the shape {inner}
kernel:
  formula:
    mean[..g < outer]: |
      let first = g.insert_at(along, 0);
      positions(inner).map(|k| x[..first.with_all(along, k)]).sum() / inner.product()
    variance[..g < outer]: |
      let first = g.insert_at(along, 0);
      positions(inner).map(|k| pow(x[..first.with_all(along, k)] - mean[..g], 2)).sum() / inner.product()
    y[..at]: |
      let (g, k) = (at.without(along), at.pick(along));
      let normal = (x[..at] - mean[..g]) / sqrt(variance[..g] + epsilon[]);
      normal * gamma.map_or(1, |gamma| gamma[..k]) + beta.map_or(0, |beta| beta[..k])
examples:
  - given: {x: {type: "f32[2,2]", data: [2, 6, 50, 10]}, axes: [-1], gamma: [1.0, 3.0], beta: [0.0, 1.0]}
    expect: [{type: "f32[2,2]", data: [-1, 4, 1, -2]}]
  - given: {x: {type: "f32[2,2]", data: [0, 0, 8, 8]}}
    expect: [{type: "f32[2,2]", data: [-1, -1, 1, 1]}]
  - given: {x: "f16[n,t,768]", axes: [2]}
    expect: ["f16[n,t,768]"]
  - given: {x: "f32[2,3]", axes: [1], beta: [0.0, 0.0]}
    error: beta must have the shape [3]
---
op: l2_norm
since: 15
template: [elementwise_unary, with_epsilon]
with: {epsilon: 1.0e-6, added_to: the sum of squares}
summary: Scale each block of the last three axes to a Euclidean length of 1.
inputs:
  x:
    doc: A tensor with at least three axes.
let:
  batch: dims[..-3]
constraints:
  - check: x.rank >= 3
    message: x must have a rank of at least 3, got {x.rank}
kernel:
  formula:
    squares[..b < batch]: positions(dims[-3..]).map(|at| pow(x[..b, ..at], 2)).sum()
    y[..b, q, i, j]: x[..b, q, i, j] / sqrt(squares[..b] + epsilon[])
examples:
  - given: {x: {type: "f32[2,2,1,1]", data: [3, -4, 0, 0]}}
    expect: [{type: "f32[2,2,1,1]", data: [0.6, -0.8, 0, 0]}]
  - given: {x: "f32[n,8]"}
    error: rank of at least 3
