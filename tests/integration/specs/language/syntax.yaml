op: arithmetic
summary: Succeeds if each form of expression means what the manual says.
constraints:
  - check: -7 / 2 == -4 && -7 % 2 == 1 && 7 / -2 == -4
  - check: 7 / 2.0 == 3.5 && 1 < 1.5 && -(0.5) == -0.5
  - check: -2.7 as int == -2 && true as int == 1 && 3 as float / 2 == 1.5
  - check: 16777217 as f32 == 16777216 && -9223372036854775808 == i64::MIN
  - check: "[1, ..[2, 3], 4] == (1..=4)"
  - check: "[0; 2] == [0, 0] && [4, 5, 6][-1] == 6 && [4, 5, 6][1..9] == [5, 6] && [4, 5][..-1] == [4]"
  - check: "{ let (a, b) = (2, 3); let a = a * b; a } == 6 && (1, 2).1 == 2"
  - check: match 3 { 1 | 2 => false, 3 => true, _ => false }
  - check: match f16 { f32 => 4, f16 | bf16 => 2, _ => 0 } == 2
  - check: if let Some(x) = Some(2) { x == 2 } else { false }
  - check: false && 1 / 0 == 0 || true || [1][5] == 0
  - check: halved(5, true) == 3 && halved(5, false) == 2
outputs:
  y: bool[]
examples:
  - given: {}
    expect: ["bool[]"]
---
op: messages
summary: Fails with the message that `case` picks.
inputs:
  x: f32[..dims]
attrs:
  case: {type: enum, values: [braces, failing, plain, index, zero, overflow]}
constraints:
  - check: case != "braces"
    message: "{{{case}}} has {dims}, {x.dtype} and {if x.rank > 1 { \"many\" } else { \"few\" }}"
  - check: case != "failing"
    message: the tenth dim is {dims[9]}
  - check: case != "plain"
outputs:
  y: >
    f32[match case {
      "index" => dims[2],
      "zero" => 1 / (x.rank - 2),
      _ => i64::MAX + x.rank,
    }]
examples:
  - {given: {x: "f32[n,3]", case: braces}, error: "{braces} has [n, 3], f32 and many"}
  - {given: {x: "f32[n,3]", case: failing}, error: "the tenth dim is ?"}
  - {given: {x: "f32[n,3]", case: plain}, error: '`case != "plain"` does not hold'}
  - {given: {x: "f32[n,3]", case: index}, error: "index 2 is out of range for [n, 3]"}
  - {given: {x: "f32[n,3]", case: zero}, error: 1 is divided by zero}
  - {given: {x: "f32[n,3]", case: overflow}, error: overflows 64 bits}
---
op: optional_outputs
summary: An example asks for as many outputs as it expects.
inputs:
  x: f32[n]
attrs:
  axis: {type: int, default: 0}
let:
  at: wrap_axis(axis, x.rank)
outputs:
  same: f32[n]
  twice: {type: "f32[2 * n]", optional: true}
examples:
  - given: {x: "f32[3]"}
    expect: ["f32[3]", "f32[6]"]
  - doc: An axis is checked although no output depends on it.
    given: {x: "f32[3]", axis: 1}
    error: axis 1 is out of range
