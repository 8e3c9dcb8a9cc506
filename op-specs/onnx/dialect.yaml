dialect: onnx
summary: The ops of ONNX's default domain, in the versions of opsets 7 to 29.
doc: >
  ImageDecoder is left out.
type_sets:
  complex: [c64, c128]
  float8: [f8e4m3fn, f8e4m3fnuz, f8e5m2, f8e5m2fnuz]
  basic: [bool, integers, f16, f32, f64, string, complex]
functions:
  in_range:
    doc: Whether a position names one of `count` axes or elements. A negative one counts from the end.
    params: {position: int, count: int}
    body: -count <= position && position < count

  all_up_to:
    doc: Whether each number is from 0 to `most`.
    params: {numbers: ints, most: int}
    body: numbers.all(|number| 0 <= number && number <= most)

  stretches_to:
    doc: Whether `from` broadcasts to `to` without changing it.
    params: {from: ints, to: ints}
    body: from.len() <= to.len() && (1..from.len() + 1).all(|i| from[-i] == 1 || from[-i] == to[-i])

  is_float:
    doc: Whether an element type is one of the usual floats.
    params: {element: dtype}
    body: "[f16, bf16, f32, f64].contains(element)"

  exactly:
    doc: A result that was computed in floats. There is none if an integer type would wrap it, or has more digits.
    params: {value: float, element: dtype}
    formula: |
      let is_signed = [i8, i16, i32, i64].contains(element);
      let limit = pow(2.0, bits(element) - is_signed as int);
      let fits = abs(value) < pow(2.0, 53) && value < limit && value >= if is_signed { -limit } else { 0 };
      if is_float(element) || fits { value } else { unsupported("the integers are too large to compute in floats") }
