op: pad
summary: Pad along `axes`.
doc:
  - Fills with `value`, or under `wrap` from the other end.
  - {since: 3, text: "`axes` and `wrap` are named where they exist."}
  - {until: 2, text: "So is `value`."}
inputs:
  x: f32[n]
  axes: {type: "i64[?]", optional: true, since: 3, doc: Unless `axes` is absent.}
attrs:
  value: {type: float, default: 0, until: 2}
  mode: {type: enum, values: [edge], default: edge, doc: "`edge` or `wrap`, and `other`."}
outputs:
  y: f32[n]
versions:
  2: {}
  3: {attrs: {mode: {values: {add: [wrap]}}}}
