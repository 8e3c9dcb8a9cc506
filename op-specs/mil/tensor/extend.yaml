op: pad
since: 15
summary: Add elements at both ends of the last axes.
doc: >
  `reflect` can add one element less than the axis has at each end, and `replicate` as many as it
  has. Core ML documents these limits, and this checks them.
types:
  T: [f16, f32]
inputs:
  x:
    type: T[..dims]
    doc: The tensor to pad.
  pad:
    type: i32[count]
    doc: >
      For each of the last axes in turn, the amount to add before it and the amount to add after it.
      Core ML needs amounts that are not constant to cover all axes, which this does not check.
  mode:
    type: string[]
    const: true
    values: [constant, reflect, replicate]
    default: constant
    doc: Whether the padding is `constant_val`, the mirror image without the edge, or the element at the edge.
  constant_val:
    type: T[]
    const: true
    default: 0.0
    doc: The padding in the mode `constant`.
let:
  how: mode.value
  amounts: "[..[0; 2 * x.rank - count], ..pad.values]"
  before: (0..x.rank).map(|a| amounts[2 * a])
  after: (0..x.rank).map(|a| amounts[2 * a + 1])
constraints:
  - check: count % 2 == 0 && count <= 2 * x.rank
    message: pad must have two entries for each of at most {x.rank} axes, got {count}
  - check: pad.values.all(|amount| amount >= 0)
    message: pad {pad.values} must not be negative
  - check: >
      how == "constant" || amounts.enumerate().all(|(i, amount)| {
        amount == 0 || amount <= dims[i / 2] - (how == "reflect") as int
      })
    message: pad {pad.values} is more than the mode {how} can take from {dims}
outputs:
  y:
    type: T[..(0..x.rank).map(|a| before[a] + dims[a] + after[a])]
    doc: The padded tensor.
kernel:
  formula:
    y[..p]: |
      let source = (0..x.rank).map(|a| {
        let (i, last) = (p[a] - before[a], dims[a] - 1);
        match how {
          "constant" => i,
          "reflect" => last - abs(last - abs(i)),
          "replicate" => clamp(i, 0, last),
        }
      });
      x.get(..source).unwrap_or(constant_val[])
examples:
  - given: {x: {type: "f32[2,1]", data: [1, 2]}, pad: [1, 0], constant_val: 9.0}
    expect: [{type: "f32[2,2]", data: [9, 1, 9, 2]}]
  - given: {x: {type: "f32[3]", data: [1, 2, 3]}, pad: [2, 1], mode: reflect}
    expect: [{type: "f32[6]", data: [3, 2, 1, 2, 3, 2]}]
  - given: {x: {type: "f32[3]", data: [1, 2, 3]}, pad: [2, 1], mode: replicate}
    expect: [{type: "f32[6]", data: [1, 1, 1, 2, 3, 3]}]
  - given: {x: "f16[n,3,h,w]", pad: [1, 1, 0, 3]}
    expect: ["f16[n,3,h+2,w+3]"]
  - given: {x: "f32[3]", pad: [3, 0], mode: reflect}
    error: is more than the mode
---
op: tile
since: 15
summary: Repeat a tensor along each axis.
types:
  T: element
inputs:
  x:
    type: T[..dims]
    doc: The tensor to repeat, which is not a scalar.
  reps:
    type: i32[count]
    doc: The number of copies along each axis, at least 1.
constraints:
  - check: x.rank >= 1
    message: x must not be a scalar
  - check: count == x.rank
    message: reps must have an entry for each of {x.rank} axes, got {count}
  - check: reps.values.all(|copies| copies >= 1)
    message: reps {reps.values} must be at least 1
outputs:
  y:
    type: T[..dims.zip(reps.values).map(|(d, copies)| d * copies)]
    doc: The copies, side by side.
kernel:
  formula:
    y[..p]: x[..p.zip(dims).map(|(i, d)| i % d)]
examples:
  - given: {x: {type: "i32[1,2]", data: [1, 2]}, reps: [2, 2]}
    expect: [{type: "i32[2,4]", data: [1, 2, 1, 2, 1, 2, 1, 2]}]
  - given: {x: "f32[n,1]", reps: [3, 8]}
    expect: ["f32[3*n,8]"]
  - given: {x: "f32[2]", reps: [0]}
    error: must be at least 1
