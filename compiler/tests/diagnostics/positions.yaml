op: positions
summary: An error is found through quotes, escapes, folds and aliases.
inputs:
  x: f32[n]
let:
  folded: >
    if n > 1 {
      n + first
    } else { 0 }
  continued: n +
    second
  anchored: &rule n + third
  aliased: *rule
constraints:
  - check: "\"a\\tb\" == \"\u00e9\" || fourth"
  - check: n > 0
    message: 'größe ''n'' ≥ {fifth}'
outputs:
  y: f32[folded, continued, anchored, aliased]
