templates:
  # The op defines `along`, the axes that go. `$result` is a formula of `group`, the elements along them.
  reduction:
    params: [result]
    types:
      T: [f16, f32, i32]
    inputs:
      keep_dims:
        type: bool[]
        const: true
        default: false
        doc: Whether a reduced axis stays, with size 1.
    let:
      keep: keep_dims.value
      reduced: if keep { dims.with_all(along, along.map(|a| 1)) } else { dims.without(along) }
    kernel:
      formula:
        y[..at]: |
          let first = if keep { at } else { at.insert_at(along, 0) };
          let group = positions(dims.pick(along)).map(|k| x[..first.with_all(along, k)]);
          $result

  reduction_axes:
    inputs:
      x:
        type: T[..dims]
        doc: The tensor to reduce.
      axes:
        type: i32[?]
        const: true
        optional: true
        doc: The axes to reduce, by default all. An empty list reduces none.
    let:
      along: axes.map_or(0..x.rank, |axes| wrap_axes(axes.values, x.rank))
    constraints:
      - check: axes.is_none() || is_distinct(along)
        message: axes {along} repeat an axis
    outputs:
      y:
        type: T[..reduced]
        doc: One result for each group of elements along the axes.

  reduction_axis:
    inputs:
      x:
        type: T[..dims]
        doc: The tensor to search.
      axis:
        type: i32[]
        const: true
        default: -1
        doc: The axis to search along.
    let:
      a: wrap_axis(axis.value, x.rank)
      along: "[a]"
    constraints:
      - check: dims[a] >= 1
        message: axis {a} is empty

  reduction_to_value:
    template: [reduction_axes, reduction]

  reduction_to_index:
    template: [reduction_axis, reduction]
    doc: Of equal elements the first wins, which Core ML does not promise. NaN wins over every number.
    inputs:
      output_dtype:
        type: string[]
        const: true
        values: [int32, uint16]
        default: int32
        since: 17
        doc: The element type of the indices.
    let:
      index_type: match output_dtype.value { "int32" => i32, "uint16" => u16 }
    constraints:
      - check: index_type == i32 || dims[a] <= 65536
        message: uint16 cannot number the {dims[a]} elements of axis {a}
    outputs:
      y:
        type: (index_type)[..reduced]
        doc: Indices along the axis.
