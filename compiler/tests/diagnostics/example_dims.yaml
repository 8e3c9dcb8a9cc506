op: copy
summary: No example has well-formed types.
inputs:
  x: f32[*]
outputs:
  y: f32[..x.shape]
examples:
  - {given: {x: "f32[n +]"}, expect: ["f32[2,,3]"]}
  - {given: {x: "f32[-1, 3]"}, expect: ["f32[2 3]"]}
  - {given: {x: "f32[2x3]"}, expect: ["f32[2, *]"]}
  - {given: {x: "f32[1..8]"}, expect: ["f32[ceil(n / 2)]"]}
  - {given: {x: "f32['past]"}, expect: ["f32[(n + 1 / 2]"]}
  - {given: {x: "f32[größe]"}, expect: ["f32[1.5]"]}
  - {given: {x: "f32[2] NCHW"}, expect: ["f32[2][3]"]}
  - {given: {x: {type: "f32[n // 2]"}}, error: an example of an error needs them too}
