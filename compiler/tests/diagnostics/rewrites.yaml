op: same
summary: An op to match.
inputs: {x: "f32[n]"}
attrs: {by: {type: int, default: 0}}
outputs: {y: "f32[n]"}
kernel: view
---
rewrite: unbound
summary: Names that the match gives no value.
inputs: {x: "f32[n]", other: "f32[n]"}
attrs: {by: int}
match: {y: test.same(x)}
replace: {y: x}
---
rewrite: choosing
summary: A match is plain calls.
inputs: {x: "f32[n]"}
match:
  y: test.same(if n > 1 { test.same(x) } else { x })
replace: {y: x}
---
rewrite: no_call
summary: It ends in no call, and its replacement has another output.
inputs: {x: "f32[n]"}
match: {y: x}
replace: {z: x}
---
rewrite: half
summary: It has no replacement.
inputs: {x: "f32[n]"}
match: {y: test.same(x)}
