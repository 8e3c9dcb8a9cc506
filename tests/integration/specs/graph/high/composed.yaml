op: double_plus
summary: Nested calls, a constant that takes its neighbor's type, and an attribute.
types: {T: floats}
inputs: {x: "T[*]"}
attrs:
  offset: {type: float, default: 0.5}
outputs: {y: "T[..x.shape]"}
kernel:
  body:
    y: kit.add(kit.scale(x, by = 2), offset)
examples:
  - given: {x: {type: "f64[2]", data: [1, 2]}}
    expect: [{type: "f64[2]", data: [2.5, 4.5]}]
  - given: {x: {type: "f16[1]", data: [1]}, offset: -1}
    expect: [{type: "f16[1]", data: [1]}]
  - given: {x: "f32[n]"}
    expect: ["f32[n]"]
---
op: column
summary: Built-in ops, a body within a body, and cases.
inputs:
  x: f32[1, n]
  bias: {type: "f32[]", optional: true}
outputs: {y: "f32[n, 1]"}
kernel:
  body:
    - when: bias.is_some()
      steps:
        biased: kit.add(x, bias)
        y: tfl.transpose(biased, perm = [1, 0])
    - steps:
        flat: tfl.reshape(high.double_plus(x, offset = 0), [n])
        y: openvino.unsqueeze::<0>(flat, -1)
examples:
  - given: {x: {type: "f32[1,2]", data: [1, 2]}, bias: 10}
    expect: [{type: "f32[2,1]", data: [11, 12]}]
  - given: {x: {type: "f32[1,2]", data: [1, 2]}}
    expect: [{type: "f32[2,1]", data: [2, 4]}]
---
op: middle
summary: Several results, an optional output and a typed constant.
inputs: {x: "f32[?]"}
outputs:
  above: i32[]
  rank: {type: "i8[]", optional: true}
kernel:
  body:
    _, above: kit.halves(x)
    rank: tensor(i8, x.rank)
examples:
  - given: {x: {type: "f32[3]", data: [0, 0, 0]}}
    outputs: 2
    expect: [{type: "i32[]", data: [2]}, {type: "i8[]", data: [1]}]
---
op: bump
summary: An integer constant must fit the type that it takes.
types: {T: integers}
inputs: {x: "T[]"}
attrs: {by: int}
outputs: {y: "T[]"}
kernel:
  body:
    y: kit.add(x, by)
examples:
  - given: {x: {type: "u8[]", data: [1]}, by: 200}
    expect: [{type: "u8[]", data: [201]}]
  - given: {x: {type: "i8[]", data: [1]}, by: 200}
    error: 200 does not fit in i8
  - given: {x: {type: "u64[]", data: [1]}, by: -1}
    error: -1 does not fit in u64
