op: Resize
since: 10
summary: Resample a tensor to new sizes.
doc:
  - With `scales`, a size becomes `floor(size * scale)`.
  - {since: 11, text: That holds whatever `roi` is.}
  - |
    Interpolated integers are rounded to the nearest, and saturate. A scale is only as precise as an
    `f32`, so a position that near to a tie is one. onnxruntime agrees, and ONNX's reference does not.

    onnxruntime differs from ONNX's reference and from this op in these ways:

    - It rounds the product to `f32` first, so that 10 times 0.7 is 7 there and 6 here.
    - It may copy an axis that keeps its size, although a scale or a region moves the samples.
    - It may truncate interpolated integers.
  - {since: 18, text: "- When it keeps the aspect ratio, it leaves out the axes that count from the end."}
types:
  T: basic
inputs:
  X:
    type: T[..dims]
    doc: The tensor to resample.
  roi:
    type: T2[?]
    since: 11
    doc: For `tf_crop_and_resize`, the start of the region on each axis and then its ends, from 0 to 1.
  scales:
    type: f32[?]
    doc:
      - The factor for each axis.
      - {since: 11, text: It is empty or absent if `sizes` is given.}
  sizes:
    type: i64[?]
    optional: true
    since: 11
    doc: The new size of each axis.
attrs:
  mode:
    type: enum
    values: [nearest, linear]
    default: nearest
    doc:
      - How many neighbours along each axis make up an element, 1 or 2.
      - {since: 11, text: With `cubic` there are 4.}
  coordinate_transformation_mode:
    type: enum
    values: [half_pixel, pytorch_half_pixel, align_corners, asymmetric, tf_half_pixel_for_nn, tf_crop_and_resize]
    default: half_pixel
    since: 11
    doc:
      - |
        Where in the input the output's position `x` lies.

        - `half_pixel`: at `(x + 0.5) / scale - 0.5`.
      - since: 19
        text: "- `half_pixel_symmetric`: the same, shifted so that the middles of both axes meet."
      - |
        - `pytorch_half_pixel`: as `half_pixel`, but a lone element lies at 0.
        - `asymmetric`: at `x / scale`.
        - `align_corners`: evenly from the first element to the last.
        - `tf_crop_and_resize`: evenly from the start of `roi` to its end.
      - until: 12
        text: "- `tf_half_pixel_for_nn`: at `(x + 0.5) / scale`."
  nearest_mode:
    type: enum
    values: [round_prefer_floor, round_prefer_ceil, floor, ceil]
    default: round_prefer_floor
    since: 11
    doc: How `nearest` rounds a position.
  cubic_coeff_a:
    type: float
    default: -0.75
    since: 11
    doc: The slope of the cubic weights at a distance of 1.
  exclude_outside:
    type: bool
    default: false
    since: 11
    doc: Whether neighbours beyond the ends are left out. Otherwise they repeat the ends.
  extrapolation_value:
    type: float
    default: 0.0
    since: 11
    doc: What `tf_crop_and_resize` gives outside the input.
  antialias:
    type: bool
    default: false
    since: 18
    doc: Whether `linear` and `cubic` widen as an axis shrinks, so that every element counts.
  axes:
    type: ints
    optional: true
    since: 18
    doc: The axes that `roi`, `scales` and `sizes` refer to, all by default.
  keep_aspect_ratio_policy:
    type: enum
    values: [stretch, not_larger, not_smaller]
    default: stretch
    since: 18
    doc: Whether `sizes` are met exactly, or are upper or lower bounds for one common scale.
let:
  as_upsample: "true"
  given_scales: scales.map_or([], |scales| scales.values)
  given_sizes: sizes.map_or([], |sizes| sizes.values)
  by_sizes: sizes.is_some_and(|sizes| sizes.size > 0)
  count: if by_sizes { given_sizes.len() } else { given_scales.len() }
  resized: axes.map_or(0..dims.len(), |axes| wrap_axes(axes, dims.len()))
  old: dims.pick(resized)
  new: >
    if !by_sizes {
      old.zip(given_scales).map(|(size, scale)| scaled_size(size, scale))
    } else if keep_aspect_ratio_policy == "stretch" {
      given_sizes
    } else {
      old.map(|size| {
        let options = given_sizes.zip(old).map(|(to, from)| round((size * to) as float / from));
        if keep_aspect_ratio_policy == "not_larger" { options.min() } else { options.max() }
      })
    }
  mapping: if as_upsample { "asymmetric" } else { coordinate_transformation_mode }
