op: DepthToSpace
template: pixel_blocks
summary: Spread channels out into square blocks of pixels.
attrs:
  mode: {since: 11}
let:
  depth: c / (b * b)
constraints:
  - check: c % (b * b) == 0
    message: "{c} channels do not fill blocks of {b} by {b}"
outputs:
  output:
    type: T[n, depth, h * b, w * b]
    doc: The same elements, with fewer channels and more pixels.
kernel:
  permute:
    shape: if mode == "DCR" { [n, b, b, depth, h, w] } else { [n, depth, b, b, h, w] }
    axes: if mode == "DCR" { [0, 3, 4, 1, 5, 2] } else { [0, 1, 4, 2, 5, 3] }
versions:
  11: {note: Adds `mode`.}
  28: {}
examples:
  - given: {input: "f32[n,12,h,w]", blocksize: 2}
    expect: ["f32[n,3,2*h,2*w]"]
  - given: {input: {type: "i32[1,8,1,1]", data: [0, 1, 2, 3, 4, 5, 6, 7]}, blocksize: 2}
    expect: [{type: "i32[1,2,2,2]", data: [0, 2, 4, 6, 1, 3, 5, 7]}]
  - given: {input: {type: "i32[1,4,1,2]", data: [0, 1, 2, 3, 4, 5, 6, 7]}, blocksize: 2, mode: CRD}
    expect: [{type: "i32[1,1,2,4]", data: [0, 2, 1, 3, 4, 6, 5, 7]}]
  - given: {input: "f32[1,6,2,2]", blocksize: 2}
    error: 6 channels do not fill blocks
---
op: SpaceToDepth
template: pixel_blocks
summary: Move each square block of pixels into the channel axis.
attrs:
  mode: {since: 28}
constraints:
  - check: h % b == 0 && w % b == 0
    message: height {h} and width {w} must be multiples of {b}
outputs:
  output:
    type: T[n, c * b * b, h / b, w / b]
    doc: The same elements, with fewer pixels and more channels.
kernel:
  permute:
    shape: "[n, c, h / b, b, w / b, b]"
    axes: if mode == "DCR" { [0, 3, 5, 1, 2, 4] } else { [0, 1, 3, 5, 2, 4] }
versions:
  28: {note: Adds `mode`.}
examples:
  - given: {input: "f32[n,3,8,6]", blocksize: 2}
    expect: ["f32[n,12,4,3]"]
  - given: {input: {type: "i32[1,2,2,2]", data: [0, 2, 4, 6, 1, 3, 5, 7]}, blocksize: 2}
    expect: [{type: "i32[1,8,1,1]", data: [0, 1, 2, 3, 4, 5, 6, 7]}]
  - given: {input: "f32[1,3,7,8]", blocksize: 2}
    error: must be multiples of 2
