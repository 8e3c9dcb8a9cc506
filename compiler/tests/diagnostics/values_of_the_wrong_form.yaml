op: listed
summary: Inputs as a list.
inputs:
  - x
outputs:
  y: f32[x.rank]
---
op: flagged
summary: A flag as a word.
inputs:
  x: {type: "f32[n]", optional: yes}
outputs:
  y: f32[]
---
op: dated
summary: A version that is no integer.
since: 1.5
outputs:
  y: f32[]
---
op: chosen
summary: Words that are not among the choices.
attrs:
  k: integer
infer: python
kernel: veiw
outputs:
  y: f32[]
---
- not an op
