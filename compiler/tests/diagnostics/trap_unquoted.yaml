op: unquoted
summary: YAML takes these values apart.
attrs:
  a: {type: int, doc: The first, or only}
outputs:
  y: f32[]
---
op: listed
summary: A list of three strings.
let:
  dims: [max(1, 2), 2]
outputs:
  y: f32[..dims]
#: flow.yaml
op: flow
summary: Brackets inside braces.
inputs: {x: f32[n]}
#: colon.yaml
op: colon
summary: Note: a colon starts a map.
#: tab.yaml
op: tab
inputs:
	x: f32[n]
#: pasted.yaml
op: pasted
summary: From a web page.
