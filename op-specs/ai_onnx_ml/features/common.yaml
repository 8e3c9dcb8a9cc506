templates:
  categories:
    attrs:
      cats_int64s:
        type: ints
        optional: true
        doc: The categories as integers.
      cats_strings:
        type: strings
        optional: true
        doc: The categories as strings.
    let:
      numbered: cats_int64s.map_or(0, |all| all.len())
      named: cats_strings.map_or(0, |all| all.len())
    kernel: rust

  lookup:
    types:
      T1: [string, i64]
    inputs:
      X:
        type: T1[..dims]
        doc: The keys to look up.
    attrs:
      default_int64:
        type: int
        default: -1
        doc: The integer for a key that is not listed.
      default_string:
        type: string
        default: _Unused
        doc: The string for a key that is not listed.
    let:
      result: if T1 == string { i64 } else { string }
    outputs:
      Y:
        type: (result)[..dims]
        doc: The value for each key.
    kernel: rust
