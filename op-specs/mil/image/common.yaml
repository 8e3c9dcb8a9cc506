functions:
  sampling_point:
    doc: Where sample `i` of `count` lies, among pixels whose centers run from 0 to `last`.
    params: {mode: string, i: int, count: int, last: float}
    body: >
      {
        let point = match mode {
          "DEFAULT" => i * (last + 1) / count,
          "UNALIGN_CORNERS" => (i + 0.5) * (last + 1) / count - 0.5,
          "OFFSET_CORNERS" => (i + 0.5) * max(last, 1.0) / count,
          "ALIGN_CORNERS" => if count == 1 { last / 2 } else { i * last / (count - 1) },
          _ => if count == 1 { 0.0 } else { i * last / (count - 1) },
        };
        min(max(point, 0.0), last)
      }

  upsampled_size:
    doc: A size times a factor, rounded down. The product is in single precision, as in Core ML.
    params: {size: int, factor: float}
    body: if factor == floor(factor) { size * floor(factor) } else { floor((size * factor) as f32) }

  padded_pixel_index:
    doc: The pixel that stands at position `i` of a padded axis. In the mode `constant` it may be out of range.
    params: {mode: string, i: int, size: int}
    body: >
      match mode {
        "border" => clamp(i, 0, size - 1),
        "reflection" => min(i % max(2 * size - 2, 1), -i % max(2 * size - 2, 1)),
        "symmetric" => min(i % (2 * size), (-1 - i) % (2 * size)),
        _ => i,
      }

  pixel_or_padding:
    doc: A pixel of the plane `x[b, k]`, which is padded without end.
    params: {x: tensor, b: int, k: int, i: int, j: int, mode: string, fill: float}
    formula: x.get(b, k, padded_pixel_index(mode, i, x.shape[2]), padded_pixel_index(mode, j, x.shape[3])).unwrap_or(fill)

  bilinear_pixel:
    doc: The value of the padded plane `x[b, k]` at a point, blended from the four pixels around it.
    params: {x: tensor, b: int, k: int, row: float, column: float, mode: string, fill: float}
    formula: |
      let (top, left) = (floor(row) as int, floor(column) as int);
      positions([2, 2])
        .map(|step| (top + step[0], left + step[1]))
        .map(|(i, j)| ((1 - abs(row - i)) * (1 - abs(column - j)), pixel_or_padding(x, b, k, i, j, mode, fill)))
        .map(|(weight, pixel)| if weight == 0 { 0 } else { weight * pixel })
        .sum()

