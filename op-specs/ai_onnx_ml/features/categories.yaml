op: CategoryMapper
template: [lookup, categories]
summary: Replace each string by its integer, or each integer by its string.
constraints:
  - check: numbered == named
    message: there are {numbered} integers for {named} strings
examples:
  - given: {X: {type: "string[2]", data: [dog, eel]}, cats_strings: [cat, dog], cats_int64s: [5, 7]}
    expect: [{type: "i64[2]", data: [7, -1]}]
  - given: {X: [5, 6], cats_strings: [cat, dog], cats_int64s: [5, 7]}
    expect: [{type: "string[2]", data: [cat, _Unused]}]
---
op: LabelEncoder
template: lookup
summary: Look each element up in a table.
doc: >
  A key that is NaN matches every NaN. Of equal keys the last one counts, and in onnxruntime the first.
attrs:
  classes_strings:
    type: strings
    optional: true
    until: 1
    doc: The strings, each of which is paired with its position.
  keys_strings: {type: strings, optional: true, since: 2, doc: "The keys, if they are strings."}
  keys_int64s: {type: ints, optional: true, since: 2, doc: "The keys, if they are `i64`."}
  keys_floats: {type: floats, optional: true, since: 2, doc: "The keys, if they are `f32`."}
  keys_tensor: {type: tensor, optional: true, since: 4, doc: "The keys, of any type."}
  values_strings: {type: strings, optional: true, since: 2, doc: "The values, if they are strings."}
  values_int64s: {type: ints, optional: true, since: 2, doc: "The values, if they are `i64`."}
  values_floats: {type: floats, optional: true, since: 2, doc: "The values, if they are `f32`."}
  values_tensor: {type: tensor, optional: true, since: 4, doc: "The values, of any type."}
  default_float:
    type: float
    default: -0.0
    since: 2
    doc: The float for a key that is not listed.
  default_tensor:
    type: tensor
    optional: true
    since: 4
    doc: The value for a key that is not listed, in place of the other defaults.
versions:
  2:
    note: Keys and values are lists of their own, and may be floats.
    types: {T1: {add: [f32]}}
    let:
      # The type and the length of each list that is given.
      keys: >
        [
          keys_strings.map(|all| (string, all.len())),
          keys_int64s.map(|all| (i64, all.len())),
          keys_floats.map(|all| (f32, all.len())),
          keys_tensor.map(|all| (all.dtype, all.size)),
        ].flat_map(|form| form.map_or([], |form| [form]))
      values: >
        [
          values_strings.map(|all| (string, all.len())),
          values_int64s.map(|all| (i64, all.len())),
          values_floats.map(|all| (f32, all.len())),
          values_tensor.map(|all| (all.dtype, all.size)),
        ].flat_map(|form| form.map_or([], |form| [form]))
      result: values[0].0
    constraints:
      - check: keys.len() == 1 && values.len() == 1
        message: exactly one attribute must give the keys, and one the values
      - check: keys[0].0 == T1
        message: the keys are of type {keys[0].0}, and X of type {T1}
      - check: keys[0].1 == values[0].1
        message: there are {keys[0].1} keys for {values[0].1} values
      - check: default_tensor.is_none_or(|default| default.size == 1 && default.dtype == result)
        message: default_tensor must be one element of type {result}
  4: {types: {T1: {add: [f64, i16, i32]}}}
examples:
  - given:
      X: {type: "f32[3]", data: [nan, 0.1, 2]}
      keys_floats: [0.1, nan]
      values_strings: [small, missing]
    expect: [{type: "string[3]", data: [missing, small, _Unused]}]
  - given:
      X: {type: "string[2]", data: [b, z]}
      keys_strings: [a, b]
      values_tensor: {type: "i16[2]", data: [1, 2]}
      default_tensor: {type: "i16[1]", data: [42]}
    expect: [{type: "i16[2]", data: [2, 42]}]
  - version: 1
    given: {X: [1, 2], classes_strings: [a, b]}
    expect: [{type: "string[2]", data: [b, _Unused]}]
  - given: {X: "i64[n]", keys_int64s: [1, 2], values_floats: [0.5]}
    error: there are 2 keys for 1 values
---
op: OneHotEncoder
template: categories
summary: Replace each element by a row of zeros, with a 1 at the position of its category.
types:
  T: [feature, string]
inputs:
  X:
    type: T[..dims]
    doc: The categories. A float is rounded toward zero.
attrs:
  zeros:
    type: bool
    default: true
    doc: Whether an unknown category gives only zeros. Otherwise it is an error.
constraints:
  - check: (named > 0) == (T == string) && (numbered > 0) == (T != string)
    message: list the categories as strings if X has strings, and otherwise as integers
outputs:
  Y:
    type: f32[..dims, named + numbered]
    doc: The ones and zeros.
examples:
  - given: {X: {type: "string[2]", data: [b, z]}, cats_strings: [a, b]}
    expect: [{type: "f32[2,2]", data: [0, 1, 0, 0]}]
  - given: {X: [4, 5], cats_int64s: [4], zeros: false}
    error: element 1 of X is in no category