constraints:
  - check: "!by_sizes || given_scales.len() == 0"
    message: only one of scales and sizes may be given
  - check: count == axes.map_or(dims.len(), |axes| axes.len())
    message: scales or sizes must have an entry for each of {resized.len()} axes, got {count}
  - check: is_distinct(resized)
    message: axes {resized} repeat an axis
  - check: given_scales.all(|scale| scale > 0)
    message: scales {given_scales} must be positive
  - check: given_sizes.all(|size| size >= 0)
    message: sizes {given_sizes} must not be negative
  - check: coordinate_transformation_mode != "tf_crop_and_resize" || roi.is_some_and(|roi| roi.size == 2 * count)
    message: tf_crop_and_resize needs a roi of {2 * count} numbers
  - check: "!is_static(X.size) || X.size > 0 || dims.with_all(resized, new).contains(0)"
    message: shape {dims} has no elements to fill {dims.with_all(resized, new)} with
outputs:
  Y:
    type: T[..dims.with_all(resized, new)]
    doc: The resampled tensor.
kernel:
  formula:
    factor[a < count]: |
      let ratios = given_sizes.zip(old[..given_sizes.len()]).map(|(to, from)| to as float / from);
      if !by_sizes { given_scales[a] } else {
        match keep_aspect_ratio_policy { "stretch" => ratios[a], "not_larger" => ratios.min(), "not_smaller" => ratios.max() }
      }
    # The fractions of an axis between which it is sampled.
    region[side < 2, a < count]: if mapping == "tf_crop_and_resize" { roi.map_or(0, |roi| roi[side * count + a]) } else { side }
    Y[..p]: |
      let changed = (0..count).filter(|a| factor[a] != 1 || new[a] != old[a] || region[0, a] != 0 || region[1, a] != 1);
      let points = changed.map(|a| (a, resize_source(mapping, p[resized[a]], factor[a], old[a], new[a], region[0, a], region[1, a])));
      let is_outside = mapping == "tf_crop_and_resize" && !points.all(|(a, at)| 0 <= at && at <= old[a] - 1);
      let value = if is_outside { extrapolation_value } else {
        let taps = points.map(|(a, at)| {
          let rounding = if !as_upsample { nearest_mode } else if factor[a] < 1 { "ceil" } else { "floor" };
          if mode == "nearest" { [(clamp(nearest_index(at, rounding), 0, old[a] - 1), 1.0)] } else {
            resize_taps(at, old[a], mode, cubic_coeff_a, if antialias { min(factor[a], 1) } else { 1 }, exclude_outside)
          }
        });
        positions(taps.map(|all| all.len())).map(|choice| {
          let picked = taps.zip(choice).map(|(all, k)| all[k]);
          picked.map(|tap| tap.1).product() * X[..p.with_all(resized.pick(changed), picked.map(|tap| tap.0))]
        }).sum()
      };
      if is_float(X.dtype) { value } else if mode == "nearest" { exactly(round(value), X.dtype) } else { round(value) }
tuned: rust
versions:
  11:
    note: Adds `sizes`, `cubic` and the choice of coordinates. Before, it sampled as Upsample does.
    types: {T: null, T1: basic, T2: [f16, f32, f64]}
    inputs: {X: {type: "T1[..dims]"}}
    attrs: {mode: {values: {add: [cubic]}}}
    let: {as_upsample: "false"}
    outputs: {Y: {type: "T1[..dims.with_all(resized, new)]"}}
  13:
    types: {T1: {add: [bf16]}}
    inputs: {roi: {optional: true}, scales: {optional: true}}
    attrs: {coordinate_transformation_mode: {values: {remove: [tf_half_pixel_for_nn]}}}
  19:
    attrs: {coordinate_transformation_mode: {values: {add: [half_pixel_symmetric]}}}
