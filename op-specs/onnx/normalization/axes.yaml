op: LpNormalization
template: floats_with_late_bf16
summary: Divide by the 1-norm or the 2-norm along an axis.
doc: Where the norm is zero, so is the result.
inputs:
  input:
    type: T[..dims]
    doc: The tensor to normalize.
attrs:
  axis:
    type: int
    default: -1
    doc: The axis of the norm. A negative one counts from the end.
  p:
    type: int
    default: 2
    doc: The power of the norm.
let:
  at: wrap_axis(axis, dims.len())
constraints:
  - check: in_range(axis, input.rank)
    message: axis {axis} is out of range for rank {input.rank}
  - check: p == 1 || p == 2
    message: p must be 1 or 2, got {p}
outputs:
  output:
    type: T[..dims]
    doc: The normalized tensor.
kernel:
  formula:
    # In units of a line's largest element, the sum neither overflows nor vanishes.
    unit[..g < dims.without([at])]: |
      let largest = (0..dims[at]).map(|i| abs(input[..g.insert_at([at], i)])).max();
      if largest > 0 && !is_inf(largest) { largest } else { 1 }
    norm[..g < dims.without([at])]: |
      pow((0..dims[at]).map(|i| pow(abs(input[..g.insert_at([at], i)]) / unit[..g], p)).sum(), 1.0 / p)
    output[..q]: |
      let g = q.without([at]);
      if norm[..g] == 0 { input[..q] } else { input[..q] / unit[..g] / norm[..g] }
examples:
  - given: {input: {type: "f32[2,2]", data: [3, -4, 0, 0]}}
    expect: [{type: "f32[2,2]", data: [0.6, -0.8, 0, 0]}]
  - given: {input: {type: "f32[2,1]", data: [1, -3]}, axis: 0, p: 1}
    expect: [{type: "f32[2,1]", data: [0.25, -0.75]}]
  - given: {input: "f32[2]", p: 3}
    error: p must be 1 or 2
---
op: MeanVarianceNormalization
since: 9
summary: Normalize over some axes to mean 0 and variance 1.
types:
  T: [f16, f32, f64]
inputs:
  X:
    type: T[..dims]
    doc: The tensor to normalize.
attrs:
  axes:
    type: ints
    default: [0, 2, 3]
    doc: The axes of the statistics. An empty list stands for all.
  epsilon:
    type: float
    default: 1.0e-9
    since: 29
    doc: What is added to the standard deviation, so that the divisor is not zero.
let:
  reduced: if axes.is_empty() { 0..dims.len() } else { wrap_axes(axes, dims.len()) }
  group: dims.pick(reduced)
  kept: reduced_shape(dims, reduced, true)
constraints:
  - check: is_distinct(reduced)
    message: axes {axes} repeat an axis
outputs:
  Y:
    type: T[..dims]
    doc: The normalized tensor.
kernel:
  formula:
    mean[..g < kept]: positions(group).map(|k| X[..g.with_all(reduced, k)]).sum() / group.product()
    variance[..g < kept]: positions(group).map(|k| pow(X[..g.with_all(reduced, k)] - mean[..g], 2)).sum() / group.product()
    Y[..p]: |
      let g = broadcast_from(p, kept);
      (X[..p] - mean[..g]) / (sqrt(variance[..g]) + epsilon)
versions:
  13: {types: {T: {add: [bf16]}}}
examples:
  - given: {X: {type: "f32[2,2]", data: [1, 30, 3, 10]}, axes: [0]}
    expect: [{type: "f32[2,2]", data: [-1, 1, 1, -1]}]
  - given: {X: "f32[2,2]", axes: [1, -1]}
    error: repeat an axis
