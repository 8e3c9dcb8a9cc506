functions:
  reduced_shape:
    doc: A shape once the given axes are reduced, to size 1 or away.
    params: {dims: ints, axes: ints, keep: bool}
    body: if keep { dims.with_all(axes, axes.map(|axis| 1)) } else { dims.without(axes) }

  log_add_exp:
    doc: "`log(exp(a) + exp(b))`, without overflow."
    params: {a: float, b: float}
    formula: |
      let top = max(a, b);
      if is_inf(top) { top } else { top + log1p(exp(-abs(a - b))) }

templates:
  reduction:
    params: [of]
    types:
      T: [f16, f32, f64, i32, i64, u32, u64]
    inputs:
      data:
        type: T[..dims]
        doc: The tensor to reduce.
      axes:
        type: ["i64[?]", "i64[]"]
        optional: true
        since: 18
        or_attr: axes
        doc: The axes to reduce; by default all of them.
    attrs:
      axes:
        type: ints
        optional: true
        until: 17
        doc: The axes to reduce; by default all of them.
      keepdims:
        type: bool
        default: true
        doc: Whether a reduced axis stays, with size 1.
      noop_with_empty_axes:
        type: bool
        default: false
        since: 18
        doc: Whether absent or empty `axes` mean no axis instead of all.
    let:
      listed: axes.map_or([], |axes| wrap_axes(axes.values, data.rank))
      along: if listed.is_empty() && !noop_with_empty_axes { 0..data.rank } else { listed }
    constraints:
      - check: is_distinct(listed)
        message: axes {listed} repeat an axis
    outputs:
      reduced:
        type: T[..reduced_shape(dims, along, keepdims)]
        doc: One result for each group of elements along the axes.
    kernel:
      formula:
        reduced[..p]: |
          let first = if keepdims { p } else { p.insert_at(along, 0) };
          let group = positions(dims.pick(along)).map(|k| data[..first.with_all(along, k)]);
          $of
    versions:
      11: {note: ONNX defines negative axes.}
      13: {types: {T: {add: [bf16]}}}

  # Models apply these to shapes, so the result is worked out for symbolic elements too. Some cast
  # a shape to floats to find its least or greatest dim, which rounds nothing. An element is known to
  # equal itself unless only its bounds are known; then it may be data, and a sum of it may wrap.
  reduction_of_dims:
    template: reduction
    params: [method]
    with: {of: group.$method()}
    outputs:
      reduced:
        values: >
          if along.len() == data.rank && data.size > 0 && (
            [i32, i64].contains(T)
                && (["min", "max"].contains("$method") || data.values.all(|value| value == value))
              || T == f32 && ["min", "max"].contains("$method") && data.size <= 8
                && data.values.all(|value| abs(value) <= 16777216 && value == floor(value))
          ) {
            let result = data.values.map(|value| value as int).$method();
            if T != i32 || presume(-2147483648 <= result && result <= 2147483647) {
              Some([result])
            } else { None }
          } else { None }

  reduction_to_extreme:
    template: reduction_of_dims
    tuned: rust
    versions:
      12: {types: {T: {add: [i8, u8]}}}
      18: {note: "`axes` becomes an input."}
      20: {types: {T: {add: [bool]}}}

  reduction_to_index:
    params: [method]
    types:
      T: [integers, f16, f32, f64]
    inputs:
      data:
        type: T[..dims]
        doc: The tensor to search. NaN wins over every number.
    attrs:
      axis:
        type: int
        default: 0
        doc: The axis to search along.
      keepdims:
        type: bool
        default: true
        doc: Whether that axis stays, with size 1.
      select_last_index:
        type: bool
        default: false
        since: 12
        doc: Whether the last of equal elements wins, and not the first.
    let:
      at: wrap_axis(axis, data.rank)
    constraints:
      - check: dims[at] >= 1
        message: axis {axis} is empty
    outputs:
      reduced:
        type: i64[..reduced_shape(dims, [at], keepdims)]
        doc: Indices along the axis.
    kernel:
      formula:
        reduced[..p]: |
          let first = if keepdims { p } else { p.insert_at([at], 0) };
          let line = (0..dims[at]).map(|i| data[..first.with(at, i)]);
          if select_last_index { dims[at] - 1 - line.rev().$method() } else { line.$method() }
    versions:
      11: {note: ONNX defines negative axes.}
      12: {}
      13: {types: {T: {add: [bf16]}}}

  running_total:
    params: [operator, neutral]
    types:
      T: [f32, f64, i32, i64, u32, u64]
      T2: [i32, i64]
    inputs:
      x:
        type: T[..dims]
        doc: The tensor to run along.
      axis:
        type: ["T2[]", "T2[1]"]
        doc: The axis to run along.
    attrs:
      exclusive:
        type: bool
        default: false
        doc: Whether each result leaves out the element in its own place.
      reverse:
        type: bool
        default: false
        doc: Whether to start from the end of the axis.
    let:
      at: wrap_axis(axis.value, x.rank)
    constraints:
      - check: in_range(axis.value, x.rank)
        message: axis {axis.value} is out of range for rank {x.rank}
    outputs:
      y:
        type: T[..dims]
        doc: The result so far, at each place.
    kernel:
      formula:
        y[..p]: |
          let before = p.with(at, if reverse { p[at] + 1 } else { p[at] - 1 });
          y.get(..before).unwrap_or($neutral) $operator if exclusive { x.get(..before).unwrap_or($neutral) } else { x[..p] }
