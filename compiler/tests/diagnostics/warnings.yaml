op: wasteful
summary: Declares more than it uses.
template: plain
with: {spare: 1}
types:
  Unused: floats
let:
  idle: 1
#: empty.yaml
# Nothing here.
#: common.yaml
type_sets:
  small: [f16]
functions:
  twice: {params: {x: int}, body: 2 * x}
templates:
  plain:
    params: [spare]
    doc: See #rules for more.
    outputs:
      y: f32[]
  forgotten: {kernel: rust}
