op: steps
summary: Choices and loops that are wrong.
inputs:
  x: f32[n]
  bias: {type: "f32[n]", optional: true}
  xs: {type: "f32[n]", variadic: true}
outputs: {y: "f32[n]"}
kernel:
  body:
    a: if n > 1 { test.same(x) }
    b: if x { test.same(x) } else { x }
    c: if n > 1 { test.same(bias) } else { x }
    d: if n > 1 { x } else { 0.5 }
    e: xs.filter(|each| test.same(each))
    f: bias.map(|each| test.same(each))
    g: xs.fold(x, |so_far, each| [so_far, test.same(each)])
    h, i: if n > 1 { (x, x) } else { x }
    y: xs.map(|each| test.same(each))
---
op: same
summary: It has no body to infer by.
inputs: {x: "f32[n]"}
outputs: {y: "f32[*]"}
infer: body
kernel: view
