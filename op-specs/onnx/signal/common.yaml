functions:
  turned:
    doc: The real part (0) or the imaginary part (1) of a complex number, turned by `k / n` of a full turn.
    params: {re: float, im: float, k: int, n: int, part: int}
    formula: |
      let angle = 2 * PI * (k % n) / n;
      if n == 1 { [re, im][part] }
      else if part == 0 { re * cos(angle) - im * sin(angle) }
      else { re * sin(angle) + im * cos(angle) }

templates:
  # The op defines `weights`, the factors of `cos(0 t)`, `cos(1 t)` and so on.
  cosine_window:
    since: 17
    types:
      T1: [i32, i64]
      T2: numbers
    inputs:
      size:
        type: ["T1[]", "T1[1]"]
        doc: The length of the window.
    attrs:
      periodic:
        type: bool
        default: true
        doc: Whether the phase `t` completes its turn just after the last element, or else at it.
      output_datatype:
        type: dtype
        default: f32
        binds: T2
        doc: The element type.
    constraints:
      - check: size.value >= 0
        message: size must not be negative, got {size.value}
    outputs:
      output:
        type: T2[size.value]
        doc: The window.
    kernel:
      formula:
        output[i]: |
          let period = size.value - !periodic as int;
          weights.enumerate().map(|(k, weight)| weight * cos(2 * PI * (k * i) / period)).sum()
