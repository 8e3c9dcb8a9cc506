templates:
  # Ops on the member at one place of a sequence.
  positioned:
    types:
      T: basic
      I: [i32, i64]
    let:
      members: input_sequence.members()
    kernel: values

  # Ops on optionals, which hold a tensor or a sequence.
  on_optionals:
    since: 15
    types:
      T: basic
    kernel: values
    versions:
      28: {types: {T: {add: [bf16, float8, i4, u4, f4e2m1, f8e8m0, i2, u2, f6e2m3, f6e3m2]}}}
