op: wrong_kinds
summary: Defaults that their inputs cannot hold.
inputs:
  axis: {type: "i32[]", default: 0.5}
  sizes: {type: "i32[]", default: [1, 2]}
outputs: {y: "f32[]"}
---
op: wrong_forms
summary: Defaults and values where there can be none.
inputs:
  many: {type: "i32[]", variadic: true, default: 1}
  nested: {type: "i32[*]", default: [[1]]}
  open: {type: "string[]", values: [a, b]}
  mode: {type: "string[]", const: true, values: [fast, exact], default: exakt}
outputs: {y: "f32[]"}
---
op: wrong_uses
summary: Texts that are none of the values.
inputs:
  mode: {type: "string[]", const: true, values: [fast, exact]}
outputs: {y: "f32[]"}
constraints:
  - mode.value != "slow"
examples:
  - {given: {mode: fats}, expect: ["f32[]"]}
