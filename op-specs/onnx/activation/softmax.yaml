op: Softmax
template: normalized_exponentials
summary: Turn each group of scores into probabilities that add up to 1.
kernel:
  formula:
    output[..p]: |
      let g = p.without(first..=last);
      exp(input[..p] - top[..g]) / total[..g]
examples:
  - doc: Large scores do not overflow.
    given: {input: {type: "f32[2,2]", data: [0, 1, 1000, 1000]}}
    expect: [{type: "f32[2,2]", data: [0.2689414, 0.7310586, 0.5, 0.5]}]
  - given: {input: {type: "f32[2,2]", data: [0, 7, 1, 7]}, axis: 0}
    expect: [{type: "f32[2,2]", data: [0.2689414, 0.5, 0.7310586, 0.5]}]
  - doc: Before version 13, a group spans every axis from `axis` on.
    version: 11
    given: {input: {type: "f32[1,2,2]", data: [3, 3, 3, 3]}}
    expect: [{type: "f32[1,2,2]", data: [0.25, 0.25, 0.25, 0.25]}]
  - given: {input: "f32[2,3]", axis: 2}
    error: axis 2 is out of range
---
op: LogSoftmax
template: normalized_exponentials
summary: Turn each group of scores into the logarithms of their softmax.
kernel:
  formula:
    output[..p]: |
      let g = p.without(first..=last);
      input[..p] - top[..g] - log(total[..g])
examples:
  - given: {input: {type: "f32[2,2]", data: [0, 0, -500, 500]}}
    expect: [{type: "f32[2,2]", data: [-0.6931472, -0.6931472, -1000, 0]}]
  - given: {input: "f32[]"}
    error: out of range for rank 0
---
op: Hardmax
template: softmax_family
summary: Mark the first greatest element of each group with 1, and the others with 0.
kernel:
  formula:
    winner[..g < outer]: positions(inner).map(|k| input[..g[..first], ..k, ..g[first..]]).argmax()
    output[..p]: ravel(p[first..last + 1], inner) == winner[..p.without(first..=last)]
examples:
  - given: {input: {type: "f32[2,3]", data: [1, 5, 5, 9, 2, 3]}}
    expect: [{type: "f32[2,3]", data: [0, 1, 0, 1, 0, 0]}]
  - given: {input: "f32[2,3]", axis: -3}
    error: axis -3 is out of range
