functions:
  indexed_position:
    doc: The position that an index names on an axis of a size. A negative one counts from the end if it `wraps`.
    params: {index: int, size: int, wraps: bool}
    formula: if wraps { wrap_index(index, size) } else { below(index, size, "index") }

  stray_indices:
    doc: The indices that are out of range. They take turns at addressing axes of these sizes.
    params: {indices: ints, sizes: ints, wraps: bool}
    body: >
      indices.enumerate()
        .filter(|(n, i)| !names_axis(i, sizes[n % sizes.len()]) || i < 0 && !wraps)
        .map(|(_, i)| i)

templates:
  # Ops whose `indices` address axes of the sizes `limits`. It comes last among an op's templates.
  checked_indices:
    params: [indices]
    since: 15
    inputs:
      indices:
        doc:
          - $indices
          - {until: 16, text: A negative one counts from the end.}
      validate_indices:
        type: bool[]
        const: true
        default: false
        since: 17
        doc: >
          Whether Core ML checks the indices. If it does not, the result for one that is out of range
          is undefined. Here that is always an error.
    let:
      wraps: "true"
    constraints:
      # The kernel checks the indices that are many, or not known until then.
      - check: >
          !is_static(indices) || indices.size > 64 && !validate_indices.value
            || stray_indices(indices.values, limits, wraps).is_empty()
        message: index {stray_indices(indices.values, limits, wraps)[0]} is out of range for the sizes {limits}
    versions:
      17:
        note: An index may not be negative. Adds `validate_indices`.
        let: {wraps: "false"}

  # The inputs that every gather starts with.
  gather_inputs:
    types:
      T: [f16, f32, i32]
      I: [i32]
    inputs:
      x:
        type: T[..dims]
        doc: The tensor to pick from.
      indices: {type: "I[*]"}
    versions:
      16:
        note: The indices may have 16 bits.
        types: {I: {add: [i16, u16]}}
      17:
        types:
          T: {add: [i8, i16, u8, u16]}
          I: {add: [i8, u8]}

  # Ops whose `indices` are positions on `axis`.
  indices_on_axis:
    template: along_one_axis
    inputs:
      axis:
        type: i32[]
        const: true
        default: 0
        doc: The axis that the indices address. A negative one counts from the end.
    let:
      limits: "[dims[at]]"

  # Ops whose `indices` have an entry for each element of a line along `axis`.
  indices_for_elements:
    template: indices_on_axis
    constraints:
      - check: indices.rank == dims.len()
        message: indices must have rank {dims.len()}, got {indices.rank}
      - check: indices.shape.without([at]) == dims.without([at])
        message: indices {indices.shape} may differ from {dims} only on axis {axis.value}

  # Gathers whose first axes may be a batch.
  batched_indices:
    inputs:
      batch_dims:
        type: i32[]
        const: true
        default: 0
        since: 16
        doc: How many leading axes `x` and `indices` share. Each of their entries has its own indices.
    let:
      shared: batch_dims.value
    constraints:
      - check: 0 <= shared && shared < x.rank && shared <= indices.rank
        message: batch_dims {shared} is out of range for the ranks {x.rank} and {indices.rank}
      - check: indices.shape[..shared] == dims[..shared]
        message: x {dims} and indices {indices.shape} must agree on their first {shared} axes

  # The inputs that every scatter starts with. `updates` has the shape `wanted`.
  scatter_inputs:
    types:
      T: [f16, f32, i32]
    inputs:
      data:
        type: T[..dims]
        doc: The tensor to start from.
      indices: {type: "i32[*]"}
      updates:
        type: T[*]
        doc: The elements or slices to apply, one for each that `indices` names.

  # How a scatter applies `hits`, the updates that land on the position `p`.
  scatter_modes:
    params: [hits]
    inputs:
      mode:
        type: string[]
        const: true
        values: [update, add, sub, mul, div, max, min]
        default: add
        doc: >
          How an update combines with the element that is there. Several for one element apply in
          order, so with `update` the last one wins. A `div` of integers rounds toward zero.
    let:
      how: mode.value
    constraints:
      - check: updates.shape == wanted
        message: updates must have shape {wanted}, got {updates.shape}
    outputs:
      y:
        type: T[..dims]
        doc: A copy of `data` with the updates applied.
    kernel:
      formula:
        y[..p]: |
          ($hits).fold(data[..p], |old, new| match how {
            "update" => new,
            "add" => old + new,
            "sub" => old - new,
            "mul" => old * new,
            "div" => old / new,
            "max" => max(old, new),
            "min" => min(old, new),
          })
