type_sets:
  # For the ops to which Core ML gives no domain.
  whole_byte_element: [element, i8, i16, u8, u16, u32]

functions:
  centered_box_overlap:
    doc: The area that two boxes share, as a part of their union. Each is `x, y, width, height` around its center.
    params: {one: floats, other: floats}
    formula: |
      let shared = (0..2).map(|a| {
        let low = max(one[a] - one[a + 2] / 2, other[a] - other[a + 2] / 2);
        let high = min(one[a] + one[a + 2] / 2, other[a] + other[a + 2] / 2);
        max(high - low, 0)
      }).product();
      if shared > 0 { shared / (one[2] * one[3] + other[2] * other[3] - shared) } else { 0 }

templates:
  # Ops that join the tensors `values`, of which the first has the shape `first`.
  joined_values:
    since: 15
    types:
      T: whole_byte_element
    let:
      first: values[0].shape
    constraints:
      - check: values.all(|x| x.rank == values[0].rank)
        message: the values must have one rank, got {values.map(|x| x.rank)}

  # Ops that sort along an axis. `indices` is the key of the output with the order.
  sorted_along_axis:
    params: [indices]
    since: 15
    template: along_one_axis
    types:
      T: [f16, f32, i32]
    let:
      direction: if ascending.value { 1 } else { -1 }
    kernel:
      formula:
        ${indices}: (0..dims[at]).map(|i| direction * x[..p.with(at, i)]).argsort()[p[at]]
