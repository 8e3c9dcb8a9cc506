dialect: simplify
summary: Rewrites that leave an ONNX model with fewer nodes, and with no new kinds of op.
type_sets:
  plain: [numbers, bool]
functions:
  holds_all:
    doc: Whether each value of one element type is a value of another.
    params: {wide: dtype, narrow: dtype}
    body: >
      wide == narrow || match narrow {
        bool => [u8, i8, i16, i32, i64, f16, f32, f64].contains(wide),
        i8 | u8 => [i16, i32, i64, f16, f32, f64].contains(wide),
        i16 | u16 => [i32, i64, f32, f64].contains(wide),
        i32 | u32 => [i64, f64].contains(wide),
        f16 | bf16 => [f32, f64].contains(wide),
        f32 => wide == f64,
        _ => false,
      }
templates:
  before_reshape:
    params: [skipped]
    types: {T: any}
    inputs: {x: "T[*]", shape: "i64[?]"}
    attrs: {allowzero: bool}
    # A 0 would copy a size of the skipped node's result.
    constraints: [allowzero || shape.values.all(|d| d != 0)]
    match:
      y: onnx.Reshape($skipped, shape, allowzero = allowzero)
    replace:
      y: onnx.Reshape(x, shape, allowzero = allowzero)
