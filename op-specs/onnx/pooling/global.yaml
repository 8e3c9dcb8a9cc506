op: GlobalAveragePool
template: global_pool
summary: Take the mean of each channel over the spatial axes.
kernel:
  body:
    Y: onnx.ReduceMean(X, 2..X.rank, noop_with_empty_axes = true)
examples:
  - given: {X: "f32[n,512,h,w]"}
    expect: ["f32[n,512,1,1]"]
  - given: {X: {type: "f32[1,2,2]", data: [1, 2, 10, 20]}}
    expect: [{type: "f32[1,2,1]", data: [1.5, 15]}]
---
op: GlobalMaxPool
template: global_pool
summary: Take the greatest element of each channel over the spatial axes.
doc: As in MaxPool, NaN wins only where there is nothing else.
kernel:
  formula:
    Y[i, q, .._]: greatest_number(positions(spatial).map(|p| X[i, q, ..p]))
examples:
  - given: {X: {type: "f32[1,2,2]", data: [1, 2, -10, -20]}}
    expect: [{type: "f32[1,2,1]", data: [2, -10]}]
---
op: GlobalLpPool
since: 2
template: [global_pool, pooled_norm]
summary: Take the p-norm of each channel over the spatial axes.
kernel:
  formula:
    Y[i, q, .._]: pow(positions(spatial).map(|at| pow(abs(X[i, q, ..at]), p)).sum(), 1.0 / p)
examples:
  - given: {X: {type: "f32[1,1,2]", data: [3, -4]}, p: 1}
    expect: [{type: "f32[1,1,1]", data: [7]}]
  - given: {X: "f32[1,1,2]", p: -1}
    error: p must be at least 1
