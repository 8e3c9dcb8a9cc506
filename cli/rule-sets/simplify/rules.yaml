rewrite: identity
summary: Drop an Identity.
types: {T: any}
inputs: {x: "T[*]"}
match: {y: onnx.Identity(x)}
replace: {y: x}
examples:
  - given: {x: "f32[n,3]"}
---
rewrite: cast_to_same
summary: Drop a Cast to the type that its input has.
types: {T: plain}
inputs: {x: "T[*]"}
attrs: {to: dtype}
constraints: [to == T]
match:
  y: onnx.Cast(x, to = to)
replace: {y: x}
examples:
  - given: {x: "f32[n]", to: f32}
---
rewrite: casts
summary: Skip a Cast that loses nothing on the way to another.
types: {T: plain}
inputs: {x: "T[*]"}
attrs: {via: dtype, to: dtype}
let:
  is_float: "[f16, bf16, f32, f64].contains(via)"
constraints:
  - holds_all(via, T)
  # An integer that is out of range wraps, and a float that is does not.
  - "!is_float || [f16, bf16, f32, f64].contains(T) || holds_all(to, T)"
  - "[bool, i32, i64, f16, f32, f64].contains(to)"
match:
  y: onnx.Cast(onnx.Cast(x, to = via), to = to)
replace:
  y: onnx.Cast(x, to = to)
examples:
  - given: {x: "f16[n]", via: f32, to: f16}
  - given: {x: "i32[n]", via: i64, to: f32}
---
rewrite: transpose_to_same
summary: Drop a Transpose that moves no axis.
types: {T: any}
inputs: {x: "T[*]"}
attrs: {perm: ints}
constraints: [perm == (0..perm.len())]
match:
  y: onnx.Transpose(x, perm = perm)
replace: {y: x}
examples:
  - given: {x: "f32[n,3]", perm: [0, 1]}
---
rewrite: transposes
summary: Merge two Transposes.
types: {T: any}
inputs: {x: "T[*]"}
attrs: {first: ints, second: ints}
match:
  y: onnx.Transpose(onnx.Transpose(x, perm = first), perm = second)
replace:
  y: onnx.Transpose(x, perm = first.pick(second))
examples:
  - given: {x: "f32[n,3,4]", first: [1, 2, 0], second: [0, 2, 1]}
---
rewrite: reshape_to_same
summary: Drop a Reshape to the shape that its input has.
types: {T: any}
inputs: {x: "T[*]", shape: "i64[?]"}
attrs: {allowzero: bool}
match:
  y: onnx.Reshape(x, shape, allowzero = allowzero)
replace:
  # Beside a size that is not static, a -1 shows that the size is not 0, which later rules may need.
  when: >
    shape.size == x.rank && shape.values.zip(x.shape).enumerate().all(|(i, (given, d))| {
      given == d || given == 0 && !allowzero || given == -1 && is_static(x.shape.without([i]))
    })
  steps: {y: x}
examples:
  - given: {x: "f32[n,3,4]", shape: [-1, 0, 4], allowzero: false}
  - given: {x: "f32[2,3]", shape: [2, 3], allowzero: false}
---
rewrite: reshape_by_constant
summary: Give a Reshape a constant in place of a shape that is computed.
doc: >
  A size that the input has on the same axis becomes 0. One other size may become -1, if the rest are
  known not to be 0.
types: {T: any}
inputs: {x: "T[*]", shape: "i64[?]"}
attrs: {allowzero: bool}
match:
  y: onnx.Reshape(x, shape, allowzero = allowzero)
replace:
  when: is_static([shape.size, x.rank]) && !is_static(shape)
  steps:
    sizes: >
      shape.values.enumerate().map(|(i, d)| {
        let is_copy = i < x.rank && d == x.shape[i];
        if is_static(d) { d } else if is_static(is_copy) && is_copy { 0 } else { -2 }
      })
    others: shape.values.zip(sizes).filter(|(_, size)| size != -2).map(|(d, _)| d)
    is_exact: >
      (others.len() == sizes.len() || others.len() + 1 == sizes.len() && others.all(|d| d > 0))
      && (!allowzero || shape.values.all(|d| !is_static(d) || d != 0))
    y: if is_exact { onnx.Reshape(x, sizes.map(|size| max(size, -1))) } else { None }
