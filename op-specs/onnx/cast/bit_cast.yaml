op: BitCast
since: 26
summary: Read the bits of each element as another type of the same width.
types:
  T1: [bool, numbers, complex, float8, f8e8m0, f4e2m1, i4, u4, i2, u2]
  T2: [bool, numbers, complex, float8, f8e8m0, f4e2m1, i4, u4, i2, u2]
inputs:
  input:
    type: T1[..dims]
    doc: The tensor to reinterpret.
attrs:
  to:
    type: dtype
    binds: T2
    doc: The element type of the result.
constraints:
  - check: bits(T1) == bits(T2)
    message: "{T1} has {bits(T1)} bits, but {T2} has {bits(T2)}"
outputs:
  output:
    type: T2[..dims]
    doc: The same bits.
kernel: rust
examples:
  - given: {input: {type: "f32[2]", data: [1, -2]}, to: u32}
    expect: [{type: "u32[2]", data: [1065353216, 3221225472]}]
  - given: {input: {type: "f64[]", data: [-1.5108774900436401]}, to: i64}
    expect: [{type: "i64[]", data: [-4613888830380965888]}]
  - given: {input: {type: "u4[2]", data: [7, 15]}, to: f4e2m1}
    expect: [{type: "f4e2m1[2]", data: [6, -6]}]
  - given: {input: "f32[2]", to: i64}
    error: f32 has 32 bits, but i64 has 64
