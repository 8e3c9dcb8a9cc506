op: mat_mul
summary: Multiply matrices.
inputs: {a: "f32[..batch, m, k]", b: "f32[..batch, k, n]"}
outputs: {y: "f32[..batch, m, n]"}
kernel:
  formula:
    y[..z, i, j]: (0..k).map(|p| a[..z, i, p] * b[..z, p, j]).sum()
---
op: conv
summary: Slide square filters over images, with one element of padding.
inputs: {x: "f32[n, c, h, w]", filters: "f32[m, c, k, k]"}
outputs: {y: "f32[n, m, h + 3 - k, w + 3 - k]"}
kernel:
  formula:
    y[z, f, i, j]: |
      (0..c).flat_map(|q| (0..k).flat_map(|u| (0..k).map(|v| {
        x.get(z, q, i + u - 1, j + v - 1).unwrap_or(0) * filters[f, q, u, v]
      }))).sum()
---
op: conv_any_rank
summary: The same, over any number of spatial axes.
inputs: {x: "f32[n, c, ..spatial]", filters: "f32[m, c, ..kernel]"}
let: {r: kernel.len()}
outputs: {y: "f32[n, m, ..(0..r).map(|a| spatial[a] + 3 - kernel[a])]"}
kernel:
  formula:
    y[z, f, ..place]: |
      let products = positions([c, ..kernel]).map(|k| {
        let at = (0..r).map(|a| place[a] - 1 + k[a + 1]);
        x.get(z, k[0], ..at).unwrap_or(0) * filters[f, ..k]
      });
      products.sum()
---
op: max_pool
summary: Take the greatest element of each window, at a stride of two.
inputs: {x: "f32[n, c, h, w]"}
attrs: {k: {type: int, default: 3}}
outputs: {y: "f32[n, c, (h - k) / 2 + 1, (w - k) / 2 + 1]"}
kernel:
  formula:
    y[z, q, i, j]: (0..k).flat_map(|u| (0..k).map(|v| x[z, q, 2 * i + u, 2 * j + v])).max()
