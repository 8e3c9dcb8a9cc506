op: cut_short
summary: Check the #first input.
attrs:
  k: int
constraints:
  - check: k > 0
    message: input #1 is bad
  - check: k < 9
    message: too large # This is a comment, and looks like one.
outputs:
  y: f32[]
