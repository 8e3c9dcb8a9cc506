op: add
summary: Add with broadcasting.
types: {T: numbers}
inputs: {a: "T[*]", b: "T[*]"}
outputs: {sum: "T[..broadcast(a.shape, b.shape)]"}
kernel: {map: a + b}
---
op: scale
summary: Multiply by an attribute.
types: {T: floats}
inputs: {x: "T[*]"}
attrs:
  by: {type: float, default: 2}
outputs: {y: "T[..x.shape]"}
kernel: {map: x * by}
---
op: noise
summary: Stands for a random op.
deterministic: false
inputs: {x: "f32[*]"}
outputs: {y: "f32[..x.shape]"}
kernel: {map: x + x}
---
op: dims
summary: The shape of a tensor.
types: {T: any}
inputs:
  x: {type: "T[*]", shape_only: true}
outputs:
  shape: {type: "i32[x.rank]", values: x.shape}
kernel: values
---
op: halves
summary: Half of a vector's length, rounded each way.
inputs:
  x: {type: "f32[n]", shape_only: true}
outputs:
  low: {type: "i32[]", values: "[n / 2]"}
  high: {type: "i32[]", values: "[n - n / 2]"}
kernel: values
---
op: zeros
summary: A vector of zeros.
inputs: {count: "i32[]"}
outputs:
  y: {type: "i32[count.value]", values: "[0; count.value]"}
kernel: values
---
op: at_most
summary: Pass on a vector that is short enough.
inputs: {x: "f32[n]"}
attrs: {limit: int}
constraints:
  - check: n <= limit
outputs: {y: "f32[n]"}
kernel: view
---
op: same_length
summary: Pass on a vector that is as long as all the others together.
inputs:
  x: f32[n]
  parts: {type: "f32[?]", variadic: true, shape_only: true}
constraints:
  - check: n == parts.map(|part| part.size).sum()
outputs: {y: "f32[n]"}
kernel: view
---
op: non_empty
summary: Whether a vector has elements, as it is presumed to.
inputs:
  x: {type: "f32[n]", shape_only: true}
outputs:
  y: {type: "i32[]", values: "[if presume(n > 0) { 1 } else { 0 }]"}
kernel: values
---
op: positives
summary: The positive elements, with no kernel.
inputs: {x: "f32[n]"}
outputs: {y: "f32[between(0, n)]"}
---
op: blur
summary: Integers whose elements inference cannot follow.
inputs: {x: "i32[n]"}
outputs: {y: "i32[n]"}
---
op: choose
summary: Run one of two subgraphs.
inputs: {condition: "bool[]"}
attrs: {yes: graph, otherwise: graph}
outputs: {y: "f32[*]"}
infer: rust
kernel: rust
