op: Sum
since: 6
template: map_many
summary: Add any number of tensors element by element.
outputs:
  sum:
    type: T[..dims]
    doc: The sums.
traits: [commutative]
kernel: {map: data_0.sum()}
examples:
  - given:
      data_0: [{type: "f32[2]", data: [1, 2]}, {type: "f32[]", data: [10]}, {type: "f32[2,1]", data: [100, 200]}]
    expect: [{type: "f32[2,2]", data: [111, 112, 211, 212]}]
  - given: {data_0: ["f32[2]", "f32[1]", "f32[3]"]}
    error: do not broadcast
  - version: 7
    given: {data_0: ["f32[n,2]", "f32[2]"]}
    error: must have the same shape
---
op: Mean
since: 6
template: map_many
summary: Average any number of tensors element by element.
outputs:
  mean:
    type: T[..dims]
    doc: The averages.
traits: [commutative]
kernel: {map: data_0.sum() / data_0.len()}
examples:
  - given: {data_0: [{type: "f32[2]", data: [1, 2]}, {type: "f32[]", data: [4]}]}
    expect: [{type: "f32[2]", data: [2.5, 3]}]
---
op: Min
since: 6
template: map_many
summary: Take the least of any number of tensors, element by element.
outputs:
  min:
    type: T[..dims]
    doc: The least elements, or NaN where any is NaN.
traits: [commutative]
kernel: {map: data_0.min()}
versions:
  12: {types: {T: {add: [integers]}}}
examples:
  - given: {data_0: [{type: "i64[3]", data: [1, 5, -9]}, {type: "i64[]", data: [2]}]}
    expect: [{type: "i64[3]", data: [1, 2, -9]}]
---
op: Max
since: 6
template: map_many
summary: Take the greatest of any number of tensors, element by element.
outputs:
  max:
    type: T[..dims]
    doc: The greatest elements, or NaN where any is NaN.
traits: [commutative]
kernel: {map: data_0.max()}
versions:
  12: {types: {T: {add: [integers]}}}
examples:
  - given: {data_0: [{type: "u64[2]", data: [1, 18446744073709551615]}, {type: "u64[]", data: [2]}]}
    expect: [{type: "u64[2]", data: [2, 18446744073709551615]}]