examples:
  - given: {x: "f32[b,s,6]", shape: {type: "i64[4]", data: [b, s, 2, 3]}, allowzero: false}
  - given: {x: "f32[b,s,6]", shape: {type: "i64[2]", data: [b*s, 6]}, allowzero: true}
---
rewrite: reshape_before_reshape
template: before_reshape
with: {skipped: "onnx.Reshape(x, first, allowzero = first_allowzero)"}
summary: Skip a Reshape whose result is only reshaped.
inputs: {first: "i64[?]"}
attrs: {first_allowzero: bool}
examples:
  - given: {x: "f32[1,3,4]", first: [6, 2], shape: [2, -1], first_allowzero: false, allowzero: false}
---
rewrite: squeeze_before_reshape
template: before_reshape
with: {skipped: "onnx.Squeeze(x, axes)"}
summary: Skip a Squeeze whose result is only reshaped.
inputs: {axes: "i64[?]"}
examples:
  - given: {x: "f32[1,3,4]", axes: [0], shape: [2, -1], allowzero: false}
---
rewrite: unsqueeze_before_reshape
template: before_reshape
with: {skipped: "onnx.Unsqueeze(x, axes)"}
summary: Skip an Unsqueeze whose result is only reshaped.
inputs: {axes: "i64[?]"}
examples:
  - given: {x: "f32[1,3,4]", axes: [0], shape: [2, -1], allowzero: false}
---
rewrite: flatten_before_reshape
template: before_reshape
with: {skipped: "onnx.Flatten(x, axis = axis)"}
summary: Skip a Flatten whose result is only reshaped.
attrs: {axis: int}
examples:
  - given: {x: "f32[2,3,4]", axis: 2, shape: [2, -1], allowzero: false}
---
rewrite: flatten_to_same
summary: Drop a Flatten that leaves a matrix as it is.
types: {T: any}
inputs: {x: "T[?, ?]"}
attrs: {axis: int}
constraints: [axis == 1 || axis == -1]
match:
  y: onnx.Flatten(x, axis = axis)
replace: {y: x}
examples:
  - given: {x: "f32[n,3]", axis: 1}
---
rewrite: expand_to_same
summary: Drop an Expand that repeats nothing.
types: {T: any}
inputs: {x: "T[*]", shape: "i64[?]"}
constraints:
  - shape.size <= x.rank
  - shape.values.rev().enumerate().all(|(i, d)| d == 1 || d == x.shape[-1 - i])
match:
  y: onnx.Expand(x, shape)
replace: {y: x}
examples:
  - given: {x: "f32[n,3]", shape: [1, 3]}
---
rewrite: concat_of_one
summary: Drop a Concat of one tensor.
types: {T: any}
inputs: {x: "T[*]"}
attrs: {axis: int}
match:
  y: onnx.Concat([x], axis = axis)
replace: {y: x}
examples:
  - given: {x: "f32[n,3]", axis: 1}
---
rewrite: split_into_one
summary: Drop a Split into one part.
types: {T: any}
inputs: {x: "T[*]", sizes: "i64[1]"}
attrs: {axis: int}
match:
  y: onnx.Split(x, sizes, axis = axis)
replace: {y: x}
examples:
  - given: {x: "f32[n,3]", sizes: [3], axis: 1}
---
rewrite: pad_by_nothing
summary: Drop a Pad that adds nothing.
types: {T: plain}
inputs:
  x: T[*]
  pads: i64[?]
  fill: {type: "T[*]", optional: true}
attrs: {mode: string}
constraints: [pads.values.all(|pad| pad == 0)]
match:
  y: onnx.Pad(x, pads, fill, mode = mode)
replace: {y: x}
examples:
  - given: {x: "f32[n,3]", pads: [0, 0, 0, 0], mode: constant}
