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
    kernel: rust
