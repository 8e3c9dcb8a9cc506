op: no_output
summary: No step has the output's name.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
kernel:
  body:
    z: x
---
op: listed_steps
summary: Steps are a map.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
kernel:
  body:
    - y: x
---
op: bad_cases
summary: A case that is never reached.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
kernel:
  body:
    - steps: {y: x}
    - {when: n > 1, steps: {y: x}}
---
op: bad_rules
summary: Rules to the wrong places.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
lower:
  test: {y: x}
  nowhere: {y: x}
  other:
    when: n
    steps:
      y: test.no_output(x)
---
op: tick
summary: It runs as the next, which runs as this.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
kernel:
  body:
    y: test.tock(x)
lower:
  other:
    y: test.tick(x)
---
op: tock
summary: It runs as the last.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
kernel:
  body:
    y: test.tick(x)
#: other/dialect.yaml
dialect: other
summary: A dialect to lower to.
#: other/same.yaml
op: same
summary: The same tensor.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
kernel: view
