op: misspelt
summary: Its trait does not exist.
traits: [comutative]
outputs: {y: "f32[]"}
---
op: lonely
summary: It has nothing to swap, and its cost is no number.
traits: [commutative]
inputs: {x: "f32[n]"}
outputs: {y: "f32[n]"}
cost: x.shape
---
op: renamed
aliases: [lonely]
summary: Its alias is taken.
outputs: {y: "f32[]"}
---
op: crowded
summary: The alias of an attribute is taken.
attrs:
  size: {type: int, aliases: [count]}
  count: int
outputs: {y: "f32[]"}
