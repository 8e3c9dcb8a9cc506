op: crop
template: image_planes
summary: Remove pixels from the edges of images.
doc: Unlike Core ML, this rejects amounts that are negative, or more than there is.
inputs:
  crop_height:
    type: i32[2]
    const: true
    doc: The rows to remove at the top and at the bottom.
  crop_width:
    type: i32[2]
    const: true
    doc: The columns to remove at the left and at the right.
let:
  rows: crop_height.values
  columns: crop_width.values
constraints:
  - check: "[..rows, ..columns].all(|amount| amount >= 0)"
    message: the amounts {rows} and {columns} must not be negative
  - check: rows.sum() <= h && columns.sum() <= w
    message: cannot remove {rows} and {columns} from {h} by {w} pixels
outputs:
  y:
    type: T[..outer, c, h - rows.sum(), w - columns.sum()]
    doc: What is left.
kernel:
  formula:
    y[..p, i, j]: x[..p, rows[0] + i, columns[0] + j]
examples:
  - given: {x: {type: "f32[1,2,3]", data: [1, 2, 3, 4, 5, 6]}, crop_height: [1, 0], crop_width: [0, 1]}
    expect: [{type: "f32[1,1,2]", data: [4, 5]}]
  - given: {x: "f16[n,3,h,w]", crop_height: [2, 2], crop_width: [0, 1]}
    expect: ["f16[n,3,h-4,w-1]"]
  - given: {x: "f32[1,3,3]", crop_height: [2, 2], crop_width: [0, 0]}
    error: cannot remove
---
op: crop_resize
since: 15
template: [crop_resize_inputs, with_sampling_mode]
summary: Cut boxes out of images, and resize each by blending neighbouring pixels.
doc:
  - >
    A box runs from the center of its first pixel to that of its last, and is mirrored if the last
    comes first. A sample outside of the image is padding.
  - until: 16
    text: >
      If the boxes name their images, the second axis of the result has size 1. That is what Core ML
      documents, while coremltools infers the number of images there.
types:
  T: [f16, f32]
  BOX_T: [f16, f32, u16]
  BOX_INDEX_T: [u16, i32]
inputs:
  pad_value:
    type: T[]
    const: true
    default: 0.0
    since: 16
    doc: The value outside of the image.
let:
  count: roi.map_or(0, |roi| roi.shape[0])
  numbers: roi.map_or(4, |roi| roi.shape[2])
  leading: "[count, if numbers == 5 { 1 } else { n }]"
  sizes: "[target_height.value, target_width.value]"
  grid: sampling_mode.value
  by_center: box_coordinate_mode.value == "CENTER_SIZE_HEIGHT_FIRST" || box_coordinate_mode.value == "CENTER_SIZE_WIDTH_FIRST"
  width_first: box_coordinate_mode.value == "CORNERS_WIDTH_FIRST" || box_coordinate_mode.value == "CENTER_SIZE_WIDTH_FIRST"
constraints:
  - check: numbers == 4 || numbers == 5
    message: a box must have 4 or 5 numbers, got {numbers}
  - check: sizes.all(|size| size >= 1)
    message: the target height and width must be at least 1, got {sizes}
outputs:
  y:
    type: T[..leading, c, ..sizes]
    doc:
      - {until: 16, text: A result for each box and each image that it is cut from.}
      - {since: 17, text: A result for each box.}
kernel:
  formula:
    coordinate[r < count, q < 4]: roi.map_or(0, |roi| roi[r, 0, numbers - 4 + q, 0, 0])
    image[..p < leading]: roi.map_or(0, |roi| if numbers == 5 { roi[p[0], 0, 0, 0, 0] as int } else { p[1] })
    # Where sample `i` of box `r` lies on the height (`a` = 0) or the width.
    point[r < count, a < 2, i < sizes.max()]: |
      let q = if width_first { 1 - a } else { a };
      let unit = spatial_scale[] * if normalized_coordinates[] { [h, w][a] - 1 } else { 1 };
      let (u, v) = (coordinate[r, q] * unit, coordinate[r, q + 2] * unit);
      let (first, extent) = if by_center { (u - v / 2, v) } else { (u, v - u) };
      (first + sign(extent) * sampling_point(grid, i, sizes[a], abs(extent))) as f32
    y[..p, k, i, j]: |
      let b = below(image[..p] as int, n, "the image");
      let (row, column) = (point[p[0], 0, i], point[p[0], 1, j]);
      if 0 <= row && row <= h - 1 && 0 <= column && column <= w - 1 {
        bilinear_pixel(x, b, k, row, column, "border", 0.0)
      } else { pad_value[] }
versions:
  16: {note: Adds `pad_value`.}
  17:
    note: "`boxes` and `box_indices` replace `roi`, and each box is cut from one image."
    let:
      count: boxes.map_or(0, |boxes| boxes.shape[0])
      leading: "[count]"
    constraints:
      - check: box_indices.is_none_or(|indices| indices.size == count)
        message: box_indices must have an entry for each of {count} boxes
      - check: box_indices.is_some() || count <= n
        message: without box_indices, {count} boxes need as many images, got {n}
      - check: box_indices.is_none_or(|indices| !is_static(indices) || indices.values.all(|b| 0 <= b && b < n))
        message: box_indices must be below the number of images, {n}
      - check: "!normalized_coordinates.value || boxes.is_none_or(|boxes| boxes.dtype != u16)"
        message: normalized coordinates must be floats
    kernel:
      formula:
        coordinate[r < count, q < 4]: boxes.map_or(0, |boxes| boxes[r, q])
        image[..p < leading]: box_indices.map_or(p[0], |indices| indices[p[0]] as int)
examples:
  - doc: The second box runs from right to left, and starts outside of the image.
    given:
      x: {type: "f32[1,1,2,3]", data: [1, 2, 3, 5, 6, 7]}
      boxes: {type: "f32[2,4]", data: [0, 0, 1, 1, 1, 3, 1, 1]}
      box_indices: [0, 0]
      target_width: 3
      sampling_mode: ALIGN_CORNERS
      pad_value: -1.0
    expect: [{type: "f32[2,1,1,3]", data: [3, 3.5, 4, -1, 7, 6]}]
  - version: 15
    given:
      x: {type: "f32[2,1,1,3]", data: [1, 2, 3, 5, 6, 7]}
      roi: {type: "f32[1,1,5,1,1]", data: [1, 0.5, 0, 0.5, 0]}
      target_width: 2
      normalized_coordinates: true
      box_coordinate_mode: CENTER_SIZE_WIDTH_FIRST
      sampling_mode: STRICT_ALIGN_CORNERS
    expect: [{type: "f32[1,1,1,1,2]", data: [5.5, 6.5]}]
  - version: 16
    given: {x: "f16[n,3,h,w]", roi: "f16[k,1,4,1,1]", target_height: 7, target_width: 7}
    expect: ["f16[k,n,3,7,7]"]
  - given: {x: "f32[1,3,8,8]", boxes: "f32[2,4]"}
    error: 2 boxes need as many images
