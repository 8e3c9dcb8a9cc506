op: circular
summary: Its template starts from itself.
template: ping
#: common.yaml
type_sets:
  big: [f64, small]
  small: [f16, big]
functions:
  even: {params: {n: int}, body: n == 0 || odd(n - 1)}
  odd: {params: {n: int}, body: n != 0 && even(n - 1)}
templates:
  ping: {template: pong}
  pong: {template: ping}
