op: GridSample
since: 16
summary: Sample images at the points of a grid.
doc: Interpolated integers are truncated.
types:
  T1: basic
  T2: [f16, f32, f64]
inputs:
  X:
    type: T1[n, c, ..spatial]
    doc: A batch of images, channels first.
  grid:
    type: T2[n, ..points, coordinates]
    doc: The points. Their coordinates run from -1 to 1 across the image, and name its last axis first.
attrs:
  mode:
    type: enum
    values: [bilinear, nearest, bicubic]
    default: bilinear
    doc: How to interpolate. `nearest` rounds halves to even.
  padding_mode:
    type: enum
    values: [zeros, border, reflection]
    default: zeros
    doc: What lies outside the image.
  align_corners:
    type: bool
    default: false
    doc: Whether -1 and 1 are the centers of the outermost pixels, or else their outer edges.
constraints:
  - id: axes
    check: coordinates == 2
    message: this version samples two spatial axes, got {coordinates}
  - check: spatial.len() == coordinates && points.len() == spatial.len()
    message: a grid of shape {grid.shape} does not match the spatial axes {spatial}
outputs:
  Y:
    type: T1[n, c, ..points]
    doc: The channels at each point.
kernel:
  formula:
    Y[i, q, ..point]: |
      let taps = spatial.enumerate().map(|(a, size)| {
        grid_taps(grid[i, ..point, coordinates - 1 - a], size, mode, padding_mode, align_corners)
      });
      let value = positions(taps.map(|all| all.len())).map(|choice| {
        let picked = taps.zip(choice).map(|(all, k)| all[k]);
        let weight = picked.map(|tap| tap.1).product();
        if weight == 0 { 0 } else { X.get(i, q, ..picked.map(|tap| tap.0)).map_or(0, |x| weight * x) }
      }).sum();
      if mode == "nearest" { exactly(value, T1) } else { value }
tuned: rust
versions:
  20:
    note: Takes any number of spatial axes, and renames the modes.
    attrs: {mode: {values: [linear, nearest, cubic], default: linear}}
    constraints:
      - id: axes
        check: coordinates >= 1
        message: the points need at least one coordinate
  22: {types: {T1: {add: [bf16]}, T2: {add: [bf16]}}}
examples:
  - given: {X: "f32[n,3,h,w]", grid: "f32[n,32,48,2]"}
    expect: ["f32[n,3,32,48]"]
  - given:
      X: {type: "f32[1,1,2,2]", data: [4, 8, 12, 16]}
      grid: {type: "f32[1,1,3,2]", data: [0, 0, 0.5, -0.5, -1, -1]}
    expect: [{type: "f32[1,1,1,3]", data: [10, 8, 1]}]
  - given:
      X: {type: "i64[1,1,3]", data: [1, 2, 3]}
      grid: {type: "f32[1,2,1]", data: [2, -3]}
      mode: nearest
      padding_mode: reflection
      align_corners: true
    expect: [{type: "i64[1,1,2]", data: [2, 3]}]
  - given: {X: "f32[1,3,8,8]", grid: "f32[1,4,4,3]"}
    error: does not match the spatial axes
---
op: AffineGrid
since: 20
summary: Make a grid for GridSample by mapping evenly spaced points.
types:
  T1: floats
  T2: [i64]
inputs:
  theta:
    type: T1[n, axes, columns]
    doc: An affine map for each image, with the translation in its last column.
  size:
    type: T2[count]
    doc: The shape of the images that the grid is to give, channels first.
attrs:
  align_corners:
    type: bool
    default: false
    doc: Whether -1 and 1 are the centers of the outermost pixels, or else their outer edges. A lone center is -1.
let:
  dims: size.values
constraints:
  - check: (axes == 2 || axes == 3) && columns == axes + 1
    message: the maps must be 2 by 3 or 3 by 4, got {axes} by {columns}
  - check: count == axes + 2 && dims[0] == n && dims.all(|size| size >= 0)
    message: size {dims} is not the shape of {n} images with {axes} spatial axes
outputs:
  grid:
    type: T1[n, ..dims[2..], axes]
    doc: The mapped points, each with its last axis first.
kernel:
  formula:
    grid[b, ..at, row]: |
      let point = at.zip(dims[2..]).rev().map(|(i, size)| {
        if align_corners { 2.0 * i / max(size - 1, 1) - 1 } else { (2.0 * i + 1) / size - 1 }
      });
      [..point, 1].enumerate().map(|(column, x)| theta[b, row, column] * x).sum()
examples:
  - given: {theta: {type: "f32[1,2,3]", data: [2, 0, 0, 0, 1, 0.25]}, size: [1, 3, 1, 2]}
    expect: [{type: "f32[1,1,2,2]", data: [-1, 0.25, 1, 0.25]}]
  - given: {theta: "f32[1,2,3]", size: [1, 3, 4, 4, 4]}
    error: with 2 spatial axes
