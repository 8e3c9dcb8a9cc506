op: relayout
summary: Reorder axes that are named by letters.
types:
  T: any
inputs:
  x: T[*]
attrs:
  source: {type: string, doc: "A letter for each axis of `x`, such as `NCHW`."}
  target: {type: string, doc: The same letters in the order wanted.}
outputs:
  y: T[*]
infer: rust
kernel: rust
examples:
  - given: {x: "u8[n,3,h,w]", source: NCHW, target: NHWC}
    expect: ["u8[n,h,w,3]"]
  - given: {x: [[1, 2, 3], [4, 5, 6]], source: HW, target: WH}
    expect: [{type: "i64[3,2]", data: [1, 4, 2, 5, 3, 6]}]
  - given: {x: "f32[2,3]", source: HW, target: HH}
    error: does not reorder
