op: plain
summary: An op with the template of a rewrite.
template: sides
outputs: {y: "f32[]"}
---
rewrite: with_kernel
summary: A rewrite with the template of an op.
template: [sides, viewing]
#: common.yaml
templates:
  sides: {inputs: {x: "f32[*]"}, match: {y: x}, replace: {y: x}}
  viewing: {kernel: view}
