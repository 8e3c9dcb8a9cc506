op: pixel_unshuffle
since: 16
summary: Move each square block of pixels into the channel axis.
doc: >
  The channels are ordered as PyTorch's PixelUnshuffle orders them. Unlike Core ML, this rejects a
  factor of 0, and one that does not divide the height and the width.
types:
  T: [f16, f32]
inputs:
  x:
    type: T[n, c, h, w]
    doc: Images, channels first.
  downscale_factor:
    type: u32[]
    const: true
    doc: The side of a block.
let:
  f: downscale_factor.value
constraints:
  - check: f >= 1
    message: downscale_factor must be at least 1, got {f}
  - check: h % f == 0 && w % f == 0
    message: height {h} and width {w} must be multiples of {f}
outputs:
  y:
    type: T[n, c * f * f, h / f, w / f]
    doc: The same elements, with fewer pixels and more channels.
kernel:
  permute:
    shape: "[n, c, h / f, f, w / f, f]"
    axes: "[0, 1, 3, 5, 2, 4]"
lower:
  tfl:
    when: c * h * w > 0
    steps:
      blocks: tfl.reshape(x, [-1, c, h / f, f, w / f, f])
      moved: tfl.transpose(blocks, [0, 1, 3, 5, 2, 4])
      y: tfl.reshape(moved, [-1, c * f * f, h / f, w / f])
examples:
  - given: {x: {type: "f32[1,1,2,4]", data: [1, 2, 3, 4, 5, 6, 7, 8]}, downscale_factor: 2}
    expect: [{type: "f32[1,4,1,2]", data: [1, 3, 2, 4, 5, 7, 6, 8]}]
  - given: {x: "f32[b,3,8,8]", downscale_factor: 2}
    expect: ["f32[b,12,4,4]"]
  - given: {x: "f16[1,c,h,8..=22]", downscale_factor: 2}
    expect: ["f16[1,4*c,h/2,4..=11]"]
  - given: {x: "f32[1,3,7,8]", downscale_factor: 2}
    error: must be multiples of 2
  - given: {x: "f32[1,3,8,8]", downscale_factor: 0}
    error: must be at least 1
