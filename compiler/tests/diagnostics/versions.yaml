op: early
since: 5
until: 9
summary: Versions outside the op's life.
outputs:
  y: f32[]
versions:
  5: {}
  10: {}
---
op: twice
summary: One version in two spellings.
outputs:
  y: f32[]
versions:
  3: {}
  "03": {}
---
op: named
summary: A version that is no number.
outputs:
  y: f32[]
versions:
  v2: {}
---
op: reshaped
summary: Versions share one struct.
attrs:
  axis: int
  mode: {type: enum, values: [a, b]}
outputs:
  y: f32[]
versions:
  2:
    attrs: {axis: ints, keep: bool, mode: null}
---
op: edited
summary: Removes what is not there.
attrs:
  mode: {type: enum, values: [edge, wrap]}
outputs:
  y: f32[]
versions:
  2: {attrs: {mode: {values: {remove: [warp]}}}}
---
op: backwards
summary: Ends before it starts.
attrs:
  axis: {type: int, since: 4, until: 2}
outputs:
  y: f32[]
