op: pixel_shuffle
since: 15
summary: Spread groups of channels out into square blocks of pixels.
doc: >
  The inverse of `pixel_unshuffle`. Unlike Core ML, this rejects a factor whose square does not
  divide the channels.
types:
  T: [f16, f32]
inputs:
  x:
    type: T[n, c, h, w]
    doc: Images, channels first.
  upscale_factor:
    type: i32[]
    const: true
    doc: The side of a block.
let:
  f: upscale_factor.value
constraints:
  - check: f >= 1
    message: upscale_factor must be at least 1, got {f}
  - check: c % (f * f) == 0
    message: the {c} channels must be a multiple of {f * f}
outputs:
  y:
    type: T[n, c / (f * f), h * f, w * f]
    doc: The same elements, with more pixels and fewer channels.
kernel:
  permute:
    shape: "[n, c / (f * f), f, f, h, w]"
    axes: "[0, 1, 4, 2, 5, 3]"
examples:
  - given: {x: {type: "f32[1,4,1,2]", data: [1, 3, 2, 4, 5, 7, 6, 8]}, upscale_factor: 2}
    expect: [{type: "f32[1,1,2,4]", data: [1, 2, 3, 4, 5, 6, 7, 8]}]
  - given: {x: "f32[b,12,h,w]", upscale_factor: 2}
    expect: ["f32[b,3,2*h,2*w]"]
  - given: {x: "f32[1,6,4,4]", upscale_factor: 2}
    error: must be a multiple of 4
  - given: {x: "f32[1,4,4,4]", upscale_factor: -2}
    error: must be at least 1
