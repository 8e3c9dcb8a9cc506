op: heads
summary: A constant that is made of dims.
inputs: {x: "f32[batch, seq, hidden]"}
attrs: {heads: int}
outputs: {y: "f32[*]"}
constraints: [heads > 0, hidden % heads == 0]
infer: body
kernel:
  body: &steps
    size: hidden / heads
    y: onnx.Reshape(x, [batch, seq, heads, size], allowzero = true)
lower: {onnx: *steps}
examples:
  - given: {x: "f32[b,s,12]", heads: 3}
    expect: ["f32[b,s,3,4]"]
  - given: {x: "f32[?,2,12]", heads: 3}
    expect: ["f32[?,2,3,4]"]
---
op: measures
summary: Each kind of arithmetic on dims, and a rule that reads a step.
inputs: {x: "f32[m, n]"}
outputs:
  sizes: i32[7]
  count: {type: "f32[]", optional: true}
kernel:
  body: &steps
    twice: onnx.Concat([x, x], axis = 0)
    sizes: tensor(i32, [(m - 7) / 2, m % (n + 1), 5, 6, min(m, n), max(m, n) * n, 3 * m - n + 1])
    count: tensor(f32, twice.size)
lower: {onnx: *steps}
examples:
  - given: {x: {type: "f32[2,1]", data: [0, 0]}}
    expect: [{type: "i32[7]", data: [-3, 0, 5, 6, 1, 2, 6]}, {type: "f32[]", data: [4]}]
---
op: weigh
summary: Indexing, mapping and folding a variadic input.
inputs: {xs: {type: "f32[n]", variadic: true}}
outputs:
  total: f32[n]
  joined: f32[?]
  last: f32[n]
infer: body
kernel:
  body:
    weighed: xs.enumerate().map(|(i, x)| onnx.Mul(x, i + 1))
    total: weighed[1..].fold(weighed[0], |sum, x| onnx.Add(sum, x))
    joined: onnx.Concat([xs[0], ..weighed.rev()], axis = 0)
    last: xs[-1]
examples:
  - given: {xs: [{type: "f32[1]", data: [1]}, {type: "f32[1]", data: [10]}]}
    expect:
      - {type: "f32[1]", data: [21]}
      - {type: "f32[3]", data: [1, 20, 1]}
      - {type: "f32[1]", data: [10]}
  - given: {xs: ["f32[n]", "f32[n]", "f32[n]"]}
    expect: ["f32[n]", "f32[4*n]", "f32[n]"]
---
op: nested
summary: A loop within a loop, which gives a variadic output.
inputs: {xs: {type: "i64[]", variadic: true}}
outputs: {ys: {type: "i64[]", variadic: true}}
constraints: [outputs.len() == xs.len()]
kernel:
  body:
    ys: xs.map(|x| (0..3).fold(x, |y, i| { let z = onnx.Mul(y, x); onnx.Add(z, i) }))
examples:
  - given: {xs: [1, 2]}
    expect: [{type: "i64[]", data: [4]}, {type: "i64[]", data: [20]}]
---
op: extend
summary: Several results of one choice, and an output that only some arguments give.
inputs:
  x: f32[n]
  past: {type: "f32[p]", optional: true}
outputs:
  y: f32[?]
  kept: {type: "f32[?]", optional: true}
infer: body
kernel:
  body:
    all, kept: if past.is_none() { (x, None) } else { (onnx.Concat([past, x], axis = 0), past) }
    y: onnx.Add(all, if n > 1 { all } else { 0.5 })
examples:
  - given: {x: {type: "f32[1]", data: [1]}}
    expect: [{type: "f32[1]", data: [1.5]}]
  - given: {x: {type: "f32[2]", data: [1, 2]}, past: {type: "f32[1]", data: [3]}}
    expect: [{type: "f32[3]", data: [6, 2, 4]}, {type: "f32[1]", data: [3]}]
  - given: {x: "f32[4]", past: "f32[p]"}
    expect: ["f32[p+4]"]
  - doc: An undecided choice leaves the written type.
    given: {x: "f32[n]"}
    expect: ["f32[?]"]
