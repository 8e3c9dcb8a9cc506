op: MaxRoiPool
template: floats_with_late_bf16
summary: Cut regions of images into bins, and take the greatest element of each bin.
doc: Corners are rounded to whole pixels, and both belong to the region. A bin outside the image gives 0.
inputs:
  X:
    type: T[n, c, h, w]
    doc: Images, channels first.
  rois:
    type: T[regions, 5]
    doc: For each region, the index of its image and then `x1, y1, x2, y2`.
attrs:
  pooled_shape:
    type: ints
    doc: The number of bins down and across.
  spatial_scale:
    type: float
    default: 1.0
    doc: The factor from the regions' coordinates to pixels.
constraints:
  - check: pooled_shape.len() == 2 && pooled_shape.all(|bins| bins >= 1)
    message: pooled_shape must be 2 positive numbers, got {pooled_shape}
outputs:
  Y:
    type: T[regions, c, ..pooled_shape]
    doc: The bins of each region.
kernel:
  formula:
    Y[r, q, i, j]: |
      let image = below(rois[r, 0] as int, n, "batch index");
      let sides = (1..5).map(|side| (rois[r, side] as f32 * spatial_scale as f32) as f32);
      let rows = roi_bin(sides[1], sides[3], i, pooled_shape[0], h);
      let columns = roi_bin(sides[0], sides[2], j, pooled_shape[1], w);
      let inside = rows.flat_map(|y| columns.map(|x| X[image, q, y, x]));
      if inside.is_empty() { 0 } else { greatest_number(inside) }
examples:
  - given:
      X: {type: "f32[1,1,2,3]", data: [1, 2, 3, 6, 5, 4]}
      rois: {type: "f32[1,5]", data: [0, 1, 0, 2, 1]}
      pooled_shape: [2, 1]
    expect: [{type: "f32[1,1,2,1]", data: [3, 5]}]
  - given: {X: "f32[1,1,4,4]", rois: "f32[1,5]", pooled_shape: [2]}
    error: must be 2 positive numbers
---
op: RoiAlign
since: 10
summary: Cut regions of images into bins, and pool bilinear samples in each bin.
types:
  T1: [f16, f32, f64]
  T2: [i64]
inputs:
  X:
    type: T1[n, c, h, w]
    doc: Images, channels first.
  rois:
    type: T1[regions, 4]
    doc: The corners of each region, as `x1, y1, x2, y2`.
  batch_indices:
    type: T2[regions]
    doc: The image of each region.
attrs:
  mode:
    type: enum
    values: [avg, max]
    default: avg
    doc: Whether a bin is the mean of its samples, or the greatest of the weighted pixels that form them.
  output_height:
    type: int
    default: 1
    doc: The number of bins down.
  output_width:
    type: int
    default: 1
    doc: The number of bins across.
  sampling_ratio:
    type: int
    default: 0
    doc: The samples along each side of a bin, or 0 for its size in pixels, rounded up.
  spatial_scale:
    type: float
    default: 1.0
    doc: The factor from the regions' coordinates to pixels.
  coordinate_transformation_mode:
    type: enum
    values: [half_pixel, output_half_pixel]
    default: half_pixel
    since: 16
    doc: Whether 0 is the outer edge of the first pixel, or its center (`output_half_pixel`).
let:
  half_pixel: "false"
constraints:
  - check: output_height >= 1 && output_width >= 1
    message: the bins must be at least 1 by 1, got {output_height} by {output_width}
  - check: sampling_ratio >= 0
    message: sampling_ratio must not be negative, got {sampling_ratio}
outputs:
  Y:
    type: T1[regions, c, output_height, output_width]
    doc: The bins of each region.
kernel:
  formula:
    Y[r, q, i, j]: |
      let image = below(batch_indices[r], n, "batch index");
      let rows = roi_samples(rois[r, 1], rois[r, 3], spatial_scale, half_pixel, i, output_height, sampling_ratio);
      let columns = roi_samples(rois[r, 0], rois[r, 2], spatial_scale, half_pixel, j, output_width, sampling_ratio);
      let corners = rows.flat_map(|y| columns.flat_map(|x| {
        roi_taps(y, h).flat_map(|(v, a)| roi_taps(x, w).map(|(u, b)| if a * b == 0 { 0 } else { a * b * X[image, q, v, u] }))
      }));
      if corners.is_empty() { 0 } else if mode == "max" { greatest_number(corners) } else { corners.sum() / (corners.len() / 4) }
versions:
  16:
    note: Coordinates start at the outer edge by default. Before, they started at the first center.
    let:
      half_pixel: coordinate_transformation_mode == "half_pixel"
  22: {types: {T1: {add: [bf16]}}}
examples:
  - given: {X: "f32[n,256,h,w]", rois: "f32[k,4]", batch_indices: "i64[k]", output_height: 7, output_width: 7}
    expect: ["f32[k,256,7,7]"]
  - given:
      X: {type: "f32[1,1,2,2]", data: [1, 2, 3, 4]}
      rois: {type: "f32[1,4]", data: [0, 0, 2, 2]}
      batch_indices: [0]
      output_width: 2
    expect: [{type: "f32[1,1,1,2]", data: [2, 3]}]
  - given:
      X: {type: "f32[1,1,1,1]", data: [1]}
      rois: {type: "f32[1,4]", data: [0, 0, 1, 1]}
      batch_indices: [1]
    error: batch index 1 is outside 0..1
  - given: {X: "f32[1,1,4,4]", rois: "f32[1,4]", batch_indices: "i64[1]", output_width: 0}
    error: at least 1 by 1
