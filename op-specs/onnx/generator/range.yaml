op: Range
since: 11
summary: Count from a start toward a limit in equal steps.
types:
  T: [i16, i32, i64, f32, f64]
inputs:
  start:
    type: ["T[]", "T[1]"]
    doc: The first number.
  limit:
    type: ["T[]", "T[1]"]
    doc: The number to stop before.
  delta:
    type: ["T[]", "T[1]"]
    doc: The step, which may be negative.
attrs:
  stash_type:
    type: dtype
    default: f32
    since: 27
    doc: The least precision for computing 16-bit floats. The kernel always uses `f64`.
constraints:
  - check: delta.value != 0
    message: delta must not be 0
outputs:
  output:
    type: T[max(ceil((limit.value - start.value) / delta.value), 0)]
    doc: "`start + i * delta` for each `i` that stays short of the limit."
kernel:
  formula:
    output[i]: start[..[0; start.rank]] + i * delta[..[0; delta.rank]]
versions:
  27: {types: {T: {add: [f16, bf16]}}}
examples:
  - given: {start: 10, limit: 3, delta: -3}
    expect: [{type: "i64[3]", data: [10, 7, 4]}]
  - given:
      start: {type: "f32[]", data: [1.0]}
      limit: {type: "f32[]", data: [2.0]}
      delta: {type: "f32[]", data: [0.375]}
    expect: [{type: "f32[3]", data: [1.0, 1.375, 1.75]}]
  - given: {start: 5, limit: 2, delta: 1}
    expect: ["i64[0]"]
  - given: {start: 0, limit: "i64[]", delta: 1}
    expect: ["i64[?]"]
  - given: {start: 0, limit: 4, delta: 0}
    error: delta must not be 0
  - doc: Integers that a float cannot tell apart are counted exactly.
    given: {start: 9007199254740993, limit: 9007199254740996, delta: 2}
    expect: [{type: "i64[2]", data: [9007199254740993, 9007199254740995]}]
  - doc: The distance need not fit in the type.
    given: {start: -9223372036854775807, limit: 9223372036854775807, delta: 9223372036854775807}
    expect: [{type: "i64[2]", data: [-9223372036854775807, 0]}]
  - given: {start: -9223372036854775807, limit: 1, delta: 9223372036854775807}
    expect: [{type: "i64[2]", data: [-9223372036854775807, 0]}]
  - given: {start: -9223372036854775807, limit: 1, delta: 1}
    error: is no 64-bit integer
