{op: a, summary: No such template., template: unray}
---
{op: b, summary: No argument., template: unary}
---
{op: c, summary: One too many., template: unary, with: {size: 1, sise: 2}}
---
{op: d, summary: A list inside text., template: unary, with: {size: [1]}}
---
op: e
summary: The mistake is in the argument, and is shown there.
template: unary
with: {size: n + mm}
---
{op: f, summary: A broken template is one error., template: broken}
---
{op: g, summary: However many ops use it., template: broken}
#: common.yaml
templates:
  unary:
    params: [size]
    inputs:
      x: f32[n, m]
    outputs:
      y: f32[$size]
  broken:
    params: []
    inputs:
      x: f32[n]
    outputs:
      y: f32[nn]
