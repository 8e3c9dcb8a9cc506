op: MaxPool
template: pool
summary: Take the greatest element of each window.
doc:
  - |-
    Padding never wins, and NaN only where a window holds nothing else. A window that holds only
    padding gives the least value of the type and the index -1. For floats that is negative infinity,
    and in onnxruntime the least finite number.

    A window must fit at least once on each axis, where onnxruntime may give a size of 0 or 1.

    Under `SAME_UPPER` and `SAME_LOWER`, onnxruntime differs from ONNX and from this op. It may crop
    the start when the windows end before the input.
  - {since: 10, text: It also pads as if there were no `dilations`.}
attrs:
  ceil_mode: {since: 10}
  dilations: {since: 10}
  storage_order:
    type: bool
    default: false
    since: 8
    doc: Whether `Indices` numbers the spatial axes in column-major order.
outputs:
  Indices:
    type: i64[n, c, ..sizes]
    optional: true
    since: 8
    doc: Where in the flattened input each maximum first occurs.
kernel:
  formula:
    Y[i, q, ..place]: |
      let taps = positions(kernel).map(|tap| X.get(i, q, ..window_at(place, tap, steps, gaps, before)));
      greatest_number(taps.filter(|x| x.is_some()).map(|x| x.unwrap_or(0)))
    Indices[i, q, ..place]: |
      let top = Y[i, q, ..place];
      positions(kernel)
        .map(|tap| window_at(place, tap, steps, gaps, before))
        .find(|at| X.get(i, q, ..at).is_some_and(|x| x == top || is_nan(top)))
        .map_or(-1, |at| {
          (i * c + q) * spatial.product() + if storage_order { ravel(at.rev(), spatial.rev()) } else { ravel(at, spatial) }
        })
tuned: rust
versions:
  12: {types: {T: {add: [i8, u8]}}}
examples:
  - given: {X: "f32[n,64,h,w]", kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1]}
    expect: ["f32[n,64,(h+1)/2,(w+1)/2]"]
  - given: {X: "f32[n,c,t]", kernel_shape: [3], strides: [2], ceil_mode: true}
    expect: ["f32[n,c,t/2]"]
  - doc: A third window would start past the end, so it does not count.
    given: {X: "f32[1,1,6]", kernel_shape: [1], strides: [3], ceil_mode: true}
    expect: ["f32[1,1,2]"]
  - given: {X: {type: "i8[1,1,2,3]", data: [-5, -2, -7, -2, -9, -1]}, kernel_shape: [2, 2], pads: [0, 1, 0, 0]}
    outputs: 2
    expect: [{type: "i8[1,1,1,3]", data: [-2, -2, -1]}, {type: "i64[1,1,1,3]", data: [3, 1, 5]}]
  - given: {X: "f32[1,1,8,8]", kernel_shape: [2]}
    error: does not match the spatial axes
  - given: {X: "f32[1,1,8]", kernel_shape: [2], pads: [1, 1], auto_pad: VALID}
    error: cannot be combined
---
op: AveragePool
since: 7
template: pool
summary: Take the mean of each window.
doc:
  - With `count_include_pad` the divisor is always the size of the window, as ONNX's tests have it.
  - onnxruntime differs in the ways that `MaxPool` describes.
  - {since: 10, text: It also leaves out the taps that `ceil_mode` lets overhang the padding.}
attrs:
  ceil_mode: {since: 10}
  dilations: {since: 19}
  count_include_pad:
    type: bool
    default: false
    doc: Whether the taps outside the input count as zeros in the mean, or else not at all.
kernel:
  formula:
    Y[i, q, ..place]: |
      let taps = positions(kernel).map(|tap| X.get(i, q, ..window_at(place, tap, steps, gaps, before)));
      taps.map(|x| x.unwrap_or(0)).sum() / taps.filter(|x| count_include_pad || x.is_some()).len()
tuned: rust
examples:
  - given: {X: "f32[n,c,h,w]", kernel_shape: [2, 2], strides: [2, 2]}
    expect: ["f32[n,c,h/2,w/2]"]
  - given: {X: {type: "f32[1,1,3]", data: [2, 4, 6]}, kernel_shape: [2], pads: [1, 1]}
    expect: [{type: "f32[1,1,4]", data: [2, 3, 5, 6]}]
  - given:
      X: {type: "f32[1,1,4]", data: [2, 4, 6, 8]}
      kernel_shape: [2]
      strides: [2]
      pads: [1, 0]
      ceil_mode: true
      count_include_pad: true
    expect: [{type: "f32[1,1,3]", data: [1, 5, 4]}]
  - given: {X: "f32[1,1,2]", kernel_shape: [3], strides: [2]}
    error: does not fit
  - doc: A third window would start in the padding at the end, so it does not count.
    given: {X: "f32[1,1,3]", kernel_shape: [2], strides: [2], pads: [1, 1], ceil_mode: true}
    expect: ["f32[1,1,2]"]
---
op: LpPool
since: 2
template: [pool, pooled_norm]
summary: Take the p-norm of each window.
doc: onnxruntime differs in the ways that MaxPool describes.
attrs:
  ceil_mode: {since: 18}
  dilations: {since: 18}
kernel:
  formula:
    Y[i, q, ..place]: |
      let taps = positions(kernel).map(|tap| X.get(i, q, ..window_at(place, tap, steps, gaps, before)).unwrap_or(0));
      pow(taps.map(|x| pow(abs(x), p)).sum(), 1.0 / p)
examples:
  - given: {X: {type: "f32[1,1,3]", data: [3, -4, 0]}, kernel_shape: [2]}
    expect: [{type: "f32[1,1,2]", data: [5, 4]}]
  - given: {X: "f32[1,1,3]", kernel_shape: [2], p: 0}
    error: p must be at least 1