---
rewrite: slices
summary: Merge two Slices with constant bounds, on different axes.
types: {T: any}
inputs:
  x: T[*]
  first_starts: {type: "i64[m]", const: true}
  first_ends: {type: "i64[m]", const: true}
  first_axes: {type: "i64[m]", const: true}
  first_steps: {type: "i64[m]", const: true, optional: true}
  starts: {type: "i64[n]", const: true}
  ends: {type: "i64[n]", const: true}
  axes: {type: "i64[n]", const: true}
  steps: {type: "i64[n]", const: true, optional: true}
let:
  all_axes: wrap_axes([..first_axes.values, ..axes.values], x.rank)
  all_steps: "[..first_steps.map_or([1; m], |given| given.values), ..steps.map_or([1; n], |given| given.values)]"
constraints: [is_distinct(all_axes)]
match:
  y: onnx.Slice(onnx.Slice(x, first_starts, first_ends, first_axes, first_steps), starts, ends, axes, steps)
replace:
  all_starts: "[..first_starts.values, ..starts.values]"
  all_ends: "[..first_ends.values, ..ends.values]"
  # Opsets before 10 have no steps.
  y: >
    if all_steps.all(|step| step == 1) { onnx.Slice(x, all_starts, all_ends, all_axes) }
    else { onnx.Slice(x, all_starts, all_ends, all_axes, all_steps) }
examples:
  - given: {x: "f32[n,4]", first_starts: [1], first_ends: [3], first_axes: [0], starts: [0], ends: [4], axes: [-1], steps: [2]}
---
rewrite: slice_of_all
summary: Drop a Slice that takes everything.
types: {T: any, I: [i32, i64]}
inputs:
  x: T[*]
  starts: I[?]
  ends: I[?]
  axes: I[?]
  steps: {type: "I[?]", optional: true}
constraints:
  - starts.values.all(|start| start == 0) && steps.is_none_or(|all| all.values.all(|step| step == 1))
  - ends.values.zip(axes.values).all(|(end, axis)| end == i64::MAX || end >= x.shape[axis])
match:
  y: onnx.Slice(x, starts, ends, axes, steps)
replace: {y: x}
examples:
  - given: {x: "f32[n,3]", starts: [0], ends: [3], axes: [1]}
---
rewrite: mul_one
summary: Drop a multiplication by 1.
types: {T: numbers}
inputs: {x: "T[*]"}
match:
  y: onnx.Mul(x, 1)
replace: {y: x}
examples:
  - given: {x: "i32[n,3]"}
---
rewrite: div_one
summary: Drop a division by 1.
types: {T: numbers}
inputs: {x: "T[*]"}
match:
  y: onnx.Div(x, 1)
replace: {y: x}
examples:
  - given: {x: "i32[n,3]"}
---
rewrite: add_zero
summary: Drop an addition of 0.
doc: Only of integers, since -0.0 + 0.0 is 0.0.
types: {T: integers}
inputs: {x: "T[*]"}
match:
  y: onnx.Add(x, 0)
replace: {y: x}
examples:
  - given: {x: "i32[n,3]"}
---
rewrite: unsqueezes
summary: Merge two Unsqueezes.
types: {T: any}
inputs:
  x: T[*]
  first: {type: "i64[?]", const: true}
  second: {type: "i64[?]", const: true}
let:
  rank: x.rank + first.size + second.size
  outer: wrap_axes(second.values, rank)
  inner: (0..rank).without(outer).pick(first.values)
match:
  y: onnx.Unsqueeze(onnx.Unsqueeze(x, first), second)
replace:
  y: onnx.Unsqueeze(x, [..inner, ..outer].sorted())
examples:
  - given: {x: "f32[n,3]", first: [1], second: [0, -1]}
---
rewrite: unsqueeze_after_squeeze
summary: Drop a Squeeze and an Unsqueeze that undoes it.
types: {T: any}
inputs: {x: "T[*]", first: "i64[?]", second: "i64[?]"}
constraints:
  - first.size > 0
  - wrap_axes(first.values, x.rank).sorted() == wrap_axes(second.values, x.rank).sorted()
