templates:
  random:
    attrs:
      seed:
        type: float
        optional: true
        doc: With a seed, every run draws the same numbers, though not those of other runtimes.
    kernel: rust
    deterministic: false

  uniform:
    attrs:
      low: {type: float, default: 0.0, doc: The lower end of the interval.}
      high: {type: float, default: 1.0, doc: The upper end of the interval.}

  normal:
    attrs:
      mean: {type: float, default: 0.0, doc: The mean.}
      scale: {type: float, default: 1.0, doc: The standard deviation.}

  random_of_shape:
    template: random
    types:
      T: [f16, f32, f64]
    attrs:
      shape: {type: ints, doc: The dims of the output.}
      dtype: {type: dtype, default: f32, binds: T, doc: The element type.}
    constraints:
      - check: shape.all(|d| d >= 0)
        message: shape {shape} must not be negative
    outputs:
      output:
        type: T[..shape]
        doc: The numbers drawn.
    versions:
      22: {types: {T: {add: [bf16]}}}

  random_like:
    template: random
    types:
      T1: basic
      T2: [f16, f32, f64]
    inputs:
      input:
        type: T1[..dims]
        shape_only: true
        doc: The tensor whose shape to take.
    attrs:
      dtype: {type: dtype, optional: true, binds: T2, doc: "The element type, by default the input's."}
    let:
      drawn: dtype.unwrap_or(T1)
    constraints:
      - check: dtype.is_some() || [f16, bf16, f32, f64].contains(T1)
        message: dtype must be given, because {T1} is no float type
    outputs:
      output:
        type: (drawn)[..dims]
        doc: The numbers drawn.
    versions:
      22: {types: {T1: {add: [bf16]}, T2: {add: [bf16]}}}
