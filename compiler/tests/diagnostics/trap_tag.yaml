op: negated
summary: YAML would drop the `!`.
attrs:
  axes: ints
constraints:
  - check: ! is_distinct(axes)
  - check: !axes.is_empty()
outputs:
  y: f32[]
