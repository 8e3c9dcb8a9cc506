op: upsample_nearest_neighbor
template: [scaled_planes, resized_axes]
summary: Scale the height and the width, by repeating or dropping pixels.
doc: Pixel `i` of `m` is a copy of pixel `i * n / m` of `n`, rounded down.
kernel:
  formula:
    y[..p, i, j]: x[..p, i * h / sizes[0], j * w / sizes[1]]
examples:
  - given: {x: {type: "f32[1,1,2]", data: [1, 2]}, scale_factor_height: 2.0, scale_factor_width: 1.5}
    expect: [{type: "f32[1,2,3]", data: [1, 1, 2, 1, 1, 2]}]
  - given: {x: "f16[n,3,h,w]", scale_factor_height: 2, scale_factor_width: 3}
    expect: ["f16[n,3,2*h,3*w]"]
  - given: {x: "f32[1,4,4]", scale_factor_height: 0}
    error: must be at least 1
---
op: upsample_bilinear
template: [scaled_planes, interpolated_axes]
with: {nearest: "false"}
summary: Scale the height and the width, by blending neighbouring pixels.
doc: >
  The factors only give the new sizes. The samples are then those of `resize_bilinear`, in the mode
  `STRICT_ALIGN_CORNERS` if the corners are aligned, `UNALIGN_CORNERS` for half-pixel centers, and
  otherwise `DEFAULT`.
inputs:
  align_corners:
    type: bool[]
    const: true
    default: true
    doc: Whether the first and the last sample are on the first and the last pixel.
  half_pixel_centers:
    type: bool[]
    const: true
    optional: true
    since: 16
    doc: Whether the outer edges of the pixels line up. By default they do unless the corners are aligned.
let:
  centered: half_pixel_centers.map_or(!align_corners.value, |centered| centered.value)
  grid: if align_corners.value { "STRICT_ALIGN_CORNERS" } else if centered { "UNALIGN_CORNERS" } else { "DEFAULT" }
constraints:
  - check: "!(align_corners.value && centered)"
    message: align_corners and half_pixel_centers must not both be true
versions:
  16: {note: Adds `half_pixel_centers`.}
examples:
  - given: {x: {type: "f32[1,1,2]", data: [0, 6]}, scale_factor_width: 2}
    expect: [{type: "f32[1,1,4]", data: [0, 2, 4, 6]}]
  - given: {x: {type: "f32[1,1,2]", data: [0, 8]}, scale_factor_width: 2, align_corners: false}
    expect: [{type: "f32[1,1,4]", data: [0, 2, 6, 8]}]
  - given: {x: "f16[n,3,h,w]", scale_factor_height: 2, scale_factor_width: 2}
    expect: ["f16[n,3,2*h,2*w]"]
  - given: {x: "f32[1,2,2]", half_pixel_centers: true}
    error: must not both be true
---
op: resize_nearest_neighbor
template: [image_planes, interpolated_axes]
with: {nearest: "true"}
summary: Give images a new height and width, by repeating or dropping pixels.
doc: Pixel `i` of `m` is a copy of pixel `(i + 0.5) * n / m` of `n`, rounded down.
inputs:
  target_size_height: {type: "i32[]", const: true, doc: The new height.}
  target_size_width: {type: "i32[]", const: true, doc: The new width.}
let:
  sizes: "[target_size_height.value, target_size_width.value]"
  grid: '"UNALIGN_CORNERS"'
examples:
  - given: {x: {type: "f32[1,1,4]", data: [1, 2, 3, 4]}, target_size_height: 2, target_size_width: 2}
    expect: [{type: "f32[1,2,2]", data: [2, 4, 2, 4]}]
  - given: {x: "f16[n,3,h,w]", target_size_height: 32, target_size_width: 48}
    expect: ["f16[n,3,32,48]"]
  - given: {x: "f32[1,0,2]", target_size_height: 2, target_size_width: 2}
    error: nothing to sample
---
op: resize_bilinear
template: [resize_bilinear_inputs, with_sampling_mode, interpolated_axes]
with: {nearest: "false"}
summary: Give images a new height and width, by blending neighbouring pixels.
let:
  sizes: "[target_size_height.value, target_size_width.value]"
  grid: sampling_mode.value
examples:
  - given: {x: {type: "f32[1,1,2]", data: [0, 8]}, target_size_width: 4}
    expect: [{type: "f32[1,1,4]", data: [0, 4, 8, 8]}]
  - given: {x: {type: "f32[1,1,2]", data: [0, 8]}, target_size_width: 4, sampling_mode: OFFSET_CORNERS}
    expect: [{type: "f32[1,1,4]", data: [1, 3, 5, 7]}]
  - given: {x: {type: "f32[1,2,2]", data: [1, 2, 3, 6]}, sampling_mode: ALIGN_CORNERS}
    expect: [{type: "f32[1,1,1]", data: [3]}]
  - given: {x: "f16[n,3,h,w]", target_size_height: 224, target_size_width: 224}
    expect: ["f16[n,3,224,224]"]
  - given: {x: "f32[1,2,2]", target_size_height: -1}
    error: must be at least 1
---
op: resize
since: 17
template: [resize_inputs, with_sampling_mode, interpolated_axes]
with: {nearest: interpolation_mode.value == "NEAREST_NEIGHBOR"}
summary: Give the last axes new sizes, which may be known only at run time.
doc: >
  With `NEAREST_NEIGHBOR`, the mode `DEFAULT` takes the pixels that `resize_nearest_neighbor` does.
  Blended integers are rounded toward zero. A symbolic entry of `shape` is taken not to be 0, and
  that is reported as an assumption.
types:
  T: [f16, f32, i32]
  U: [i16, i32, u16, u32]
let:
  resized: resized_dims.value
  sizes: >
    shape.values[count - resized..].zip(x.shape[x.rank - resized..])
      .map(|(size, kept)| if presume_unless(size == kept, size > 0) || size != 0 { size } else { kept })
  grid: if is_nearest && sampling_mode.value == "DEFAULT" { "UNALIGN_CORNERS" } else { sampling_mode.value }
examples:
  - given: {x: {type: "f32[2]", data: [0, 8]}, shape: [4], resized_dims: 1}
    expect: [{type: "f32[4]", data: [0, 4, 8, 8]}]
  - given: {x: {type: "i32[1,2]", data: [4, 7]}, shape: [0, 3], resized_dims: 2, interpolation_mode: NEAREST_NEIGHBOR}
    expect: [{type: "i32[1,3]", data: [4, 7, 7]}]
  - given: {x: "f16[n,3,h,w]", shape: [1, 0, 64], resized_dims: 2}
    expect: ["f16[n,3,h,64]"]
  - given: {x: "f32[2,2]", shape: [4], resized_dims: 2}
    error: at least resized_dims
