op: Self
summary: "Größe, 大小, \u202e, {braces}, <b>tags</b>, [links], */ and \"quotes\"."
doc: |
  # A heading

  - A list item
  that goes on lazily.
  	After a tab, https://example.com.

  > A quotation
  that does the same.

  ```
  not Rust
  ```

      nor this
inputs:
  self: f32[n]
  type: {type: "f32[N, größe, ..Dims]", optional: true}
  crate: {type: "f32[]", optional: true, or_attr: crate}
  new: {type: "f32[_n, n__2]", optional: true}
  None: {type: "f32[cx, rt, é, _1, __]", optional: true}
  inputs: {type: "f32[]", variadic: true, optional: true}
attrs:
  Type: {type: int, doc: "1. Not a list"}
  crate: {type: float, default: .nan}
  build: {type: int, default: 7}
  builder: {type: int, default: -9223372036854775808}
  clone: {type: float, default: 3.141592653589793}
  default: {type: floats, default: [-.inf, 1e-320, 0.30000000000000004]}
  len: {type: strings, default: ["\"\\{}", "\u202e"]}
  op: {type: dtypes, default: []}
  value: {type: bools, default: [true]}
  is_empty: {type: bool, default: false}
  to_string: {type: string, default: ""}
  as_ref: {type: tensor, optional: true}
  from_str: {type: dtype, optional: true}
  fn: {type: graph, optional: true}
  eq: {type: int, optional: true}
  mode:
    type: enum
    values: [Self, 2d, "+", "", a_b_c, None, größe, "`\"", "true", 7]
    default: None
  kind: {type: enum, values: [kind_a, kind_b, kind_c], optional: true}
let:
  loop: n + 1
  nested: "[[n]].enumerate().map(|item| Some(item))"
constraints:
  - id: "an \"id\" {}"
    check: clone > 3.14 && 1 == 1 && !!true
    message: "{{}} \\ \" {n} %s"
outputs:
  self: f32[n]
kernel: rust
examples:
  - given: {self: [1.0, 2.0], Type: 1}
    expect: [{type: "f32[2]", data: [1, 2]}]
---
op: many
summary: More required inputs and attributes than clippy likes.
inputs: {a: "f32[]", b: "f32[]", c: "f32[]", d: "f32[]", e: "f32[]", f: "f32[]", g: "f32[]", foo: "f32[]"}
attrs: {i: int, j: int, k: int, l: int, m: int, n: int, o: int, p: int}
outputs: {y: "f32[]"}
---
op: mapped
summary: Names that a generated loop might use.
inputs: {i: "f32[n]", out: "f32[n]", X: "f32[n]", unused: "f32[n]"}
attrs: {call: float, T: int}
outputs: {y: "f32[n]"}
kernel: {map: i * 1.0 + out - 0.0 + (X) * call + 3.14159}
---
op: shadow
summary: Names that a generated function might have, and values whose types say little.
inputs: {fn_twice: "f32[]", twice_0_fn: "f32[]"}
constraints:
  - Twice(fn_twice.rank, []) == Twice(twice_0_fn.rank, [])
  - "[] == [..[], ..[]] && None == None && [].all(|_| true)"
  - "-9223372036854775808 < 0xff && 1e308 > -5e-324"
outputs: {y: "f32[9223372036854775807, 0, ..[], ?, 1..3]"}
