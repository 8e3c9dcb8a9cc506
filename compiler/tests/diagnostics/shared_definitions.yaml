op: user
summary: Adds no error of its own.
constraints:
  - check: positive(1)
outputs:
  y: f32[]
#: dialect.yaml
dialect: MyOps
type_sets:
  small: [f16]
#: common.yaml
type_sets:
  small: [i8]
functions:
  positive: {params: {x: integer}, body: x > 0}
  bodiless: {params: {x: int}}
