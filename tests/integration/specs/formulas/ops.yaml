op: mat_mul
summary: Multiply matrices, by Rust where they are of `f32`.
types: {T: numbers}
inputs: {a: "T[m, k]", b: "T[k, n]"}
outputs: {y: "T[m, n]"}
kernel:
  formula:
    y[i, j]: (0..k).map(|p| a[i, p] * b[p, j]).sum()
tuned: rust
examples:
  - given: {a: {type: "f32[1,2]", data: [1, 2]}, b: {type: "f32[2,1]", data: [3, 4]}}
    expect: [{type: "f32[1,1]", data: [11]}]
  - given: {a: {type: "u8[1,2]", data: [100, 2]}, b: {type: "u8[2,1]", data: [3, 4]}}
    expect: [{type: "u8[1,1]", data: [52]}]
---
op: interleave
summary: Deal the elements of several vectors out to the outputs in turn.
types: {T: any}
inputs:
  xs: {type: "T[n]", variadic: true}
outputs:
  parts: {type: "T[xs.len()]", each: {_place: 0..n}}
kernel:
  formula:
    parts[k][i]: xs[i][k]
examples:
  - given: {xs: [{type: "bool[2]", data: [true, false]}, {type: "bool[2]", data: [true, true]}]}
    expect: [{type: "bool[2]", data: [true, true]}, {type: "bool[2]", data: [false, true]}]
---
op: sample
summary: Read a vector between its elements.
inputs: {x: "f32[n]", at: "f32[m]"}
outputs: {y: "f32[m]"}
kernel:
  formula:
    y[i]: between_two(x, at[i])
examples:
  - given: {x: [2, 6], at: [0.25, 1]}
    expect: [{type: "f32[2]", data: [3, 6]}]
  - given: {x: [2, 6], at: [2]}
    error: the position x[2] is out of range for the shape [2]
---
op: oscillate
summary: Two recurrences that feed each other, and a third of bools.
inputs: {push: "f32[n]"}
outputs:
  place: f32[n]
  passed: {type: "bool[n]", optional: true}
kernel:
  formula:
    place[t]: place.get(t - 1).unwrap_or(0) + speed[t]
    speed[t < n]: speed.get(t - 1).unwrap_or(0) + push[t] - place.get(t - 1).unwrap_or(0)
    passed[t]: passed.get(t - 1).unwrap_or(false) || place[t] < 0
examples:
  - given: {push: [1, 0, 0, 0, 0, 0]}
    expect:
      - {type: "f32[6]", data: [1, 1, 0, -1, -1, 0]}
      - {type: "bool[6]", data: [false, false, false, true, true, true]}
---
op: lists
summary: Each element tries some forms of lists, pairs and optionals.
types: {I: integers}
inputs: {x: "I[..dims]"}
attrs:
  mode: {type: enum, values: [up, down], default: up}
  gains: {type: floats, optional: true}
let:
  scale: gains.unwrap_or([1, 2])
  pairs: dims.enumerate()
outputs: {y: "f64[12]"}
kernel:
  formula:
    y[i]: |
      let all = positions(dims).map(|at| x[..at]);
      match i {
        0 => scale.sum() / 2,
        1 => pairs.map(|(axis, size)| axis + size).product(),
        2 => doubled(dims)[1..].rev().with(0, 0.5).max(),
        3 => all.fold((0, 0.0), |(count, sum), value| (count + 1, sum + value)).1,
        4 => all.enumerate().find(|(_, value)| value > 2).map_or(-1, |found| found.0),
        5 => all.flat_map(|value| [value & 1; 2]).sum(),
        6 => if let Some(given) = gains { given.len() } else { all.argsort()[0] },
        7 => match mode { "up" => x.values.max(), _ => x.size },
        8 => (all.all(|value| value > 0) && !all.any(|value| value == 9) && I == i8) as int,
        9 => [[1, 2], dims].zip([[], [0.5]]).map(|(a, b)| [..a, ..b].sum()).min(),
        10 => broadcast_all([dims, [1]]).insert_at([0], 7).without([1]).index_of(2),
        _ => pow(2, i) + modulo(x[..unravel(3, dims)], -3) + clamp(i, 0, 1),
      }
examples:
  - given: {x: {type: "i8[2,2]", data: [2, 1, 3, 4]}}
    expect: [{type: "f64[12]", data: [1.5, 6, 0.5, 10, 2, 4, 1, 4, 1, 3, 1, 2047]}]
