op: ReduceSum
template: reduction_of_dims
with: {method: sum}
summary: Add up the elements along some axes.
inputs:
  axes: {since: 13}
attrs:
  axes: {until: 12}
  noop_with_empty_axes: {since: 13}
tuned: rust
versions:
  13: {note: "`axes` becomes an input."}
examples:
  - given: {data: {type: "f32[2,3]", data: [1, 2, 3, 4, 5, 6]}, axes: [-1]}
    expect: [{type: "f32[2,1]", data: [6, 15]}]
  - given: {data: "f32[n,3,h,w]", axes: [3, 1], keepdims: false}
    expect: ["f32[n,h]"]
  - doc: Without axes, the rank of the input does not matter.
    given: {data: "f32[*]", keepdims: false}
    expect: ["f32[]"]
  - given: {data: "f32[2,3]", noop_with_empty_axes: true}
    expect: ["f32[2,3]"]
  - given: {data: "f32[2,3]", axes: [1, -1]}
    error: repeat an axis
  - given: {data: "f32[2,3]", axes: [2]}
    error: axis 2 is out of range
  - doc: Axes that are not known may be any, so only the rank is left.
    given: {data: "f32[2,3,4]", axes: "i64[1]", keepdims: false}
    expect: ["f32[2..=4,2..=4]"]
---
op: ReduceProd
template: reduction_of_dims
with: {method: product}
summary: Multiply the elements along some axes.
doc: >
  A product of integers wraps around, where onnxruntime may saturate. Inference takes a product of
  symbolic dims to fit in 64 bits.
versions:
  18: {note: "`axes` becomes an input."}
examples:
  - version: 13
    given: {data: {type: "i64[2,2]", data: [2, 3, 4, 5]}, axes: [0], keepdims: false}
    expect: [{type: "i64[2]", data: [8, 15]}]
  - doc: The product of no elements is 1.
    given: {data: {type: "f32[2,0]", data: []}, axes: [1]}
    expect: [{type: "f32[2,1]", data: [1, 1]}]
  - given: {data: {type: "i32[2]", data: [1073741824, 4]}}
    expect: [{type: "i32[1]", data: [0]}]
---
op: ReduceMin
template: reduction_to_extreme
with: {method: min}
summary: Find the least element along some axes.
doc: >
  It is NaN if any element is, which onnxruntime may pass over.
  The least of no elements is the greatest value of the type.
examples:
  - given: {data: {type: "f32[2,2]", data: [3, -1, 2, .nan]}, axes: [1]}
    expect: [{type: "f32[2,1]", data: [-1, .nan]}]
  - given: {data: {type: "u8[0]", data: []}}
    expect: [{type: "u8[1]", data: [255]}]
---
op: ReduceMax
template: reduction_to_extreme
with: {method: max}
summary: Find the greatest element along some axes.
doc: >
  It is NaN if any element is, which onnxruntime may pass over.
  The greatest of no elements is the least value of the type.
examples:
  - given: {data: {type: "bool[2,2]", data: [false, true, false, false]}, axes: [0]}
    expect: [{type: "bool[1,2]", data: [false, true]}]
  - given: {data: {type: "f32[0]", data: []}, keepdims: false}
    expect: [{type: "f32[]", data: [-.inf]}]
---
op: ReduceMean
template: reduction
with:
  of: group.sum() / max(dims.pick(along).product(), !is_float(T) as int)
summary: Average the elements along some axes.
doc: >
  An average of integers is rounded toward zero. That of no elements, which ONNX leaves undefined,
  is NaN for floats and 0 for integers; onnxruntime gives 0 for both.
tuned: rust
versions:
  18: {note: "`axes` becomes an input."}
examples:
  - given: {data: {type: "f32[2,2]", data: [1, 2, 3, 8]}, axes: [1]}
    expect: [{type: "f32[2,1]", data: [1.5, 5.5]}]
  - doc: The sum may exceed the range of the type.
    given: {data: {type: "f16[2]", data: [60000, 60000]}}
    expect: [{type: "f16[1]", data: [60000]}]
---
op: ReduceL1
template: reduction
with: {of: group.map(|x| abs(x)).sum()}
summary: Add up the magnitudes of the elements along some axes.
versions:
  18: {note: "`axes` becomes an input."}
examples:
  - given: {data: {type: "i32[3]", data: [-3, 4, -5]}}
    expect: [{type: "i32[1]", data: [12]}]
---
op: ReduceL2
template: reduction
with: {of: sqrt(group.map(|x| x as float * x).sum())}
summary: Find the Euclidean length of the elements along some axes.
versions:
  18: {note: "`axes` becomes an input."}
examples:
  - given: {data: {type: "f32[2,2]", data: [3, -4, 5, 12]}, axes: [1], keepdims: false}
    expect: [{type: "f32[2]", data: [5, 13]}]
---
op: ReduceSumSquare
template: reduction
with: {of: group.map(|x| x * x).sum()}
summary: Add up the squares of the elements along some axes.
versions:
  18: {note: "`axes` becomes an input."}
examples:
  - given: {data: {type: "f32[2]", data: [3, -4]}}
    expect: [{type: "f32[1]", data: [25]}]
  - doc: With no axis to reduce, the elements are still squared.
    given: {data: {type: "f32[2]", data: [3, -4]}, noop_with_empty_axes: true}
    expect: [{type: "f32[2]", data: [9, 16]}]
---
op: ReduceLogSum
template: reduction
with: {of: log(group.sum())}
summary: Take the logarithm of the sum of the elements along some axes.
versions:
  18: {note: "`axes` becomes an input."}
  28: {types: {T: floats}}
examples:
  - given: {data: {type: "f32[2]", data: [4, 6]}}
    expect: [{type: "f32[1]", data: [2.302585]}]
---
op: ReduceLogSumExp
template: reduction
with: {of: "group.fold(-INFINITY, |total, x| log_add_exp(total, x))"}
summary: Compute `log(sum(exp(x)))` along some axes, without overflow.
doc: >
  It is NaN if any element is, which onnxruntime may pass over. Of integers, only the result is
  rounded toward zero; onnxruntime rounds each `exp(x)` too.
versions:
  18: {note: "`axes` becomes an input."}
  28: {types: {T: floats}}
examples:
  - given: {data: {type: "f32[2,2]", data: [1000, 1000, -.inf, -.inf]}, axes: [1]}
    expect: [{type: "f32[2,1]", data: [1000.6931, -.inf]}]
