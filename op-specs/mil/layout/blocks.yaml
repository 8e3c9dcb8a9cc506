op: depth_to_space
template: depth_blocks
summary: Spread channels out into square blocks of pixels.
doc: >
  The channels are ordered by place in the block first, where `pixel_shuffle` orders them by output
  channel first. Unlike Core ML, this rejects channels that do not fill whole blocks.
constraints:
  - check: c % (b * b) == 0
    message: the {c} channels must be a multiple of {b * b}
outputs:
  y:
    type: T[n, c / (b * b), h * b, w * b]
    doc: The same elements, with more pixels and fewer channels.
kernel:
  permute:
    shape: "[n, b, b, c / (b * b), h, w]"
    axes: "[0, 3, 4, 1, 5, 2]"
examples:
  - given: {x: {type: "f32[1,8,1,1]", data: [1, 2, 3, 4, 5, 6, 7, 8]}, block_size: 2}
    expect: [{type: "f32[1,2,2,2]", data: [1, 3, 5, 7, 2, 4, 6, 8]}]
  - given: {x: "f16[n,27,h,w]", block_size: 3}
    expect: ["f16[n,3,3*h,3*w]"]
  - given: {x: "f32[1,6,2,2]", block_size: 2}
    error: must be a multiple of 4
---
op: space_to_depth
template: depth_blocks
summary: Move each square block of pixels into the channel axis.
doc: >
  The inverse of `depth_to_space`. Unlike Core ML, this rejects a block that does not divide the
  height and the width.
constraints:
  - check: h % b == 0 && w % b == 0
    message: height {h} and width {w} must be multiples of {b}
outputs:
  y:
    type: T[n, c * b * b, h / b, w / b]
    doc: The same elements, with fewer pixels and more channels.
kernel:
  permute:
    shape: "[n, c, h / b, b, w / b, b]"
    axes: "[0, 3, 5, 1, 2, 4]"
examples:
  - given: {x: {type: "f32[1,2,2,2]", data: [1, 3, 5, 7, 2, 4, 6, 8]}, block_size: 2}
    expect: [{type: "f32[1,8,1,1]", data: [1, 2, 3, 4, 5, 6, 7, 8]}]
  - given: {x: "f16[n,3,h,w]", block_size: 2}
    expect: ["f16[n,12,h/2,w/2]"]
  - given: {x: "f32[1,1,5,4]", block_size: 2}
    error: must be multiples of 2
---
op: space_to_batch
template: batch_blocks
with: {margins: paddings}
summary: Pad images, and make an image of each place in a block of pixels.
doc: Unlike Core ML, this rejects a block that does not divide the padded height and width.
inputs:
  paddings:
    type: i32[2, 2]
    const: true
    doc: The zeros to add first, as `[[top, bottom], [left, right]]`.
let:
  height: top + h + bottom
  width: left + w + right
constraints:
  - check: height % bh == 0 && width % bw == 0
    message: the padded height {height} and width {width} must be multiples of {bh} and {bw}
outputs:
  y:
    type: T[bh * bw * n, c, height / bh, width / bw]
    doc: The whole batch for the first place in a block, then for the second, and so on.
kernel:
  formula:
    y[image, k, i, j]: |
      let place = image / n;
      x.get(image % n, k, i * bh + place / bw - top, j * bw + place % bw - left).unwrap_or(0)
examples:
  - given: {x: {type: "f32[1,1,1,3]", data: [1, 2, 3]}, block_shape: [1, 2], paddings: [[0, 0], [1, 0]]}
    expect: [{type: "f32[2,1,1,2]", data: [0, 2, 1, 3]}]
  - given: {x: "f16[n,3,h,8]", block_shape: [2, 2], paddings: [[1, 1], [0, 0]]}
    expect: ["f16[4*n,3,h/2+1,4]"]
  - given: {x: "f32[1,1,3,4]", block_shape: [2, 2], paddings: [[0, 0], [0, 0]]}
    error: must be multiples of 2 and 2
---
op: batch_to_space
template: batch_blocks
with: {margins: crops}
summary: Weave images of the batch into blocks of pixels, and crop the result.
doc: The inverse of `space_to_batch`. Unlike Core ML, this rejects crops that are larger than the image.
inputs:
  crops:
    type: i32[2, 2]
    const: true
    doc: The pixels to remove afterwards, as `[[top, bottom], [left, right]]`.
let:
  images: n / (bh * bw)
constraints:
  - check: n % (bh * bw) == 0
    message: the batch of {n} must be a multiple of {bh * bw}
  - check: top + bottom <= h * bh && left + right <= w * bw
    message: crops {crops.values} remove more than {h * bh} by {w * bw} pixels
outputs:
  y:
    type: T[images, c, h * bh - top - bottom, w * bw - left - right]
    doc: Fewer and larger images.
kernel:
  formula:
    y[image, k, i, j]: |
      let (row, column) = (top + i, left + j);
      x[(row % bh * bw + column % bw) * images + image, k, row / bh, column / bw]
examples:
  - given: {x: {type: "f32[2,1,1,2]", data: [0, 2, 1, 3]}, block_shape: [1, 2], crops: [[0, 0], [1, 0]]}
    expect: [{type: "f32[1,1,1,3]", data: [1, 2, 3]}]
  - given: {x: "f16[4*n,3,h,4]", block_shape: [2, 2], crops: [[1, 1], [0, 0]]}
    expect: ["f16[n,3,2*h-2,8]"]
  - given: {x: "f32[6,1,2,2]", block_shape: [2, 2], crops: [[0, 0], [0, 0]]}
    error: must be a multiple of 4
