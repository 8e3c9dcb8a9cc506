templates:
  conversion:
    types:
      T1: [bool, integers, f16, f32, f64]
      T2: [bool, integers, f16, f32, f64]
    inputs:
      input:
        type: T1[..dims]
        doc: The tensor to convert.
    attrs:
      saturate:
        type: bool
        default: true
        since: 19
        doc: Whether a number too large for an 8-bit float becomes the largest one.
      round_mode:
        type: enum
        values: [up, down, nearest]
        default: up
        since: 24
        doc: How a number is rounded to `f8e8m0`.
    outputs:
      output:
        type: T2[..dims]
        doc: The converted elements.
    kernel: {map: input}
    versions:
      19: {types: {T1: {add: [float8]}, T2: {add: [float8]}}}
      21: {types: {T1: {add: [i4, u4]}, T2: {add: [i4, u4]}}}
      23: {types: {T1: {add: [f4e2m1]}, T2: {add: [f4e2m1]}}}
      24: {types: {T1: {add: [f8e8m0]}, T2: {add: [f8e8m0]}}}
      25: {types: {T1: {add: [i2, u2]}, T2: {add: [i2, u2]}}}