templates:
  # Ops on the last two axes of `x`.
  image_planes:
    since: 15
    types:
      T: [f16, f32]
    inputs:
      x:
        type: T[..outer, c, h, w]
        doc: Images, with at least three axes. The last two are the height and the width.

  # Ops that give the last axes of `x` new `sizes`, with samples placed by the sampling mode `grid`.
  resized_axes:
    let:
      lead: x.rank - sizes.len()
      old: x.shape[lead..]
    constraints:
      - check: old.all(|size| size >= 1)
        message: there is nothing to sample in the sizes {old}
      - check: sizes.all(|size| size >= 1)
        message: the new sizes must be at least 1, got {sizes}
    outputs:
      y:
        type: T[..x.shape[..lead], ..sizes]
        doc: The resized tensor.

  interpolated_axes:
    template: resized_axes
    params: [nearest]
    let:
      is_nearest: $nearest
    kernel:
      formula:
        y[..p]: |
          let point = (0..sizes.len()).map(|a| sampling_point(grid, p[lead + a], sizes[a], (old[a] - 1) as float));
          if is_nearest { x[..p[..lead], ..point.map(|at| round(at))] } else {
            positions([2; sizes.len()])
              .map(|step| point.zip(step).map(|(at, s)| floor(at) + s))
              .map(|corner| (corner, point.zip(corner).map(|(at, i)| 1 - abs(at - i)).product()))
              .map(|(corner, weight)| if weight == 0 { 0 } else { weight * x[..p[..lead], ..corner] })
              .sum()
          }

  scaled_planes:
    template: image_planes
    types:
      U: [f32, i32]
    inputs:
      scale_factor_height:
        type: U[]
        const: true
        default: 1
        doc: What to multiply the height by. The result is rounded down.
      scale_factor_width:
        type: U[]
        const: true
        default: 1
        doc: The same for the width.
    let:
      sizes: "[upsampled_size(h, scale_factor_height.value), upsampled_size(w, scale_factor_width.value)]"

  with_sampling_mode:
    inputs:
      sampling_mode:
        type: string[]
        const: true
        values: [DEFAULT, STRICT_ALIGN_CORNERS, ALIGN_CORNERS, OFFSET_CORNERS, UNALIGN_CORNERS]
        default: DEFAULT
        doc: |
          Where sample `i` of `m` lies among `n` pixels, whose centers are at 0 to `n - 1`. It is clamped to those.

          - `DEFAULT`: at `i * n / m`.
          - `STRICT_ALIGN_CORNERS`: at `i * (n - 1) / (m - 1)`, and a single sample at 0.
          - `ALIGN_CORNERS`: the same, but a single sample in the middle.
          - `OFFSET_CORNERS`: at `(i + 0.5) * max(n - 1, 1) / m`.
          - `UNALIGN_CORNERS`: at `(i + 0.5) * n / m - 0.5`.

  # The inputs of three ops that come before `sampling_mode`.
  resize_bilinear_inputs:
    template: image_planes
    inputs:
      target_size_height: {type: "i32[]", const: true, default: 1, doc: The new height.}
      target_size_width: {type: "i32[]", const: true, default: 1, doc: The new width.}

  resize_inputs:
    inputs:
      x:
        type: T[*]
        doc: The tensor to resize.
      shape:
        type: U[count]
        doc: Its last `resized_dims` entries are the new sizes. A 0 keeps the size of its axis.
      resized_dims:
        type: u32[]
        const: true
        doc: How many of the last axes to resize.
      interpolation_mode:
        type: string[]
        const: true
        values: [LINEAR, NEAREST_NEIGHBOR]
        default: LINEAR
        doc: Whether to blend the elements around a sample, or to take the nearest, and of two the later.
    constraints:
      - check: resized_dims.value <= count && count <= x.rank
        message: shape must have at least resized_dims = {resized_dims.value} entries and at most {x.rank}, got {count}

  crop_resize_inputs:
    inputs:
      x:
        type: T[n, c, h, w]
        doc: Images, channels first.
      roi:
        type: T[?, 1, ?, 1, 1]
        until: 16
        doc: >
          The boxes. One of four numbers is cut from every image. With five, the first is the number
          of the one image to cut it from.
      boxes:
        type: BOX_T[?, 4]
        since: 17
        doc: The boxes.
      box_indices:
        type: BOX_INDEX_T[?]
        optional: true
        since: 17
        doc: The image that each box is cut from. By default the first box is for the first image, and so on.
      target_height: {type: "i32[]", const: true, default: 1, doc: The height of a result.}
      target_width: {type: "i32[]", const: true, default: 1, doc: The width of a result.}
      normalized_coordinates:
        type: bool[]
        const: true
        default: false
        doc: Whether coordinates run from 0 to 1 between the first and the last pixel, and do not count pixels.
      spatial_scale:
        type: f32[]
        const: true
        default: 1.0
        doc: What to multiply the coordinates by.
      box_coordinate_mode:
        type: string[]
        const: true
        values: [CORNERS_HEIGHT_FIRST, CORNERS_WIDTH_FIRST, CENTER_SIZE_HEIGHT_FIRST, CENTER_SIZE_WIDTH_FIRST]
        default: CORNERS_HEIGHT_FIRST
        doc: >
          Whether a box is its first and its last corner, or its center and its size, and whether each
          of those pairs starts with the row or with the column.