match:
  y: onnx.Unsqueeze(onnx.Squeeze(x, first), second)
replace: {y: x}
examples:
  - given: {x: "f32[n,1]", first: [1], second: [-1]}
---
rewrite: unsqueeze_after_gather
summary: Take an element of a vector as a vector, with no Unsqueeze.
types: {T: any, I: [i32, i64]}
inputs:
  x: T[?]
  index: {type: "I[]", const: true}
match:
  y: onnx.Unsqueeze(onnx.Gather(x, index), [0])
replace:
  y: onnx.Gather(x, [index.value])
examples:
  - given: {x: "i64[4]", index: 2}
---
rewrite: batch_norm_after_conv
summary: Fold a BatchNormalization into the weights of its Conv.
types: {T: [f32, f64]}
inputs:
  x: T[*]
  weight: {type: "T[m, ..rest]", const: true}
  bias: {type: "T[m]", const: true, optional: true}
  scale: {type: "T[m]", const: true}
  shift: {type: "T[m]", const: true}
  mean: {type: "T[m]", const: true}
  variance: {type: "T[m]", const: true}
attrs:
  dilations: {type: ints, optional: true}
  kernel_shape: {type: ints, optional: true}
  pads: {type: ints, optional: true}
  strides: {type: ints, optional: true}
  auto_pad: {type: string, default: NOTSET}
  group: {type: int, default: 1}
  epsilon: {type: float, default: 1.0e-5}
  momentum: {type: float, default: 0.9}
constraints:
  - variance.values.all(|v| v + epsilon > 0.0)
match:
  filtered: >
    onnx.Conv(x, weight, bias, auto_pad = auto_pad, dilations = dilations, group = group,
      kernel_shape = kernel_shape, pads = pads, strides = strides)
  y: onnx.BatchNormalization(filtered, scale, shift, mean, variance, epsilon = epsilon, momentum = momentum)
replace:
  factor: onnx.Div(scale, onnx.Sqrt(onnx.Add(variance, epsilon)))
  scaled: onnx.Mul(weight, onnx.Reshape(factor, [m, ..[1; rest.len()]]))
  centered: if let Some(b) = bias { onnx.Sub(b, mean) } else { onnx.Neg(mean) }
  y: >
    onnx.Conv(x, scaled, onnx.Add(onnx.Mul(centered, factor), shift), auto_pad = auto_pad,
      dilations = dilations, group = group, kernel_shape = kernel_shape, pads = pads, strides = strides)
examples:
  - given:
      x: f32[n,1,4]
      weight: {type: "f32[2,1,2]", data: [1, 2, 3, 4]}
      bias: [0.5, -1.0]
      scale: [2.0, 3.0]
      shift: [1.0, -1.0]
      mean: [0.25, 2.0]
      variance: [4.0, 0.5]
---
rewrite: transpose_between_reshapes
summary: Swap the last two of four axes directly, and not by way of three axes.
doc: PyTorch's exporter transposes the keys of attention like this.
types: {T: any}
inputs: {x: "T[a, b, m, n]", first: "i64[3]", second: "i64[4]"}
attrs: {first_allowzero: bool, allowzero: bool}
constraints:
  # A size of 0 in a shape may stand for another. With these, that is either right or an error.
  - b > 0 && n > 0
  - first.values == [-1, m, n]
  - second.values[1..] == [b, n, m] && (second.values[0] == a || second.values[0] == -1)
match:
  swapped: onnx.Transpose(onnx.Reshape(x, first, allowzero = first_allowzero), perm = [0, 2, 1])
  y: onnx.Reshape(swapped, second, allowzero = allowzero)
replace:
  y: onnx.Transpose(x, perm = [0, 1, 3, 2])
examples:
  - given: {x: "f32[2,3,4,5]", first: [-1, 4, 5], second: [2, 3, 5, 4], first_allowzero: false, allowzero: false}
