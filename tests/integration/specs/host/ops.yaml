op: scale
aliases: [times]
summary: Multiply by a number.
traits: [fusable]
meta: {cuda: {kernel: scale_f32, block: [256, 1]}}
types: {T: [f32, i32]}
inputs:
  x: T[..dims]
attrs:
  factor: {type: float, default: 1.0, aliases: [gain]}
  mode: {type: enum, values: [fast, exact], default: exact, aliases: [style]}
  tuning: {type: floats, optional: true, deprecated: Nothing reads it.}
outputs:
  y: T[..dims]
cost: dims.product()
kernel: {map: x * factor}
versions:
  2: {attrs: {factor: {default: 2.0}}}
examples:
  - given: {x: [1.0, 2.0], factor: 3}
    expect: [[3.0, 6.0]]
---
op: reshape
summary: See the elements in another shape.
inputs:
  x: f32[*]
  shape: {type: "i64[?]", or_attr: to}
attrs:
  to: {type: ints, optional: true}
let:
  dims: shape.values
constraints:
  - dims.product() == x.size
outputs:
  y: f32[..dims]
kernel: view
examples:
  - given: {x: [1.0, 2.0], to: [2, 1]}
    expect: [[[1.0], [2.0]]]
---
op: address
summary: Give the address at which the kernel finds its input.
deterministic: false
inputs:
  x: f32[n]
outputs:
  y: u64[]
kernel: rust
---
op: log
summary: Note a tensor somewhere.
deprecated: Use a profiler.
traits: [side_effects]
inputs:
  x: f32[..dims]
attrs:
  tag: {type: tensor, optional: true}
  types: {type: dtypes, optional: true}
let:
  third: dims[2]
outputs:
  y: f32[..dims]
kernel: view
---
# These have the names of what the module `host` holds.
op: op
summary: Swap the axes of a matrix.
inputs:
  x: f32[m, n]
outputs:
  y: f32[n, m]
kernel: {permute: {axes: "[1, 0]"}}
---
op: backend
summary: Make nothing.
outputs:
  y: f32[0]
---
op: error
summary: Make nothing either.
outputs:
  y: f32[0]
---
op: create
summary: Subtract, which is not what its trait says.
traits: [commutative]
inputs:
  a: f32[n]
  b: f32[n]
outputs:
  y: f32[n]
kernel: {map: a - b}
---
op: loop
summary: Sum from the start, which is not what its trait says.
traits: [elementwise]
inputs:
  x: f32[n]
outputs:
  y: f32[n]
kernel: rust
