op: target
summary: What the bodies below call.
types: {T: floats}
inputs:
  a: T[*]
  b: T[*]
  axes: {type: "i64[?]", optional: true}
attrs:
  mode: {type: enum, values: [wrap, edge]}
outputs: {y: "T[*]"}
kernel: view
---
op: only_infers
summary: It has no kernel.
inputs: {x: "f32[*]"}
outputs: {y: "f32[*]"}
---
op: caller
summary: Each step has one mistake.
inputs:
  x: f32[n]
  wide: f64[n]
  ints: i32[n]
  bias: {type: "f32[n]", optional: true}
  many: {type: "f32[n]", variadic: true}
outputs: {y: "f32[n]"}
kernel:
  body:
    s1: tset.target(x, x, mode = "wrap")
    s2: test.targte(x, x, mode = "wrap")
    s3: test.target(x, mdoe = "wrap")
    s4: test.target(x)
    s5: test.target(x, x, mode = "warp")
    s6: test.target(x, x, mode = n)
    s7: test.target(x, ints, mode = "wrap")
    s8: test.target(x, wide, mode = "wrap")
    s9: test.target(x, bias, mode = "wrap")
    s10: test.target(many, x, 1, mode = "wrap")
    s11: test.target(x, x, [0.5], mode = "wrap")
    s12: test.target(x, x, s1.shape, mode = "wrap")
    s13: test.target(x, s99, a = x)
    s14: test.target(x, x, [0], "wrap")
    s15, s16: test.target(x, x, mode = "wrap")
    s17: test.target::<0>(x, x, mode = "wrap")
    s18: test.only_infers(x)
    s19: target(x, x)
    s20: n + 1
    n: x
    y: ints
