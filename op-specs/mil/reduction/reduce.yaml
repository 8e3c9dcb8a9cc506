op: reduce_sum
since: 15
template: reduction_to_value
with:
  result: group.sum()
summary: Add up the elements along some axes.
examples:
  - given: {x: {type: "i32[2,3]", data: [1, 2, 3, 10, 20, 30]}, axes: [-1]}
    expect: [{type: "i32[2]", data: [6, 60]}]
  - given: {x: "f32[n,c,h,w]", axes: [3, 2], keep_dims: true}
    expect: ["f32[n,c,1,1]"]
  - given: {x: "f32[n,c]"}
    expect: ["f32[]"]
  - given: {x: "f32[n,c]", axes: {type: "i32[0]", data: []}}
    expect: ["f32[n,c]"]
  - given: {x: "f32[2,3]", axes: [0, -2]}
    error: repeat an axis
---
op: reduce_prod
since: 15
template: reduction_to_value
with:
  result: group.product()
summary: Multiply the elements along some axes.
examples:
  - given: {x: {type: "i32[3]", data: [2, -3, 4]}}
    expect: [{type: "i32[]", data: [-24]}]
---
op: reduce_mean
since: 15
template: reduction_to_value
with:
  result: group.sum() / group.len()
summary: Average the elements along some axes.
doc: A mean of integers is rounded toward zero.
examples:
  - given: {x: {type: "f32[2,2]", data: [1, 2, 4, 8]}, axes: [0], keep_dims: true}
    expect: [{type: "f32[1,2]", data: [2.5, 5]}]
  - given: {x: {type: "i32[2]", data: [-1, -2]}}
    expect: [{type: "i32[]", data: [-1]}]
---
op: reduce_max
since: 15
template: reduction_to_value
with:
  result: group.max()
summary: Find the greatest element along some axes.
doc: It is NaN if any element is. The greatest of no elements is the least value of the type.
examples:
  - given: {x: {type: "f32[3]", data: [2, -7, 4]}}
    expect: [{type: "f32[]", data: [4]}]
---
op: reduce_min
since: 15
template: reduction_to_value
with:
  result: group.min()
summary: Find the least element along some axes.
doc: It is NaN if any element is. The least of no elements is the greatest value of the type.
examples:
  - given: {x: {type: "f32[3]", data: [2, -7, 4]}}
    expect: [{type: "f32[]", data: [-7]}]
---
op: reduce_sum_square
since: 15
template: reduction_to_value
with:
  result: group.map(|v| v * v).sum()
summary: Add up the squares of the elements along some axes.
examples:
  - given: {x: {type: "i32[3]", data: [1, -2, 3]}}
    expect: [{type: "i32[]", data: [14]}]
---
op: reduce_l1_norm
since: 15
template: reduction_to_value
with:
  result: group.map(|v| abs(v)).sum()
summary: Add up the magnitudes of the elements along some axes.
examples:
  - given: {x: {type: "f32[3]", data: [1, -2, 3]}}
    expect: [{type: "f32[]", data: [6]}]
---
op: reduce_l2_norm
since: 15
template: reduction_to_value
with:
  result: sqrt(group.map(|v| v * v).sum())
summary: Take the Euclidean length of the elements along some axes.
examples:
  - given: {x: {type: "f32[3]", data: [2, -3, 6]}}
    expect: [{type: "f32[]", data: [7]}]
---
op: reduce_log_sum
since: 15
template: reduction_to_value
with:
  result: log(group.sum())
summary: Take the natural logarithm of the sum along some axes.
examples:
  - given: {x: {type: "f32[3]", data: [1, 2, 7]}}
    expect: [{type: "f32[]", data: [2.3025851]}]
---
op: reduce_log_sum_exp
since: 15
template: reduction_to_value
with:
  result: |
    let top = group.max();
    if is_inf(top) { top } else { top + log(group.map(|v| exp(v - top)).sum()) }
summary: Take the natural logarithm of the sum of `exp(x)` along some axes.
doc: Large elements do not overflow.
examples:
  - given: {x: {type: "f32[3]", data: [800, 800, 800]}}
    expect: [{type: "f32[]", data: [801.0986]}]
