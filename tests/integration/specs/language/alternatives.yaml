op: rows
summary: Takes its names from whichever alternative fits.
inputs:
  x: {type: ["f32[n, c]", "f32[c]"]}
  bias: {type: ["f32[1]", "f32[c]"], optional: true}
outputs:
  y: f32[n.unwrap_or(1), c]
examples:
  - {given: {x: "f32[a,3]"}, expect: ["f32[a,3]"]}
  - {given: {x: "f32[b]"}, expect: ["f32[1,b]"]}
  - {given: {x: "f32[*]"}, expect: ["f32[?,?]"]}
  - {given: {x: "f32[2,3]", bias: "f32[1]"}, expect: ["f32[2,3]"]}
  - {given: {x: "f32[2,b]", bias: "f32[k]"}, expect: ["f32[2,b]"]}
  - {given: {x: "f32[2,b]", bias: "f32[4]"}, expect: ["f32[2,4]"]}
  - {given: {x: "f32[2,3]", bias: "f32[4]"}, error: bias must be}
---
op: first_fit
summary: Takes the first of two alternatives that both fit.
inputs:
  x: {type: ["f32[1, k]", "f32[k, ?]"]}
outputs:
  y: f32[k]
examples:
  - {given: {x: "f32[1,5]"}, expect: ["f32[5]"]}
  - {given: {x: "f32[3,5]"}, expect: ["f32[3]"]}
  - {given: {x: "f32[n,5]"}, expect: ["f32[?]"]}