examples:
  - given: {X: "f32[n,c,h,w]", scales: {type: "f32[4]", data: [1, 1, 2, 0.5]}}
    expect: ["f32[n,c,2*h,w/2]"]
  - doc: In `f32`, 0.3 is a little more than 3/10, and 0.7 a little less than 7/10.
    given: {X: "f32[h,w]", scales: {type: "f32[2]", data: [0.3, 0.7]}}
    expect: ["f32[3*h/10,max((7*w-1)/10,0)]"]
  - doc: As an `f32`, 0.7 is a little less than seven tenths.
    given: {X: "f32[10]", scales: {type: "f32[1]", data: [0.7]}}
    expect: ["f32[6]"]
  - given: {X: "u8[480,640,3]", sizes: [256, 256], axes: [0, 1], keep_aspect_ratio_policy: not_smaller}
    expect: ["u8[256,341,3]"]
  - doc: A size that `f32` cannot hold stays as it is.
    given: {X: "u8[16777219]", sizes: [16777219], keep_aspect_ratio_policy: not_smaller}
    expect: ["u8[16777219]"]
  - doc: Empty `scales` count as absent.
    given: {X: {type: "i64[2]", data: [7, 9]}, scales: {type: "f32[0]", data: []}, sizes: [5]}
    expect: [{type: "i64[5]", data: [7, 7, 7, 9, 9]}]
  - given: {X: {type: "f32[2]", data: [0, 4]}, sizes: [4], mode: linear}
    expect: [{type: "f32[4]", data: [0, 1, 3, 4]}]
  - given: {X: {type: "f32[4]", data: [0, 0, 8, 8]}, sizes: [2], mode: linear, antialias: true}
    expect: [{type: "f32[2]", data: [1, 7]}]
  - given:
      X: {type: "f32[3]", data: [0, 10, 20]}
      roi: {type: "f32[2]", data: [0.25, 1.25]}
      sizes: [3]
      mode: linear
      coordinate_transformation_mode: tf_crop_and_resize
      extrapolation_value: -1.0
    expect: [{type: "f32[3]", data: [5, 15, -1]}]
  - version: 10
    given: {X: {type: "f32[2]", data: [0, 4]}, scales: {type: "f32[1]", data: [2]}, mode: linear}
    expect: [{type: "f32[4]", data: [0, 2, 4, 4]}]
  - given: {X: "f32[2]", scales: {type: "f32[1]", data: [2]}, sizes: [4]}
    error: only one of scales and sizes
  - given: {X: "f32[2,2]", sizes: [4]}
    error: an entry for each of 2 axes
  - given: {X: "f32[0]", sizes: [4]}
    error: has no elements to fill
---
op: Upsample
since: 7
until: 9
summary: Enlarge a tensor by a factor along each axis.
doc: >
  The output's position `x` lies at `x / scale` in the input, which `nearest` rounds down. Resize
  replaces this op from opset 10, and its doc says how onnxruntime differs.
types:
  T: basic
inputs:
  X:
    type: T[..dims]
    doc: The tensor to enlarge.
  scales:
    type: f32[count]
    since: 9
    or_attr: scales
    keep_required: true
    doc: The factor for each axis.
attrs:
  scales:
    type: floats
    until: 8
    doc: The factor for each axis.
  mode:
    type: enum
    values: [nearest, linear]
    default: nearest
    doc: Whether to repeat elements, or to interpolate between them.
let:
  factors: scales.values
constraints:
  - check: count == dims.len()
    message: scales must have an entry for each of {dims.len()} axes, got {count}
  - check: factors.all(|scale| scale >= 1)
    message: scales {factors} must be at least 1
outputs:
  Y:
    type: T[..dims.zip(factors).map(|(size, scale)| scaled_size(size, scale))]
    doc: The enlarged tensor.
kernel:
  body:
    Y: onnx.Resize::<10>(X, scales = scales, mode = mode)
versions:
  9: {note: "`scales` becomes an input."}
examples:
  - version: 7
    given: {X: "f32[n,c,h,w]", scales: [1.0, 1.0, 2.0, 2.0]}
    expect: ["f32[n,c,2*h,2*w]"]
  - given: {X: {type: "i32[1,2]", data: [1, 2]}, scales: {type: "f32[2]", data: [2, 1.5]}}
    expect: [{type: "i32[2,3]", data: [1, 1, 2, 1, 1, 2]}]
  - given: {X: "f32[4]", scales: {type: "f32[1]", data: [0.5]}}
    error: must be at least 1
