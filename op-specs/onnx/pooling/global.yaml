op: GlobalAveragePool
template: global_pool
summary: Take the mean of each channel over the spatial axes.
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
examples:
  - given: {X: {type: "f32[1,2,2]", data: [1, 2, -10, -20]}}
    expect: [{type: "f32[1,2,1]", data: [2, -10]}]
---
op: GlobalLpPool
since: 2
template: [global_pool, pooled_norm]
summary: Take the p-norm of each channel over the spatial axes.
examples:
  - given: {X: {type: "f32[1,1,2]", data: [3, -4]}, p: 1}
    expect: [{type: "f32[1,1,1]", data: [7]}]
  - given: {X: "f32[1,1,2]", p: -1}
    error: p must be at least 1
