op: blur
summary: Leave the values to Rust.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n - 1]"}
kernel: rust
---
op: blur_twice
summary: Call an op whose kernel is left out.
inputs: {x: "f32[n]"}
outputs: {y: "f32[n - 2]"}
kernel:
  body: {y: lean.blur(lean.blur(x))}
---
op: total
summary: Add sizes up.
inputs: {x: "i64[n]"}
outputs: {y: "i64[]"}
kernel:
  formula:
    y[]: (0..n).map(|i| x[i]).sum()
