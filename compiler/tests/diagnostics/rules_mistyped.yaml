op: mistyped
summary: Each rule has one mistake.
inputs:
  x: f32[..dims]
attrs:
  axis: {type: int, optional: true}
  mode: {type: enum, values: [same, valid]}
constraints:
  - check: x.rank
  - check: dims > 1
  - check: axis >= 0
  - check: mode == "smae"
  - check: min(1) == 1
  - check: dims.len(2) == 1
  - check: x.rank = 2
  - check: x.rank >
outputs:
  y: f32[dims]
