op: RandomUniform
template: [random_of_shape, uniform]
summary: Draw numbers evenly from an interval.
examples:
  - given: {shape: [2, 3], dtype: f64}
    expect: ["f64[2,3]"]
  - given: {shape: [-1]}
    error: must not be negative
---
op: RandomNormal
template: [random_of_shape, normal]
summary: Draw numbers from a normal distribution.
examples:
  - given: {shape: [2, 3]}
    expect: ["f32[2,3]"]
---
op: RandomUniformLike
template: [random_like, uniform]
summary: Draw numbers evenly from an interval, in the shape of a tensor.
kernel:
  body:
    output: onnx.RandomUniform(shape = dims, dtype = drawn, low = low, high = high, seed = seed)
examples:
  - given: {input: "i64[n,3]", dtype: f32}
    expect: ["f32[n,3]"]
  - given: {input: {type: "f64[2]", data: [0, 0]}, low: 3.0, high: 3.0}
    expect: [{type: "f64[2]", data: [3, 3]}]
  - given: {input: "i64[n,3]"}
    error: dtype must be given
---
op: RandomNormalLike
template: [random_like, normal]
summary: Draw numbers from a normal distribution, in the shape of a tensor.
kernel:
  body:
    output: onnx.RandomNormal(shape = dims, dtype = drawn, mean = mean, scale = scale, seed = seed)
examples:
  - given: {input: "f16[n,3]"}
    expect: ["f16[n,3]"]
  - given: {input: {type: "i8[2]", data: [0, 0]}, dtype: f32, mean: 3.0, scale: 0.0}
    expect: [{type: "f32[2]", data: [3, 3]}]
---
op: Bernoulli
since: 15
template: random
summary: Draw a 0 or 1 for each probability.
types:
  T1: [f16, f32, f64]
  T2: [numbers, bool]
inputs:
  input:
    type: T1[..dims]
    doc: The probability of a 1, for each element.
attrs:
  dtype: {type: dtype, optional: true, binds: T2, doc: "The element type, by default the input's."}
outputs:
  output:
    type: (dtype.unwrap_or(T1))[..dims]
    doc: The draws.
versions:
  22: {types: {T1: {add: [bf16]}}}
examples:
  - given: {input: "f32[n,3]", dtype: bool}
    expect: ["bool[n,3]"]
  - given: {input: {type: "f32[2]", data: [0, 1]}}
    expect: [{type: "f32[2]", data: [0, 1]}]
---
op: Multinomial
since: 7
template: random
summary: Draw class numbers from each row of log-probabilities.
types:
  T1: [f16, f32, f64]
  T2: [i32, i64]
inputs:
  input:
    type: T1[batch, classes]
    doc: Log-probabilities, which need not be normalized.
attrs:
  dtype: {type: dtype, default: i32, binds: T2, doc: The element type.}
  sample_size: {type: int, default: 1, doc: "The number of draws from each row, with replacement."}
constraints:
  - check: sample_size >= 1
    message: sample_size must be at least 1, got {sample_size}
  - check: classes >= 1
    message: there must be at least one class
outputs:
  output:
    type: T2[batch, sample_size]
    doc: The classes drawn.
versions:
  22: {types: {T1: {add: [bf16]}}}
examples:
  - given: {input: "f32[b,1000]", sample_size: 5}
    expect: ["i32[b,5]"]
  - given: {input: {type: "f32[1,3]", data: [-.inf, 5, -.inf]}, sample_size: 2}
    expect: [{type: "i32[1,2]", data: [1, 1]}]
  - given: {input: "f32[2,0]"}
    error: at least one class
