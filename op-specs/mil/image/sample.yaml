op: resample
since: 15
summary: Read images at given points.
types:
  T: [f16, f32]
  U: [f32, i32]
inputs:
  x:
    type: T[n, c, h, w]
    doc: Images, channels first.
  coordinates:
    type: U[n, rows, columns, 2]
    doc: For each pixel of the result, the point to read, as its column and then its row.
  sampling_mode:
    type: string[]
    const: true
    values: [bilinear, nearest]
    doc: Whether to blend the four pixels around a point, or to take the nearest, and of two the even one.
  padding_mode:
    type: string[]
    const: true
    values: [constant, border, reflection, symmetric]
    doc: >
      What lies around an image: `padding_value`, the pixel at the edge, the mirror image without the
      edge, or the mirror image with it.
  padding_value:
    type: T[]
    const: true
    doc: The padding in the mode `constant`.
  coordinates_mode:
    type: string[]
    const: true
    values: [unnormalized, normalized_minus_one_to_one, normalized_zero_to_one]
    doc: Whether coordinates count pixels, or cross the image from -1 to 1, or from 0 to 1.
  align_corners:
    type: bool[]
    const: true
    doc: Whether normalized coordinates end at the centers of the outer pixels, and not at their edges.
let:
  is_nearest: sampling_mode.value == "nearest"
  padding: padding_mode.value
  units: coordinates_mode.value
constraints:
  - check: h >= 1 && w >= 1
    message: there is nothing to sample in {h} by {w} pixels
outputs:
  y:
    type: T[n, c, rows, columns]
    doc: The values at the points.
kernel:
  formula:
    # A point's column (`a` = 0) or row, in pixels.
    point[b < n, i < rows, j < columns, a < 2]: |
      let (given, size) = (coordinates[b, i, j, a] as float, [w, h][a]);
      let part = if units == "normalized_zero_to_one" { given } else { (given + 1) / 2 };
      if units == "unnormalized" { given } else if align_corners[] { part * (size - 1) } else { part * size - 0.5 }
    y[b, k, i, j]: |
      let (row, column) = (point[b, i, j, 1], point[b, i, j, 0]);
      if is_nearest {
        pixel_or_padding(x, b, k, round(row) as int, round(column) as int, padding, padding_value[])
      } else {
        bilinear_pixel(x, b, k, row, column, padding, padding_value[])
      }
versions:
  16:
    note: The coordinates may be `f16`.
    types: {U: {add: [f16]}}
  17:
    note: The coordinates may be integers of 8 and 16 bits.
    types: {U: {add: [i8, i16, u8, u16]}}
examples:
  - given:
      x: {type: "f32[1,1,1,3]", data: [2, 4, 8]}
      coordinates: {type: "f32[1,1,3,2]", data: [0.5, 0, 2.5, 0, -2, 0]}
      sampling_mode: bilinear
      padding_mode: reflection
      padding_value: 0.0
      coordinates_mode: unnormalized
      align_corners: true
    expect: [{type: "f32[1,1,1,3]", data: [3, 6, 8]}]
  - given:
      x: {type: "f32[1,1,1,4]", data: [1, 2, 3, 4]}
      coordinates: {type: "f32[1,1,3,2]", data: [0.3, 0.5, 1.1, 0.5, -0.3, 0.5]}
      sampling_mode: nearest
      padding_mode: symmetric
      padding_value: 0.0
      coordinates_mode: normalized_zero_to_one
      align_corners: false
    expect: [{type: "f32[1,1,1,3]", data: [2, 4, 2]}]
  - given:
      x: f32[n,3,h,w]
      coordinates: f32[n,p,q,2]
      sampling_mode: bilinear
      padding_mode: constant
      padding_value: 1.0
      coordinates_mode: normalized_minus_one_to_one
      align_corners: false
    expect: ["f32[n,3,p,q]"]
---
op: affine
since: 15
summary: Warp images by an affine map.
doc: >
  Coordinates run from -1 to 1 between the centers of the outer pixels, in `x` and in the result.
  The result at column `u` and row `v` is `x` at column `a * u + b * v + c` and row `d * u + e * v + f`.
  Core ML documents one choice for each of the last five inputs, and this rejects all others.
types:
  T: [f16, f32]
inputs:
  x:
    type: T[n, c, h, w]
    doc: Images, channels first.
  transform_matrix:
    type: T[maps, 6]
    doc: The numbers `a` to `f`, for each image or once for all.
  output_height: {type: "i32[]", const: true, doc: The height of the result.}
  output_width: {type: "i32[]", const: true, doc: The width of the result.}
  sampling_mode: {type: "string[]", const: true, values: [bilinear], doc: The four pixels around a point are blended.}
  padding_mode: {type: "string[]", const: true, values: [constant], doc: An image is surrounded by `padding_value`.}
  padding_value: {type: "T[]", const: true, doc: It must be 0.}
  coordinates_mode:
    type: string[]
    const: true
    values: [normalized_minus_one_to_one]
    doc: Coordinates cross an image from -1 to 1.
  align_corners: {type: "bool[]", const: true, doc: It must be true.}
let:
  rows: output_height.value
  columns: output_width.value
constraints:
  - check: maps == 1 || maps == n
    message: transform_matrix must have 1 or {n} rows, got {maps}
  - check: rows >= 1 && columns >= 1
    message: the output height and width must be at least 1, got {rows} and {columns}
  - check: padding_value.value == 0
    message: padding_value must be 0, got {padding_value.value}
  - check: align_corners.value
    message: align_corners must be true
outputs:
  y:
    type: T[n, c, rows, columns]
    doc: The warped images.
kernel:
  formula:
    y[b, k, i, j]: |
      let u = sampling_point("ALIGN_CORNERS", j, columns, 2.0) - 1;
      let v = sampling_point("ALIGN_CORNERS", i, rows, 2.0) - 1;
      let m = (0..6).map(|q| transform_matrix[b % maps, q]);
      let column = (m[0] * u + m[1] * v + m[2] + 1) / 2 * (w - 1);
      let row = (m[3] * u + m[4] * v + m[5] + 1) / 2 * (h - 1);
      bilinear_pixel(x, b, k, row, column, "constant", 0.0)
examples:
  - doc: A mirror image, moved by one pixel.
    given:
      <<: &fixed
        sampling_mode: bilinear
        padding_mode: constant
        padding_value: 0.0
        coordinates_mode: normalized_minus_one_to_one
        align_corners: true
      x: {type: "f32[1,1,1,3]", data: [1, 2, 3]}
      transform_matrix: {type: "f32[1,6]", data: [-1, 0, 1, 0, 1, 0]}
      output_height: 1
      output_width: 3
    expect: [{type: "f32[1,1,1,3]", data: [0, 3, 2]}]
  - given: {<<: *fixed, x: "f32[n,3,h,w]", transform_matrix: "f32[n,6]", output_height: 8, output_width: 9}
    expect: ["f32[n,3,8,9]"]
  - given: {<<: *fixed, x: "f32[3,1,4,4]", transform_matrix: "f32[2,6]", output_height: 4, output_width: 4}
    error: must have 1 or 3 rows
