# Ops that MIL has as they are

{rewrite: acos, template: unary, with: {from: Acos, to: acos, types: real}}
---
{rewrite: asin, template: unary, with: {from: Asin, to: asin, types: real}}
---
{rewrite: atan, template: unary, with: {from: Atan, to: atan, types: real}}
---
{rewrite: atanh, template: unary, with: {from: Atanh, to: atanh, types: real}}
---
{rewrite: ceil, template: unary, with: {from: Ceil, to: ceil, types: real}}
---
{rewrite: cos, template: unary, with: {from: Cos, to: cos, types: real}}
---
{rewrite: cosh, template: unary, with: {from: Cosh, to: cosh, types: real}}
---
{rewrite: erf, template: unary, with: {from: Erf, to: erf, types: real}}
---
{rewrite: exp, template: unary, with: {from: Exp, to: exp, types: real}}
---
{rewrite: floor, template: unary, with: {from: Floor, to: floor, types: real}}
---
{rewrite: round, template: unary, with: {from: Round, to: round, types: real}}
---
{rewrite: sigmoid, template: unary, with: {from: Sigmoid, to: sigmoid, types: real}}
---
{rewrite: sin, template: unary, with: {from: Sin, to: sin, types: real}}
---
{rewrite: sinh, template: unary, with: {from: Sinh, to: sinh, types: real}}
---
{rewrite: softplus, template: unary, with: {from: Softplus, to: softplus, types: real}}
---
{rewrite: softsign, template: unary, with: {from: Softsign, to: softsign, types: real}}
---
{rewrite: sqrt, template: unary, with: {from: Sqrt, to: sqrt, types: real}}
---
{rewrite: tan, template: unary, with: {from: Tan, to: tan, types: real}}
---
{rewrite: tanh, template: unary, with: {from: Tanh, to: tanh, types: real}}
---
{rewrite: abs, template: unary, with: {from: Abs, to: abs, types: number}}
---
{rewrite: sign, template: unary, with: {from: Sign, to: sign, types: number}}
---
{rewrite: add, template: on_numbers, with: {from: Add, to: add}}
---
{rewrite: sub, template: on_numbers, with: {from: Sub, to: sub}}
---
{rewrite: mul, template: on_numbers, with: {from: Mul, to: mul}}
---
{rewrite: real_div, template: on_numbers, with: {from: Div, to: real_div}}
---
{rewrite: equal, template: on_numbers, with: {from: Equal, to: equal}}
---
{rewrite: less, template: on_numbers, with: {from: Less, to: less}}
---
{rewrite: less_equal, template: on_numbers, with: {from: LessOrEqual, to: less_equal}}
---
{rewrite: greater, template: on_numbers, with: {from: Greater, to: greater}}
---
{rewrite: greater_equal, template: on_numbers, with: {from: GreaterOrEqual, to: greater_equal}}
---
{rewrite: and, template: on_bools, with: {from: And, to: logical_and}}
---
{rewrite: or, template: on_bools, with: {from: Or, to: logical_or}}
---
{rewrite: xor, template: on_bools, with: {from: Xor, to: logical_xor}}
---
{rewrite: max, template: in_turn, with: {from: Max, to: maximum}}
---
{rewrite: min, template: in_turn, with: {from: Min, to: minimum}}
---
{rewrite: sum, template: in_turn, with: {from: Sum, to: add}}
---
{rewrite: reduce_sum, template: to_value, with: {from: ReduceSum, to: reduce_sum, types: number}}
---
{rewrite: reduce_prod, template: to_value, with: {from: ReduceProd, to: reduce_prod, types: number}}
---
{rewrite: reduce_mean, template: to_value, with: {from: ReduceMean, to: reduce_mean, types: number}}
---
{rewrite: reduce_max, template: to_value, with: {from: ReduceMax, to: reduce_max, types: number}}
---
{rewrite: reduce_min, template: to_value, with: {from: ReduceMin, to: reduce_min, types: number}}
---
{rewrite: reduce_sum_square, template: to_value, with: {from: ReduceSumSquare, to: reduce_sum_square, types: number}}
---
{rewrite: reduce_l1_norm, template: to_value, with: {from: ReduceL1, to: reduce_l1_norm, types: number}}
---
{rewrite: reduce_l2_norm, template: to_value, with: {from: ReduceL2, to: reduce_l2_norm, types: real}}
---
{rewrite: reduce_log_sum, template: to_value, with: {from: ReduceLogSum, to: reduce_log_sum, types: real}}
---
{rewrite: reduce_log_sum_exp, template: to_value, with: {from: ReduceLogSumExp, to: reduce_log_sum_exp, types: real}}
---
{rewrite: argmax, template: to_index, with: {from: ArgMax, to: reduce_argmax}}
---
{rewrite: argmin, template: to_index, with: {from: ArgMin, to: reduce_argmin}}
---
# Element types

rewrite: cast
summary: Cast is `cast`, or nothing if the type stays.
types: {T: stored}
inputs: {x: "T[*]"}
attrs: {to: dtype}
match:
  y: onnx.Cast(x, to = to)
replace:
  y: if to == T { x } else { mil.cast(x, dtype_name(to)) }
examples:
  - given: {x: "i32[n]", to: f32}
  - given: {x: "f32[n]", to: bool}
---
rewrite: cast_and_back
summary: Drop a Cast to `i64` and back. Such pairs stand between the ops for which ONNX prescribes `i64`.
inputs: {x: "i32[*]"}
match:
  y: onnx.Cast(onnx.Cast(x, to = i64), to = i32)
replace: {y: x}
examples: [given: {x: "i32[n]"}]
---
rewrite: cast_like
summary: CastLike is a Cast.
types: {T: stored, U: stored}
inputs: {x: "T[*]", like: "U[*]"}
match:
  y: onnx.CastLike(x, like)
replace:
  y: onnx.Cast(x, to = U)
examples: [given: {x: "i32[n]", like: "f32[2]"}]
---
rewrite: identity
summary: Drop an Identity.
types: {T: any}
inputs: {x: "T[*]"}
match: {y: onnx.Identity(x)}
replace: {y: x}
examples: [given: {x: "f32[n,3]"}]
---
rewrite: dropout
summary: Drop a Dropout that is not training.
deterministic: false
types: {T: real, U: real}
inputs:
  x: T[*]
  ratio: {type: "U[]", optional: true}
  training: {type: "bool[]", const: true, optional: true}
attrs: {seed: {type: int, optional: true}}
constraints: ["training.is_none_or(|flag| !flag.value)"]
match:
  y, mask: onnx.Dropout(x, ratio, training, seed = seed)
replace:
  y: x
  mask: mil.fill_like(x, true)
examples: [given: {x: "f32[n,3]"}]
---
# Arithmetic

rewrite: neg
summary: Neg is a product with -1.
template: written_as
with: {from: Neg, y: "mil.mul(x, -1)"}
types: {T: number}
---
rewrite: log
summary: Log is `log`, with nothing added first.
template: written_as
with: {from: Log, y: "mil.log(x, tensor(T, 0.0))"}
---
rewrite: reciprocal
summary: Reciprocal is `inverse`, with nothing added first.
template: written_as
with: {from: Reciprocal, y: "mil.inverse(x, tensor(T, 0.0))"}
---
rewrite: pow
summary: Pow is `pow`, with the exponent in the type of the base.
types: {T: number, U: number}
inputs: {x: "T[*]", exponent: "U[*]"}
constraints: [T == U || T == f32 || T == f16 && U == i32]
match:
  y: onnx.Pow(x, exponent)
replace:
  y: mil.pow(x, onnx.Cast(exponent, to = T))
examples:
  - given: {x: "f32[n,3]", exponent: "f32[]"}
  - given: {x: "f32[n,3]", exponent: "i32[3]"}
---
rewrite: remainder
summary: Mod is `mod`, which gives the sign of the divisor. With `fmod` it has that of the dividend.
types: {T: number}
inputs: {a: "T[*]", b: "T[*]"}
attrs: {fmod: bool}
match:
  y: onnx.Mod(a, b, fmod = fmod)
replace:
  y: >
    if !fmod { mil.r#mod(a, b) }
    else if T == i32 { mil.sub(a, mil.mul(mil.real_div(a, b), b)) }
    else { mil.mul(mil.sign(a), mil.r#mod(mil.abs(a), mil.abs(b))) }
examples:
  - given: {a: "i32[n,3]", b: "i32[3]", fmod: false}
  - given: {a: "f32[n,3]", b: "f32[3]", fmod: true}
---
rewrite: mean
summary: Mean is a Sum, divided by the number of inputs.
types: {T: real}
inputs: {xs: {type: "T[*]", variadic: true}}
match: {y: onnx.Mean(xs)}
replace:
  y: mil.real_div(onnx.Sum(xs), xs.len())
examples: [given: {xs: ["f32[n,3]", "f32[3]"]}]
---
rewrite: clip
summary: Clip is `clip` between two constants, and otherwise `maximum` and `minimum`.
types: {T: number}
inputs:
  x: T[*]
  low: {type: "T[]", optional: true}
  high: {type: "T[]", optional: true}
match:
  y: onnx.Clip(x, low, high)
replace:
  is_fixed: T != i32 && low.is_some_and(|a| high.is_some_and(|b| is_static(a) && is_static(b) && a.value < b.value))
  raised: if let Some(a) = low { mil.maximum(x, a) } else { x }
  y: >
    if let Some(b) = high {
      if low.is_some() && is_fixed { mil.clip(x, low, b) } else { mil.minimum(raised, b) }
    } else { raised }
examples:
  - given: {x: "f32[n,3]", low: -1.0, high: 2.0}
  - given: {x: "i32[n,3]", high: "i32[]"}
---
rewrite: cumsum
summary: CumSum is `cumsum`.
types: {T: number, I: [i32, i64]}
inputs: {x: "T[*]", axis: {type: "I[*]", const: true}}
attrs: {exclusive: bool, reverse: bool}
match:
  y: onnx.CumSum(x, axis, exclusive = exclusive, reverse = reverse)
replace:
  y: mil.cumsum(x, axis.value, exclusive, reverse)
examples: [given: {x: "f32[n,4]", axis: 1, exclusive: true, reverse: false}]
---
rewrite: topk
summary: TopK is `topk`.
types: {T: number}
inputs: {x: "T[*]", k: {type: "i64[*]", const: true}}
attrs: {axis: int, largest: bool, sorted: bool}
match:
  values, indices: onnx.TopK(x, k, axis = axis, largest = largest, sorted = sorted)
replace:
  values, places: mil.topk(x, k.value, axis, ascending = !largest)
  indices: onnx.Cast(places, to = i64)
examples: [given: {x: "f32[n,5]", k: [2], axis: -1, largest: true, sorted: true}]
---
# Logic

{rewrite: any, template: through_integers, with: {op: ReduceMax}}
---
{rewrite: all, template: through_integers, with: {op: ReduceMin}}
---
rewrite: not
summary: Not is `logical_not`.
inputs: {x: "bool[*]"}
match: {y: onnx.Not(x)}
replace: {y: mil.logical_not(x)}
examples: [given: {x: "bool[n,3]"}]
---
rewrite: equal_bools
summary: Two bools are equal unless just one is true.
inputs: {a: "bool[*]", b: "bool[*]"}
match:
  y: onnx.Equal(a, b)
replace:
  y: mil.logical_not(mil.logical_xor(a, b))
examples: [given: {a: "bool[n,3]", b: "bool[3]"}]
---
rewrite: is_nan
summary: Only a NaN differs from itself.
template: written_as
with: {from: IsNaN, y: "mil.not_equal(x, x)"}
---
rewrite: is_inf
summary: IsInf compares with the largest finite number.
types: {T: real}
inputs: {x: "T[*]"}
attrs: {negative: bool, positive: bool}
constraints: [negative || positive]
match:
  y: onnx.IsInf(x, detect_negative = negative, detect_positive = positive)
replace:
  signed: if !negative { x } else if positive { mil.abs(x) } else { onnx.Neg(x) }
  y: mil.greater(signed, largest_finite(T))
examples: [given: {x: "f32[n,3]", negative: true, positive: true}]
---
rewrite: select
summary: Where is `select`.
doc: coremltools takes the result's shape from the two choices alone, so one of them is first expanded if need be.
types: {T: element}
inputs: {condition: "bool[*]", a: "T[*]", b: "T[*]"}
match:
  y: onnx.Where(condition, a, b)
replace:
  choices: broadcast(a.shape, b.shape)
  all: broadcast(condition.shape, choices)
  y: >
    mil.select(condition, if is_static(all) && all != choices && !all.contains(0) { onnx.Expand(a, all) } else { a }, b)
examples:
  - given: {condition: "bool[n,3]", a: "f32[n,3]", b: "f32[]"}
  - given: {condition: "bool[2,3]", a: "f32[]", b: "f32[]"}
---
# Activations

rewrite: relu
summary: Relu is `relu`, or `maximum` for integers.
template: written_as
with: {from: Relu, y: "if T == i32 { mil.maximum(x, 0) } else { mil.relu(x) }"}
types: {T: number}
---
rewrite: leaky_relu
summary: LeakyRelu is `leaky_relu`.
template: with_alpha
with: {from: LeakyRelu, y: "mil.leaky_relu(x, alpha)"}
---
rewrite: prelu
summary: PRelu is `prelu` for a constant slope for each channel of images, and otherwise a `select`.
types: {T: real}
inputs: {x: "T[*]", slope: "T[*]"}
match:
  y: onnx.PRelu(x, slope)
replace:
  y: >
    if is_static(slope) && x.rank == 4 && is_static(x.shape[1]) && slope.shape[-3..] == [x.shape[1], 1, 1]
    && slope.size == x.shape[1] {
      mil.prelu(x, onnx.Reshape(slope, [-1]))
    } else { mil.select(mil.less(x, 0), mil.mul(x, slope), x) }
examples:
  - given: {x: "f32[n,2,3,3]", slope: {type: "f32[2,1,1]", data: [0.1, 0.3]}}
  - given: {x: "f32[n,3]", slope: "f32[3]"}
---
rewrite: thresholded_relu
summary: ThresholdedRelu is a `select`, since MIL's op of that name keeps the threshold itself.
template: with_alpha
with: {from: ThresholdedRelu, y: "mil.select(mil.greater(x, alpha), x, 0)"}
types: {T: [f32]}
---
rewrite: elu
summary: Elu is `elu`.
template: with_alpha
with: {from: Elu, y: "mil.elu(x, alpha)"}
---
rewrite: selu
summary: Selu is `elu`, scaled.
types: {T: real}
inputs: {x: "T[*]"}
attrs: {alpha: float, gamma: float}
match:
  y: onnx.Selu(x, alpha = alpha, gamma = gamma)
replace:
  y: mil.mul(mil.elu(x, alpha), gamma)
examples: [given: {x: "f32[n,3]", alpha: 1.5, gamma: 1.25}]
---
rewrite: celu
summary: Celu is `elu` on another scale.
template: with_alpha
with: {from: Celu, y: "mil.mul(mil.elu(mil.real_div(x, alpha), 1.0), alpha)"}
constraints: ["0.001 <= alpha && alpha <= 1000"]
---
rewrite: hard_sigmoid
summary: HardSigmoid is `sigmoid_hard`.
types: {T: real}
inputs: {x: "T[*]"}
attrs: {alpha: float, beta: float}
match:
  y: onnx.HardSigmoid(x, alpha = alpha, beta = beta)
replace:
  y: mil.sigmoid_hard(x, alpha, beta)
examples: [given: {x: "f32[n,3]", alpha: 0.2, beta: 0.5}]
---
rewrite: hard_swish
summary: HardSwish is `x` times its `sigmoid_hard`.
template: written_as
with: {from: HardSwish, y: "mil.mul(x, mil.sigmoid_hard(x, 1.0 / 6, 0.5))"}
---
rewrite: swish
summary: Swish is `silu` if it is not scaled.
template: with_alpha
with: {from: Swish, y: "if alpha == 1 { mil.silu(x) } else { mil.mul(x, mil.sigmoid(mil.mul(x, alpha))) }"}
examples: [given: {x: "f32[n,3]", alpha: 1.0}]
---
rewrite: mish
summary: Mish is written out.
template: written_as
with: {from: Mish, y: "mil.mul(x, mil.tanh(mil.softplus(x)))"}
---
rewrite: gelu
summary: Gelu is `gelu`.
types: {T: real}
inputs: {x: "T[*]"}
attrs: {approximate: {type: enum, values: [none, tanh]}}
match:
  y: onnx.Gelu(x, approximate = approximate)
replace:
  y: mil.gelu(x, if approximate == "tanh" { "TANH_APPROXIMATION" } else { "EXACT" })
examples: [given: {x: "f32[n,3]", approximate: tanh}]
---
rewrite: softmax
summary: Softmax is `softmax`.
types: {T: real}
inputs: {x: "T[*]"}
attrs: {axis: int}
match:
  y: onnx.Softmax(x, axis = axis)
replace:
  y: mil.softmax(x, axis)
examples: [given: {x: "f32[n,3,4]", axis: 1}]
---
{rewrite: softmax_11, template: flat_softmax, with: {op: Softmax}}
---
rewrite: log_softmax
summary: LogSoftmax takes away `reduce_log_sum_exp`, after the largest element so that nothing overflows.
types: {T: real}
inputs: {x: "T[*]"}
attrs: {axis: int}
match:
  y: onnx.LogSoftmax(x, axis = axis)
replace:
  shifted: mil.sub(x, mil.reduce_max(x, [axis], true))
  y: mil.sub(shifted, mil.reduce_log_sum_exp(shifted, [axis], true))
examples: [given: {x: "f32[n,3,4]", axis: 1}]
---
{rewrite: log_softmax_11, template: flat_softmax, with: {op: LogSoftmax}}
---
# Layout

rewrite: shape
summary: Shape is a part of `shape`.
types: {T: element}
inputs: {x: "T[*]"}
attrs: {start: int, end: {type: int, optional: true}}
match:
  y: onnx.Shape(x, start = start, end = end)
replace:
  axes: (0..x.rank)[start..end.unwrap_or(x.rank)]
  y: onnx.Cast(if axes.len() == x.rank { mil.shape(x) } else { mil.gather(mil.shape(x), axes) }, to = i64)
examples: [given: {x: "f32[n,3,4]", start: 0, end: -1}]
---
rewrite: reshape
summary: Reshape is `reshape`. A constant shape is written out, since MIL pairs a 0 with an axis from the end.
types: {T: stored}
inputs: {x: "T[*]", shape: "i64[count]"}
attrs: {allowzero: bool}
match:
  y: onnx.Reshape(x, shape, allowzero = allowzero)
replace:
  - when: is_static(onnx_shape(x.shape, shape.values, allowzero))
    steps:
      dims: onnx_shape(x.shape, shape.values, allowzero)
      y: >
        if is_static(x.shape) && dims == x.shape { x }
        else if dims.contains(0) { mil.fill(dims, tensor(T, 0)) }
        else { mil.reshape(x, dims) }
  - when: shape.values.all(|d| is_static(d != 0) && d != 0)
    steps:
      y: mil.reshape(x, onnx.Cast(shape, to = i32))
  # Between equal ranks, both pair a 0 with the same axis.
  - when: "!allowzero && count >= x.rank"
    steps:
      y: mil.reshape(if count > x.rank { mil.expand_dims(x, x.rank..count) } else { x }, onnx.Cast(shape, to = i32))
  - when: "!allowzero"
    steps:
      longer: mil.concat([onnx.Cast(shape, to = i32), tensor(i32, [1; x.rank - count])], 0)
      y: mil.squeeze(mil.reshape(x, longer), count..x.rank)
examples:
  - given: {x: "f32[2,3,4]", shape: [0, -1], allowzero: false}
  - given: {x: "f32[n,3,4]", shape: [0, 12], allowzero: false}
---
rewrite: flatten
summary: Flatten is a Reshape.
types: {T: stored}
inputs: {x: "T[..dims]"}
attrs: {axis: int}
match:
  y: onnx.Flatten(x, axis = axis)
replace:
  y: >
    if is_static(dims) { onnx.Reshape(x, [dims[..axis].product(), dims[axis..].product()], allowzero = true) }
    else { mil.flatten2d(x, axis) }
examples:
  - given: {x: "f32[2,3,4]", axis: 2}
  - given: {x: "f32[n,3,4]", axis: 1}
---
rewrite: squeeze
summary: Squeeze is `squeeze`.
types: {T: stored}
inputs: {x: "T[..dims]", axes: {type: "i64[*]", const: true, optional: true}}
match:
  y: onnx.Squeeze(x, axes)
replace:
  listed: axes.map_or((0..x.rank).filter(|a| dims[a] == 1), |axes| axes.values)
  y: if listed.is_empty() { x } else if is_static(dims.pick(listed)) { mil.squeeze(x, listed) } else { None }
examples:
  - given: {x: "f32[n,1,4]", axes: [1]}
  - given: {x: "f32[1,3,1]"}
---
rewrite: unsqueeze
summary: Unsqueeze is `expand_dims`.
types: {T: stored}
inputs: {x: "T[*]", axes: {type: "i64[*]", const: true}}
match:
  y: onnx.Unsqueeze(x, axes)
replace:
  y: mil.expand_dims(x, axes.values)
examples: [given: {x: "f32[n,4]", axes: [0, -1]}]
---
rewrite: transpose
summary: Transpose is `transpose`.
types: {T: stored}
inputs: {x: "T[*]"}
attrs: {perm: {type: ints, optional: true}}
match:
  y: onnx.Transpose(x, perm = perm)
replace:
  y: if x.rank < 2 { x } else { mil.transpose(x, perm.unwrap_or((0..x.rank).rev())) }
examples: [given: {x: "f32[n,3,4]", perm: [2, 0, 1]}]
---
rewrite: transpose_of_many_axes
summary: Core ML takes five axes at most, so between two reshapes, axes that move together are merged.
types: {T: stored}
inputs:
  x: T[*]
  first: {type: "i32[?]", const: true}
  perm: {type: "i32[rank]", const: true}
  last: {type: "i32[?]", const: true}
let:
  order: wrap_axes(perm.values, rank)
  leaders: (0..rank).filter(|i| i == 0 || order[i] != order[i - 1] + 1).map(|i| order[i])
  starts: "[..leaders.sorted(), rank]"
constraints: [rank > 5, leaders.len() <= 5, "last.values.all(|size| size != 0)"]
match:
  y: mil.reshape(mil.transpose(mil.reshape(x, first), perm), last)
replace:
  split: mil.reshape(x, first)
  merged: mil.reshape(x, (0..leaders.len()).map(|a| split.shape[starts[a]..starts[a + 1]].product()))
  moved: mil.transpose(merged, leaders.map(|a| starts.index_of(a)))
  y: if is_static(split.size) && split.size > 0 { mil.reshape(moved, last) } else { None }
examples: [given: {x: "f32[1,4,6,2]", first: [1, 2, 2, 2, 3, 2], perm: [0, 1, 3, 2, 4, 5], last: [-1, 6, 2]}]
---
rewrite: concat
summary: Concat is `concat` of the inputs that add something.
types: {T: element}
inputs: {xs: {type: "T[*]", variadic: true}}
attrs: {axis: int}
match:
  y: onnx.Concat(xs, axis = axis)
replace:
  kept: (0..xs.len()).filter(|k| !is_static(xs[k].shape[axis]) || xs[k].shape[axis] > 0)
  y: if kept.len() < 2 { xs[kept.sum()] } else { mil.concat(xs.pick(kept), axis) }
examples: [given: {xs: ["f32[n,3]", "f32[n,0]", "f32[n,2]"], axis: 1}]
---
{rewrite: split_1, template: split, with: {count: 1, parts: "a"}}
---
{rewrite: split_2, template: split, with: {count: 2, parts: "a, b"}}
---
{rewrite: split_3, template: split, with: {count: 3, parts: "a, b, c"}}
---
{rewrite: split_4, template: split, with: {count: 4, parts: "a, b, c, d"}}
---
{rewrite: split_5, template: split, with: {count: 5, parts: "a, b, c, d, e"}}
---
{rewrite: split_6, template: split, with: {count: 6, parts: "a, b, c, d, e, f"}}
---
{rewrite: split_7, template: split, with: {count: 7, parts: "a, b, c, d, e, f, g"}}
---
{rewrite: split_8, template: split, with: {count: 8, parts: "a, b, c, d, e, f, g, h"}}
---
rewrite: expand
summary: Expand is `tile` along the axes of size 1. To a shape that is computed, it broadcasts against zeros.
types: {T: element}
inputs: {x: "T[*]", shape: "i64[count]"}
match:
  y: onnx.Expand(x, shape)
replace:
  rank: max(count, x.rank)
  raised: if rank > x.rank { mil.expand_dims(x, 0..rank - x.rank) } else { x }
  zeros: onnx.Cast(onnx.ConstantOfShape(shape), to = T)
  copies: raised.shape.zip([..[1; rank - count], ..shape.values]).map(|(old, new)| if old == 1 { new } else { 1 })
  y: >
    if !is_static(copies) { if T == bool { mil.logical_or(x, zeros) } else { mil.sub(x, zeros) } }
    else if copies.all(|n| n == 1) { raised }
    else if copies.contains(0) { mil.fill(broadcast(x.shape, shape.values), tensor(T, 0)) }
    else { mil.tile(raised, copies) }
examples:
  - given: {x: "f32[3,1]", shape: [2, 1, 4]}
  - given: {x: "f32[3,1]", shape: {type: "i64[1]", data: [n + 1]}}
---
rewrite: tile
summary: Tile is `tile`.
types: {T: element}
inputs: {x: "T[*]", repeats: {type: "i64[?]", const: true}}
match:
  y: onnx.Tile(x, repeats)
replace:
  y: mil.tile(x, repeats.values)
examples: [given: {x: "f32[n,3]", repeats: [2, 3]}]
---
rewrite: depth_to_space
summary: DepthToSpace is `depth_to_space` or `pixel_shuffle`, by the order of the channels.
types: {T: real}
inputs: {x: "T[*]"}
attrs: {size: int, mode: {type: enum, values: [DCR, CRD]}}
match:
  y: onnx.DepthToSpace(x, blocksize = size, mode = mode)
replace:
  y: if mode == "DCR" { mil.depth_to_space(x, size) } else { mil.pixel_shuffle(x, size) }
examples:
  - given: {x: "f32[n,8,2,3]", size: 2, mode: CRD}
  - given: {x: "f32[n,8,2,3]", size: 2, mode: DCR}
---
rewrite: space_to_depth
summary: SpaceToDepth is `space_to_depth` or `pixel_unshuffle`, by the order of the channels.
types: {T: real}
inputs: {x: "T[*]"}
attrs: {size: int, mode: {type: enum, values: [DCR, CRD]}}
match:
  y: onnx.SpaceToDepth(x, blocksize = size, mode = mode)
replace:
  y: if mode == "DCR" { mil.space_to_depth(x, size) } else { mil.pixel_unshuffle(x, tensor(u32, size)) }
examples:
  - given: {x: "f32[n,2,4,6]", size: 2, mode: DCR}
  - given: {x: "f32[n,2,4,6]", size: 2, mode: CRD}
---
rewrite: pad
summary: Pad is `pad`, after a Slice for the margins that are negative.
doc: >
  What `pad` cannot do is done an axis at a time: a constant is joined on, and the other modes gather
  their elements.
types: {T: element, I: [i32, i64]}
inputs:
  x: T[..dims]
  pads: {type: "i64[count]", const: true}
  value: {type: "T[*]", optional: true}
  axes: {type: "I[?]", const: true, optional: true}
attrs: {mode: {type: enum, values: [constant, reflect, edge, wrap]}}
let:
  listed: axes.map_or(0..x.rank, |axes| wrap_axes(axes.values, x.rank))
  before: "[0; x.rank].with_all(listed, pads.values[..count / 2])"
  after: "[0; x.rank].with_all(listed, pads.values[count / 2..])"
  grown: (0..x.rank).filter(|a| before[a] > 0 || after[a] > 0)
  margins: in_pairs([..before, ..after]).map(|margin| max(margin, 0))
constraints:
  - (0..x.rank).all(|a| dims[a] + min(before[a], 0) + min(after[a], 0) >= 0)
  - margins.all(|margin| margin == in_i32(margin))
match:
  y: onnx.Pad(x, pads, value, axes, mode = mode)
replace:
  cut: >
    if pads.values.all(|margin| margin >= 0) { x } else {
      onnx.Slice(x, before.map(|margin| max(-margin, 0)),
        after.map(|margin| if margin < 0 { margin } else { i64::MAX }))
    }
  filler: if let Some(given) = value { onnx.Reshape(given, [0; 0]) } else { tensor(T, 0) }
  fits: grown.all(|a| a >= x.rank - 2 && is_static(cut.shape[a]) && max(before[a], after[a]) < cut.shape[a])
  y: >
    if grown.is_empty() { cut }
    else if is_float(T) && mode == "constant" && is_static(filler) { mil.pad(cut, margins, "constant", filler) }
    else if is_float(T) && fits && (mode == "reflect" || mode == "edge") {
      mil.pad(cut, margins[2 * grown[0]..], if mode == "edge" { "replicate" } else { "reflect" })
    } else if mode == "constant" {
      grown.fold(cut, |t, a| onnx.Concat(
        [onnx.Expand(filler, t.shape.with(a, margins[2 * a])), t,
          onnx.Expand(filler, t.shape.with(a, margins[2 * a + 1]))],
        axis = a))
    } else {
      grown.fold(cut, |t, a| onnx.Gather(t, tensor(i32, {
        let size = margins[2 * a] + t.shape[a] + margins[2 * a + 1];
        (0..size).map(|i| pad_source(mode, i, margins[2 * a], t.shape[a], size))
      }), axis = a))
    }
examples:
  - given: {x: "f32[n,4]", pads: [1, -1, 0, 2], value: 1.5, mode: constant}
  - given: {x: "f32[2,3,4]", pads: [1, 2], axes: [-1], mode: reflect}
  - given: {x: "i32[2,3]", pads: [1, 0, 0, 2], mode: constant}
  - given: {x: "f32[2,3]", pads: [1, 4, 0, 2], mode: wrap}
---
rewrite: pad_2
summary: Before opset 11, Pad has its constant as an attribute.
types: {T: real}
inputs: {x: "T[*]"}
attrs: {pads: ints, value: float}
match:
  y: onnx.Pad::<2>(x, pads = pads, value = value)
replace:
  y: onnx.Pad(x, pads, tensor(T, value))
examples: [given: {x: "f32[n,4]", pads: [1, 0, 0, 2], value: 1.5}]
---
# Indexing

rewrite: slice
summary: Slice is `slice_by_index`, with the other axes masked.
types: {T: stored, I: [i32, i64]}
inputs:
  x: T[..dims]
  starts: I[count]
  ends: I[count]
  axes: {type: "I[count]", const: true, optional: true}
  steps: {type: "I[count]", const: true, optional: true}
let:
  listed: wrap_axes(axes.map_or(0..count, |axes| axes.values), x.rank)
  strides: steps.map_or([1; count], |steps| steps.values.map(|step| in_i32(step)))
  is_whole: (0..x.rank).map(|a| !listed.contains(a))
  place: "[0; x.rank].with_all(listed, 0..count)"
constraints:
  - I == i32 || is_static(starts) && is_static(ends)
  - dims.all(|size| !is_static(size) || size == in_i32(size))
match:
  y: onnx.Slice(x, starts, ends, axes, steps)
replace:
  # Going backward from before the first element, ONNX takes that element and MIL none.
  firsts: >
    (0..count).map(|i| in_i32(if strides[i] < 0 { max(starts.values[i], -dims[listed[i]]) } else { starts.values[i] }))
  begin: >
    if is_static(firsts) { tensor(i32, [0; x.rank].with_all(listed, firsts)) }
    else if strides.all(|step| step > 0) { mil.gather(onnx.Cast(starts, to = i32), place) }
    else { mil.maximum(mil.gather(onnx.Cast(starts, to = i32), place), onnx.Neg(mil.shape(x))) }
  end: >
    if is_static(ends) { tensor(i32, [0; x.rank].with_all(listed, ends.values.map(|end| in_i32(end)))) }
    else { mil.gather(onnx.Cast(ends, to = i32), place) }
  # coremltools misjudges an end before the first element, so an end past the axis is masked too.
  is_past: >
    (0..count).map(|i| {
      let (end, size) = (ends.values[i], if is_static(dims[listed[i]]) { dims[listed[i]] } else { 2147483646 });
      is_static(end) && if strides[i] < 0 { end < -size } else { end > size }
    })
  y: >
    mil.slice_by_index(x, begin, end, [1; x.rank].with_all(listed, strides), is_whole,
      is_whole.with_all(listed, is_past))
examples:
  - given: {x: "f32[n,6]", starts: [1], ends: [9223372036854775807], axes: [1], steps: [2]}
  - given: {x: "f32[4,6]", starts: [-1, 1], ends: [-9, 4], steps: [-1, 1]}
  - given: {x: "f32[4,6]", starts: "i32[1]", ends: "i32[1]"}
---
rewrite: gather
summary: Gather is `gather`, which takes no negative index.
types: {T: stored}
inputs: {x: "T[..dims]", indices: "i32[*]"}
attrs: {axis: int}
match:
  y: onnx.Gather(x, indices, axis = axis)
replace:
  size: if is_static(dims[axis]) { tensor(i32, dims[axis]) } else { mil.gather(mil.shape(x), wrap_axis(axis, x.rank)) }
  places: mil.select(mil.less(indices, 0), mil.add(indices, size), indices)
  y: >
    if T == bool { mil.cast(mil.gather(mil.cast(x, "int32"), places, axis), "bool") }
    else { mil.gather(x, places, axis) }
examples:
  - given: {x: "f32[n,4]", indices: {type: "i32[2]", data: [-1, 2]}, axis: 1}
  - given: {x: "bool[n,4]", indices: {type: "i32[]", data: [-1]}, axis: 0}
---
rewrite: gather_elements
summary: GatherElements is `gather_along_axis`, on as much of the other axes as the indices cover.
types: {T: stored}
inputs: {x: "T[..dims]", indices: "i32[..used]"}
attrs: {axis: int}
match:
  y: onnx.GatherElements(x, indices, axis = axis)
replace:
  is_covered: used.without([axis]) == dims.without([axis])
  part: >
    if is_static(is_covered) && is_covered { x } else {
      mil.slice_by_index(x, [0; x.rank], mil.shape(indices), end_mask = [false; x.rank].with(axis, true))
    }
  size: if is_static(dims[axis]) { tensor(i32, dims[axis]) } else { mil.gather(mil.shape(x), wrap_axis(axis, x.rank)) }
  places: mil.select(mil.less(indices, 0), mil.add(indices, size), indices)
  y: >
    if T == bool { mil.cast(mil.gather_along_axis(mil.cast(part, "int32"), places, axis), "bool") }
    else { mil.gather_along_axis(part, places, axis) }
examples: [given: {x: "f32[3,4]", indices: {type: "i32[2,1]", data: [-1, 2]}, axis: 1}]
---
rewrite: gather_nd
summary: GatherND is `gather_nd`.
types: {T: stored, I: [i32, i64]}
inputs: {x: "T[..dims]", indices: "I[.., k]"}
attrs: {shared: int}
match:
  y: onnx.GatherND(x, indices, batch_dims = shared)
replace:
  given: onnx.Cast(indices, to = i32)
  sizes: >
    if is_static(dims) { tensor(i32, dims[shared..shared + k]) } else { mil.gather(mil.shape(x), shared..shared + k) }
  places: mil.select(mil.less(given, 0), mil.add(given, sizes), given)
  y: >
    if T == bool { mil.cast(mil.gather_nd(mil.cast(x, "int32"), places, shared), "bool") }
    else { mil.gather_nd(x, places, shared) }
examples: [given: {x: "f32[2,3,4]", indices: [[-1], [1]], shared: 1}]
---
rewrite: scatter_elements
summary: ScatterElements is `scatter_along_axis`.
types: {T: number}
inputs: {x: "T[..dims]", indices: "i32[..used]", updates: "T[..used]"}
attrs: {axis: int, reduction: {type: enum, values: [none, add, mul, max, min]}}
constraints: ["used.without([axis]) == dims.without([axis])"]
match:
  y: onnx.ScatterElements(x, indices, updates, axis = axis, reduction = reduction)
replace:
  places: mil.select(mil.less(indices, 0), mil.add(indices, dims[axis]), indices)
  y: mil.scatter_along_axis(x, places, updates, axis, if reduction == "none" { "update" } else { reduction })
examples:
  - given: {x: "f32[2,4]", indices: {type: "i32[2,1]", data: [-1, 2]}, updates: "f32[2,1]", axis: 1, reduction: add}
---
rewrite: scatter_nd
summary: ScatterND is `scatter_nd`.
types: {T: element, I: [i32, i64]}
inputs: {x: "T[..dims]", indices: "I[.., k]", updates: "T[*]"}
attrs: {reduction: {type: enum, values: [none, add, mul, max, min]}}
match:
  y: onnx.ScatterND(x, indices, updates, reduction = reduction)
replace:
  given: onnx.Cast(indices, to = i32)
  sizes: if is_static(dims) { tensor(i32, dims[..k]) } else { mil.gather(mil.shape(x), 0..k) }
  places: mil.select(mil.less(given, 0), mil.add(given, sizes), given)
  mode: if reduction == "none" { "update" } else { reduction }
  y: >
    if T == bool { mil.cast(mil.scatter_nd(mil.cast(x, "int32"), places, mil.cast(updates, "int32"), mode), "bool") }
    else { mil.scatter_nd(x, places, updates, mode) }
examples: [given: {x: "f32[3,4]", indices: [[-1], [1]], updates: "f32[2,4]", reduction: none}]
---
rewrite: reverse_sequence
summary: ReverseSequence is `reverse_sequence`.
types: {T: stored}
inputs: {x: "T[*]", lengths: "i64[?]"}
attrs: {batch_axis: int, time_axis: int}
match:
  y: onnx.ReverseSequence(x, lengths, batch_axis = batch_axis, time_axis = time_axis)
replace:
  y: mil.reverse_sequence(x, onnx.Cast(lengths, to = i32), time_axis, batch_axis)
examples: [given: {x: "f32[2,4]", lengths: [3, 1], batch_axis: 0, time_axis: 1}]
---
rewrite: non_zero
summary: NonZero is `non_zero`, transposed.
types: {T: element}
inputs: {x: "T[?, ..]"}
match: {y: onnx.NonZero(x)}
replace:
  y: onnx.Cast(mil.transpose(mil.non_zero(x), [1, 0]), to = i64)
examples: [given: {x: "bool[n,4]"}]
---
rewrite: trilu
summary: Trilu is `band_part` if it keeps the main diagonal, and otherwise a `select` by that of the other triangle.
types: {T: element}
inputs: {x: "T[.., ?, ?]", k: {type: "i64[*]", const: true, optional: true}}
attrs: {upper: bool}
let: {diagonal: "k.map_or(0, |k| in_i32(k.value))"}
match:
  y: onnx.Trilu(x, k, upper = upper)
replace:
  dropped: >
    if upper { mil.band_part(mil.fill_like(x, true), -1, diagonal - 1) }
    else { mil.band_part(mil.fill_like(x, true), -diagonal - 1, -1) }
  y: >
    if upper && diagonal <= 0 { mil.band_part(x, -diagonal, -1) }
    else if !upper && diagonal >= 0 { mil.band_part(x, -1, diagonal) }
    else { mil.select(dropped, tensor(T, 0), x) }
examples:
  - given: {x: "f32[n,3,4]", k: 1, upper: true}
  - given: {x: "f32[3,4]", upper: false}
---
# New tensors

rewrite: constant_of_shape
summary: ConstantOfShape is `fill`, where its shape is computed in `i32`.
inputs: {shape: "i32[?]"}
attrs: {value: {type: tensor, optional: true}}
match:
  y: onnx.ConstantOfShape(onnx.Cast(shape, to = i64), value = value)
replace:
  y: mil.fill(shape, onnx.ConstantOfShape([0; 0], value = value))
examples: [given: {shape: {type: "i32[2]", data: [2, 3]}, value: {type: "i32[1]", data: [7]}}]
---
rewrite: range
summary: Range is `range_1d`.
types: {T: number}
inputs: {start: "T[]", limit: "T[]", delta: "T[]"}
match:
  y: onnx.Range(start, limit, delta)
replace:
  y: mil.range_1d(limit, start, delta)
examples:
  - given: {start: {type: "i32[]", data: [1]}, limit: {type: "i32[]", data: [8]}, delta: {type: "i32[]", data: [2]}}
---
rewrite: one_hot
summary: OneHot is `one_hot`.
types: {T: element, D: [i32, i64, f32]}
inputs: {indices: "i32[*]", depth: {type: "D[*]", const: true}, values: {type: "T[2]", const: true}}
attrs: {axis: int}
let: {classes: depth.value as int}
match:
  y: onnx.OneHot(indices, depth, values, axis = axis)
replace:
  places: mil.select(mil.less(indices, 0), mil.add(indices, classes), indices)
  y: mil.one_hot(places, classes, axis, onnx.Gather(values, 1), onnx.Gather(values, 0))
examples: [given: {indices: "i32[n]", depth: {type: "i32[]", data: [4]}, values: [0.5, 2.0], axis: -1}]
---
rewrite: random_normal_like
summary: RandomNormalLike is `random_normal`.
deterministic: false
inputs: {x: "f32[*]"}
attrs: {mean: float, scale: float, dtype: {type: dtype, optional: true}}
constraints: [dtype.unwrap_or(f32) == f32]
match:
  y: onnx.RandomNormalLike(x, mean = mean, scale = scale, dtype = dtype)
replace:
  y: mil.random_normal(mil.shape(x), mean, scale)
examples: [given: {x: "f32[n,3]", mean: 1.0, scale: 0.5}]
---
rewrite: random_uniform_like
summary: RandomUniformLike is `random_uniform`.
deterministic: false
inputs: {x: "f32[*]"}
attrs: {low: float, high: float, dtype: {type: dtype, optional: true}}
constraints: [dtype.unwrap_or(f32) == f32]
match:
  y: onnx.RandomUniformLike(x, low = low, high = high, dtype = dtype)
replace:
  y: mil.random_uniform(mil.shape(x), low, high)
examples: [given: {x: "f32[n,3]", low: 1.0, high: 2.0}]
---
# Products

rewrite: matmul
summary: MatMul is `matmul`. A vector is first made a matrix, since coremltools misjudges the shape otherwise.
types: {T: number}
inputs: {a: "T[*]", b: "T[*]"}
match:
  y: onnx.MatMul(a, b)
replace:
  left: if a.rank == 1 { mil.expand_dims(a, [0]) } else { a }
  right: if b.rank == 1 { mil.expand_dims(b, [1]) } else { b }
  product: mil.matmul(left, right)
  added: "[-2; (a.rank == 1) as int]"
  y: >
    if a.rank > 1 && b.rank > 1 { product }
    else { mil.squeeze(product, if b.rank == 1 { [..added, -1] } else { added }) }
examples:
  - given: {a: "f32[n,2,3]", b: "f32[3,4]"}
  - given: {a: "f32[3]", b: "f32[3]"}
---
rewrite: gemm
summary: Gemm is `linear` if its weights and its bias are constants, and otherwise `matmul` and `add`.
types: {T: real}
inputs: {a: "T[.., ?]", b: "T[?, ?]", c: {type: "T[*]", optional: true}}
attrs: {alpha: float, beta: float, flip_a: bool, flip_b: bool}
constraints: ["!flip_a || a.rank == 2"]
match:
  y: onnx.Gemm(a, b, c, alpha = alpha, beta = beta, transA = flip_a, transB = flip_b)
replace:
  - when: >
      a.rank == 2 && !flip_a && alpha == 1 && beta == 1 && is_static(b)
      && c.is_none_or(|c| is_static(c) && c.shape == [b.shape[!flip_b as int]])
    steps:
      weight: if flip_b { b } else { onnx.Transpose(b) }
      y: mil.linear(a, weight, if let Some(bias) = c { bias } else { tensor(T, [0.0; weight.shape[0]]) })
  - steps:
      product: mil.matmul(a, b, flip_a, flip_b)
      scaled: if alpha == 1 { product } else { mil.mul(product, alpha) }
      y: if c.is_some() && beta != 0 { mil.add(scaled, if beta == 1 { c } else { mil.mul(c, beta) }) } else { scaled }
examples:
  - given:
      a: "f32[n,2]"
      b: [[1.0, 2.0], [3.0, 4.0]]
      c: [5.0, 6.0]
      alpha: 1.0
      beta: 1.0
      flip_a: false
      flip_b: false
  - given: {a: "f32[3,2]", b: "f32[4,3]", c: "f32[4]", alpha: 0.5, beta: 2.0, flip_a: true, flip_b: true}
---
# Windows

rewrite: conv
summary: Conv is `conv`, with its margins written out.
template: convolution
match:
  y: >
    onnx.Conv(x, w, bias, auto_pad = auto_pad, pads = pads, strides = strides, dilations = dilations,
      kernel_shape = kernel_shape, group = group)
replace:
  y: mil.conv(x, w, bias, steps, "custom", margins, gaps, group)
examples:
  - given:
      x: "f32[n,4,5,6]"
      w: "f32[2,2,3,2]"
      bias: "f32[2]"
      auto_pad: NOTSET
      pads: [1, 0, 2, 1]
      dilations: [1, 2]
      group: 2
  - given: {x: "f32[n,2,7]", w: "f32[3,2,4]", auto_pad: SAME_LOWER, strides: [2], group: 1}
---
rewrite: conv_transpose
summary: ConvTranspose is `conv_transpose`, padded before the bias where it reaches past what the filters touch.
template: convolution
attrs:
  output_padding: {type: ints, optional: true}
  output_shape: {type: ints, optional: true}
let:
  crops: >
    (0..r).flat_map(|a| {
      let extra = output_padding.map_or(0, |extra| extra[a]);
      if output_shape.is_none() && auto_pad != "SAME_UPPER" && auto_pad != "SAME_LOWER" {
        pads.map_or([0, -extra], |pads| [pads[a], pads[r + a] - extra])
      } else {
        let touched = (sizes[a] - 1) * steps[a] + spans[a];
        let excess = touched - output_shape.map_or(sizes[a] * steps[a], |shape| shape[a - r]);
        let before = leading_half(max(excess + extra, 0), auto_pad == "SAME_UPPER");
        [before, excess - before]
      }
    })
constraints:
  # MIL makes nothing of an empty input, where ONNX may make margins.
  - (0..r).all(|a| sizes[a] >= 1 || spans[a] - steps[a] <= crops[2 * a] + crops[2 * a + 1])
match:
  y: >
    onnx.ConvTranspose(x, w, bias, auto_pad = auto_pad, pads = pads, strides = strides, dilations = dilations,
      kernel_shape = kernel_shape, output_padding = output_padding, output_shape = output_shape, group = group)
replace:
  is_inside: crops.all(|crop| crop >= 0)
  spread: >
    mil.conv_transpose(x, w, if is_inside { bias } else { None }, pad = crops.map(|crop| max(crop, 0)),
      pad_type = "custom", strides = steps, dilations = gaps, groups = group)
  padded: mil.pad(spread, crops.map(|crop| max(-crop, 0)))
  y: >
    if is_inside { spread }
    else if let Some(b) = bias { mil.add(padded, mil.reshape(b, on_axis(-1, 1, x.rank))) }
    else { padded }
examples:
  - given: {x: "f32[n,4,3]", w: "f32[4,1,4]", bias: "f32[2]", auto_pad: NOTSET, pads: [1, 1], strides: [2], group: 2}
  - given:
      x: "f32[n,2,3,2]"
      w: "f32[2,3,2,2]"
      bias: "f32[3]"
      auto_pad: NOTSET
      strides: [2, 2]
      output_padding: [1, 0]
      group: 1
  - given: {x: "f32[n,2,3]", w: "f32[2,1,3]", auto_pad: SAME_UPPER, strides: [2], group: 1}
---
rewrite: max_pool
summary: MaxPool without dilation is `max_pool`, with its margins written out.
template: pooling
types: {T: [real, i8, u8]}
match:
  y: >
    onnx.MaxPool(x, kernel_shape = kernel, auto_pad = auto_pad, pads = pads, strides = strides, dilations = dilations,
      ceil_mode = ceil_mode)
replace:
  pooled: mil.max_pool(if is_float(T) { x } else { mil.cast(x, "fp32") }, kernel, steps, "custom", margins)
  y: onnx.Cast(pooled, to = T)
examples:
  - given: {x: "f32[n,2,6,7]", kernel: [3, 2], auto_pad: NOTSET, pads: [1, 0, 1, 0], strides: [2, 2], ceil_mode: true}
---
rewrite: average_pool
summary: AveragePool without dilation is `avg_pool`, with its margins written out.
template: pooling
attrs: {counts_margins: bool}
match:
  y: >
    onnx.AveragePool(x, kernel_shape = kernel, auto_pad = auto_pad, pads = pads, strides = strides,
      dilations = dilations, ceil_mode = ceil_mode, count_include_pad = counts_margins)
replace:
  y: mil.avg_pool(!counts_margins, x, kernel, steps, "custom", margins)
examples:
  - given:
      x: "f32[n,2,6,7]"
      kernel: [3, 2]
      auto_pad: NOTSET
      pads: [1, 0, 1, 0]
      strides: [2, 2]
      ceil_mode: true
      counts_margins: false
---
rewrite: global_average_pool
summary: GlobalAveragePool is `reduce_mean`.
types: {T: real}
inputs: {x: "T[?, ?, ?, ..]"}
match: {y: onnx.GlobalAveragePool(x)}
replace:
  y: mil.reduce_mean(x, 2..x.rank, true)
examples: [given: {x: "f32[n,2,3,4]"}]
---
rewrite: global_max_pool
summary: GlobalMaxPool is a MaxPool with one window.
types: {T: real}
inputs: {x: "T[?, ?, ..sizes]"}
match: {y: onnx.GlobalMaxPool(x)}
replace:
  y: onnx.MaxPool(x, kernel_shape = sizes)
examples: [given: {x: "f32[n,2,3,4]"}]
---
# Images

rewrite: resize
summary: Resize is an op for images if one fits. Otherwise each axis in turn gathers elements and weighs them.
types: {T: real, R: real}
inputs:
  x: T[..dims]
  roi: {type: "R[?]", optional: true}
  scales: {type: "f32[?]", const: true, optional: true}
  sizes: {type: "i64[?]", const: true, optional: true}
attrs:
  mode: {type: enum, values: [nearest, linear, cubic]}
  mapping: {type: enum, values: [half_pixel, pytorch_half_pixel, half_pixel_symmetric, align_corners, asymmetric]}
  rounding: {type: enum, values: [round_prefer_floor, round_prefer_ceil, floor, ceil]}
  slope: float
  exclude_outside: bool
  antialias: bool
  axes: {type: ints, optional: true}
let:
  listed: axes.map_or(0..x.rank, |axes| wrap_axes(axes, x.rank))
  wanted: sizes.map_or([], |sizes| sizes.values)
  factors: >
    [1.0; x.rank].with_all(listed, if wanted.is_empty() { scales.map_or([], |scales| scales.values) } else {
      wanted.zip(dims.pick(listed)).map(|(new, old)| new as float / old)
    })
  new: >
    if wanted.is_empty() { dims.zip(factors).map(|(old, factor)| scaled_size(old, factor)) }
    else { dims.with_all(listed, wanted) }
  changed: (0..x.rank).filter(|a| factors[a] != 1)
  is_image: x.rank >= 3 && changed.all(|a| a >= x.rank - 2 && new[a] > 1 && factors[a] == new[a] as float / dims[a])
  points: >
    (0..x.rank).map(|a| {
      let count = if changed.contains(a) { new[a] } else { 0 };
      (0..count).map(|i| source_point(mapping, i, factors[a], dims[a], new[a]))
    })
constraints: ["abs(slope) <= 1"]
match:
  y: >
    onnx.Resize(x, roi, scales, sizes, mode = mode, coordinate_transformation_mode = mapping, nearest_mode = rounding,
      cubic_coeff_a = slope, exclude_outside = exclude_outside, antialias = antialias, axes = axes)
replace:
  - when: mode == "nearest"
    steps:
      picks: points.enumerate().map(|(a, line)| line.map(|at| clamp(nearest_index(at, rounding), 0, dims[a] - 1)))
      repeats: >
        is_image && changed.all(|a| new[a] % dims[a] == 0 && picks[a] == (0..new[a]).map(|i| i * dims[a] / new[a]))
      y: >
        if repeats { mil.upsample_nearest_neighbor(x, new[-2] / dims[-2], new[-1] / dims[-1]) }
        else { changed.fold(x, |t, a| mil.gather(t, picks[a], a)) }
  - when: mode == "linear" && is_image && !antialias
    steps:
      grid: >
        match mapping { "asymmetric" => "DEFAULT", "align_corners" => "STRICT_ALIGN_CORNERS", _ => "UNALIGN_CORNERS" }
      y: mil.resize_bilinear(x, new[-2], new[-1], grid)
  - steps:
      narrowing: factors.map(|factor| if antialias { min(factor, 1.0) } else { 1.0 })
      reach: narrowing.map(|by| ceil(if mode == "cubic" { 2 } else { 1 } / by))
      taps: points.zip(reach).map(|(line, reach)| line.map(|at| floor(at) - reach + 1..=floor(at) + reach))
      weights: >
        (0..x.rank).map(|a| points[a].zip(taps[a]).flat_map(|(at, near)| {
          let raw = near.map(|i| {
            if exclude_outside && (i < 0 || i >= dims[a]) { 0.0 }
            else { tap_weight(abs(i - at) * narrowing[a], mode == "cubic", slope) }
          });
          let total = raw.fold(0.0, |sum, weight| sum + weight);
          raw.map(|weight| if total == 0 { weight } else { weight / total })
        }))
      # An element that does not count is not read either, since it may be infinite.
      picks: >
        (0..x.rank).map(|a| taps[a].flat_map(|near| near).enumerate().map(|(n, i)| {
          clamp(if weights[a][n] == 0 { round(points[a][n / (2 * reach[a])]) } else { i }, 0, dims[a] - 1)
        }))
      y: >
        changed.fold(x, |t, a| {
          let near = mil.gather(t, onnx.Reshape(tensor(i32, picks[a]), [new[a], -1]), a);
          mil.reduce_sum(mil.mul(near, onnx.Reshape(tensor(T, weights[a]), [new[a], ..on_axis(-1, a, x.rank)])),
            [a + 1])
        })
examples:
  - given:
      <<: &doubling {x: "f32[1,2,3,4]", scales: [1.0, 1.0, 2.0, 2.0], rounding: floor, slope: -0.75,
        exclude_outside: false, antialias: false}
      mode: nearest
      mapping: asymmetric
  - given: {<<: *doubling, mode: linear, mapping: half_pixel}
  - given: {<<: *doubling, mode: cubic, mapping: align_corners}
  - given:
      x: "f32[n,7]"
      sizes: [3]
      axes: [1]
      mode: linear
      mapping: half_pixel
      rounding: floor
      slope: -0.5
      exclude_outside: true
      antialias: true
  - given:
      x: "f32[n,7]"
      sizes: [4]
      axes: [1]
      mode: nearest
      mapping: half_pixel
      rounding: ceil
      slope: -0.5
      exclude_outside: false
      antialias: false
---
rewrite: resize_10
summary: In opset 10, Resize has one mapping, and rounds down when it enlarges.
types: {T: real}
inputs: {x: "T[*]", scales: {type: "f32[?]", const: true}}
attrs: {mode: {type: enum, values: [nearest, linear]}}
let: {grows: "scales.values.all(|scale| scale >= 1)"}
constraints: [mode == "linear" || grows || scales.values.all(|scale| scale <= 1)]
match:
  y: onnx.Resize::<10>(x, scales = scales, mode = mode)
replace:
  y: >
    onnx.Resize(x, scales = scales, mode = mode, coordinate_transformation_mode = "asymmetric",
      nearest_mode = if grows { "floor" } else { "ceil" })
examples: [given: {x: "f32[1,2,3,4]", scales: [1.0, 1.0, 2.0, 1.5], mode: nearest}]
---
rewrite: upsample
summary: Upsample is the Resize of opset 10.
types: {T: real}
inputs: {x: "T[*]", scales: {type: "f32[?]", const: true}}
attrs: {mode: {type: enum, values: [nearest, linear]}}
match:
  y: onnx.Upsample::<9>(x, scales, mode = mode)
replace:
  y: onnx.Resize::<10>(x, scales = scales, mode = mode)
examples: [given: {x: "f32[1,2,3,4]", scales: [1.0, 1.0, 2.0, 2.0], mode: linear}]
---
rewrite: grid_sample
summary: A linear GridSample of images is `resample`.
types: {T: real}
inputs: {x: "T[?, ?, ?, ?]", grid: "T[?, ?, ?, 2]"}
attrs: {padding: {type: enum, values: [zeros, border, reflection]}, align_corners: bool}
match:
  y: onnx.GridSample(x, grid, padding_mode = padding, align_corners = align_corners)
replace:
  outside: >
    match padding {
      "zeros" => "constant",
      "border" => "border",
      "reflection" => if align_corners { "reflection" } else { "symmetric" },
    }
  # Keep the points finite. From 2^25 on, each `f32` is a whole number of round trips.
  reach: if padding != "reflection" { 3 } else if T == f16 { 65504 } else { 33554432 }
  near: mil.clip(grid, -reach, reach)
  y: mil.resample(x, near, "bilinear", outside, 0.0, "normalized_minus_one_to_one", align_corners)
examples: [given: {x: "f32[1,2,3,4]", grid: "f32[1,2,2,2]", padding: zeros, align_corners: false}]
---
rewrite: grid_sample_16
summary: Before opset 20, GridSample's mode `linear` is called `bilinear`.
types: {T: real}
inputs: {x: "T[*]", grid: "T[*]"}
attrs: {padding: {type: enum, values: [zeros, border, reflection]}, align_corners: bool}
match:
  y: onnx.GridSample::<16>(x, grid, padding_mode = padding, align_corners = align_corners)
replace:
  y: onnx.GridSample(x, grid, padding_mode = padding, align_corners = align_corners)
examples: [given: {x: "f32[1,2,3,4]", grid: "f32[1,2,2,2]", padding: border, align_corners: true}]
---
# Normalization

{rewrite: batch_norm, template: batch_norm, with: {opset: 15}}
---
{rewrite: batch_norm_9, template: batch_norm, with: {opset: 9}}
---
rewrite: instance_norm
summary: InstanceNormalization is `instance_norm` where that fits, and otherwise a LayerNormalization.
types: {T: real}
inputs: {x: "T[?, ?, ?, ..]", scale: "T[?]", bias: "T[?]"}
attrs: {epsilon: float}
match:
  y: onnx.InstanceNormalization(x, scale, bias, epsilon = epsilon)
replace:
  channels: on_axis(-1, 1, x.rank)
  y: >
    if x.rank <= 4 && is_static(scale) && is_static(bias) { mil.instance_norm(x, scale, bias, tensor(T, epsilon)) }
    else {
      onnx.LayerNormalization(x, mil.reshape(scale, channels), mil.reshape(bias, channels), axis = 2, epsilon = epsilon)
    }
examples: [given: {x: "f32[n,2,5]", scale: [1.0, 2.0], bias: [0.5, 0.0], epsilon: 0.001}]
---
rewrite: group_norm
summary: GroupNormalization is `layer_norm` of each group.
types: {T: real}
inputs: {x: "T[..dims]", scale: "T[?]", bias: "T[?]"}
attrs: {groups: int, epsilon: float}
constraints: [x.size > 0]
match:
  y: onnx.GroupNormalization(x, scale, bias, num_groups = groups, epsilon = epsilon)
replace:
  channels: on_axis(-1, 1, x.rank)
  normal: mil.layer_norm(onnx.Reshape(x, [dims[0], groups, dims[1..].product() / groups]), [2], epsilon = epsilon)
  y: mil.add(mil.mul(onnx.Reshape(normal, dims), mil.reshape(scale, channels)), mil.reshape(bias, channels))
examples: [given: {x: "f32[2,4,3]", scale: "f32[4]", bias: "f32[4]", groups: 2, epsilon: 0.001}]
---
rewrite: group_norm_18
summary: Before opset 21, GroupNormalization has a scale and a bias for each group.
types: {T: real}
inputs: {x: "T[?, c, ..]", scale: "T[count]", bias: "T[count]"}
attrs: {groups: int, epsilon: float}
match:
  y: onnx.GroupNormalization::<18>(x, scale, bias, num_groups = groups, epsilon = epsilon)
replace:
  own: (0..c).map(|channel| channel * count / c)
  y: onnx.GroupNormalization(x, mil.gather(scale, own), mil.gather(bias, own), num_groups = groups, epsilon = epsilon)
examples: [given: {x: "f32[2,4,3]", scale: "f32[2]", bias: "f32[2]", groups: 2, epsilon: 0.001}]
---
rewrite: layer_norm
summary: LayerNormalization is `layer_norm`, which takes the scale and the bias if they are constants of a row's shape.
types: {T: real}
inputs: {x: "T[..dims]", scale: "T[*]", bias: {type: "T[*]", optional: true}}
attrs: {axis: int, epsilon: float}
let: {along: "wrap_axis(axis, x.rank)..x.rank"}
match:
  y, mean, inverse: onnx.LayerNormalization(x, scale, bias, axis = axis, epsilon = epsilon)
replace:
  fits: is_static(dims[axis..]) && [scale, bias.unwrap_or(scale)].all(|t| is_static(t) && t.shape == dims[axis..])
  scaled: mil.mul(mil.layer_norm(x, along, epsilon = epsilon), scale)
  y: >
    if fits { mil.layer_norm(x, along, scale, bias, tensor(T, epsilon)) }
    else if let Some(b) = bias { mil.add(scaled, b) }
    else { scaled }
  wide: onnx.Cast(x, to = f32)
  mean: mil.reduce_mean(wide, along, true)
  inverse: mil.rsqrt(mil.reduce_mean(mil.square(mil.sub(wide, mean)), along, true), epsilon)
examples:
  - given: {x: "f32[n,3]", scale: [1.0, 2.0, 3.0], bias: [0.5, 0.0, 1.0], axis: -1, epsilon: 0.001}
  - given: {x: "f32[n,2,3]", scale: "f32[3]", axis: 1, epsilon: 0.001}
---
rewrite: rms_norm
summary: RMSNormalization is written out, on rows divided by their largest magnitude so that no square overflows.
types: {T: real, V: real}
inputs: {x: "T[*]", scale: "V[*]"}
attrs: {axis: int, epsilon: float}
let: {along: "wrap_axis(axis, x.rank)..x.rank"}
constraints: ["0 <= epsilon && epsilon <= 1"]
match:
  y: onnx.RMSNormalization(x, scale, axis = axis, epsilon = epsilon)
replace:
  wide: if V == f32 { onnx.Cast(x, to = f32) } else { x }
  unit: mil.clip(mil.reduce_max(mil.abs(wide), along, true), sqrt(epsilon), largest_finite(wide.dtype))
  small: mil.real_div(wide, unit)
  power: mil.add(mil.reduce_mean(mil.square(small), along, true), mil.square(mil.real_div(sqrt(epsilon), unit)))
  y: mil.mul(onnx.Cast(mil.real_div(small, mil.sqrt(power)), to = V), scale)
examples: [given: {x: "f32[n,2,3]", scale: "f32[3]", axis: -1, epsilon: 0.001}]
---
rewrite: lp_norm
summary: LpNormalization divides by a norm that is not zero.
inputs: {x: "f32[*]"}
attrs: {axis: int, p: int}
constraints: [p == 1 || p == 2]
match:
  y: onnx.LpNormalization(x, axis = axis, p = p)
replace:
  norm: if p == 1 { mil.reduce_l1_norm(x, [axis], true) } else { mil.reduce_l2_norm(x, [axis], true) }
  y: mil.real_div(x, mil.select(mil.equal(norm, 0), 1, norm))
examples: [given: {x: "f32[n,3]", axis: -1, p: 2}]
---
rewrite: lrn
summary: LRN over an odd number of channels is `local_response_norm`.
types: {T: real}
inputs: {x: "T[?, ?, ..]"}
attrs: {size: int, alpha: float, beta: float, bias: float}
constraints: [size % 2 == 1, x.rank <= 4]
match:
  y: onnx.LRN(x, size = size, alpha = alpha, beta = beta, bias = bias)
replace:
  y: mil.local_response_norm(x, size, alpha, beta, bias)
examples: [given: {x: "f32[n,5,2,2]", size: 3, alpha: 0.1, beta: 0.75, bias: 1.0}]
---
# Quantization

rewrite: quantize
summary: QuantizeLinear is `quantize` if its scale and zero point are constants, and otherwise written out.
types: {Q: [i8, u8, i16, u16]}
inputs: {x: "f32[*]", scale: ["f32[]", "f32[?]"], zero: {type: "Q[*]", optional: true}}
attrs: {axis: int}
let: {codes: "zero.map_or(u8, |zero| zero.dtype)"}
match:
  y: onnx.QuantizeLinear(x, scale, zero, axis = axis)
replace:
  - when: >
      bits(codes) == 8 && scale.rank == 0 && is_static(scale)
      && zero.is_none_or(|zero| zero.rank == 0 && is_static(zero))
    steps:
      y: mil.quantize(x, zero, scale, output_dtype = dtype_name(codes))
  - steps:
      shape: if scale.size == 1 { [0; 0] } else { on_axis(-1, axis, x.rank) }
      steps: mil.round(mil.real_div(x, onnx.Reshape(scale, shape)))
      moved: if let Some(z) = zero { mil.add(steps, mil.cast(onnx.Reshape(z, shape), "fp32")) } else { steps }
      y: mil.cast(mil.clip(moved, code_range(codes)[0], code_range(codes)[1]), dtype_name(codes))
examples:
  - given: {x: "f32[n,2]", scale: 0.25, zero: {type: "u8[]", data: [9]}, axis: 1}
  - given: {x: "f32[n,2]", scale: [0.25, 0.5], zero: {type: "i8[2]", data: [-3, 4]}, axis: 1}
---
rewrite: dequantize
summary: DequantizeLinear is `dequantize` if its scale and zero point are constants, and otherwise written out.
types: {T: real, Q: [i8, u8, i16, u16, i32]}
inputs: {x: "Q[*]", scale: ["T[]", "T[?]"], zero: {type: "Q[*]", optional: true}}
attrs: {axis: int}
match:
  y: onnx.DequantizeLinear(x, scale, zero, axis = axis)
replace:
  - when: >
      bits(Q) == 8 && scale.rank == 0 && is_static(scale) && zero.is_none_or(|zero| zero.rank == 0 && is_static(zero))
    steps:
      y: mil.dequantize(x, zero, scale)
  - steps:
      shape: if scale.size == 1 { [0; 0] } else { on_axis(-1, axis, x.rank) }
      codes: mil.cast(x, "fp32")
      steps: if let Some(z) = zero { mil.sub(codes, mil.cast(onnx.Reshape(z, shape), "fp32")) } else { codes }
      y: mil.mul(onnx.Cast(steps, to = T), onnx.Reshape(scale, shape))
examples:
  - given: {x: "u8[n,2]", scale: 0.25, zero: {type: "u8[]", data: [9]}, axis: 1}
  - given: {x: "i8[n,2]", scale: [0.25, 0.5], axis: 1}
---
rewrite: dynamic_quantize
summary: DynamicQuantizeLinear finds the range of its input, zero included, and quantizes to that.
inputs: {x: "f32[*]"}
match:
  y, scale, zero: onnx.DynamicQuantizeLinear(x)
replace:
  low: mil.minimum(mil.reduce_min(x), 0)
  high: mil.maximum(mil.reduce_max(x), 0)
  scale: mil.select(mil.equal(low, high), 1, mil.real_div(mil.sub(high, low), 255))
  zero: onnx.QuantizeLinear(mil.abs(low), scale)
  y: onnx.QuantizeLinear(x, scale, zero)
examples: [given: {x: "f32[n,3]"}]
---
rewrite: matmul_integer
summary: MatMulInteger is a MatMul in `i32`.
types: {A: [i8, u8], B: [i8, u8]}
inputs:
  a: A[*]
  b: B[*]
  a_zero: {type: "A[*]", optional: true}
  b_zero: {type: "B[*]", optional: true}
match:
  y: onnx.MatMulInteger(a, b, a_zero, b_zero)
replace:
  left: mil.cast(a, "int32")
  right: mil.cast(b, "int32")
  y: >
    onnx.MatMul(
      if let Some(z) = a_zero { mil.sub(left, mil.cast(onnx.Reshape(z, per_row(z.shape)), "int32")) } else { left },
      if let Some(z) = b_zero { mil.sub(right, mil.cast(z, "int32")) } else { right })
examples: [given: {a: "u8[n,3]", b: "i8[3,2]", a_zero: "u8[]", b_zero: "i8[2]"}]
---
rewrite: conv_integer
summary: ConvInteger is `conv` in `f32`, which is exact for sums below 2^24.
template: convolution
types: {T: [i8, u8], W: [i8, u8]}
inputs:
  w: W[?, ?, ..kernel]
  bias: null
  x_zero: {type: "T[*]", optional: true}
  w_zero: {type: "W[*]", optional: true}
match:
  y: >
    onnx.ConvInteger(x, w, x_zero, w_zero, auto_pad = auto_pad, pads = pads, strides = strides, dilations = dilations,
      kernel_shape = kernel_shape, group = group)
replace:
  image: if let Some(z) = x_zero { mil.sub(mil.cast(x, "fp32"), mil.cast(z, "fp32")) } else { mil.cast(x, "fp32") }
  filters: onnx.DequantizeLinear(w, tensor(f32, [1.0; w_zero.map_or(1, |z| z.size)]), w_zero, axis = 0)
  y: mil.cast(mil.conv(image, filters, None, steps, "custom", margins, gaps, group), "int32")
examples:
  - given: {x: "u8[1,2,4]", w: "i8[3,2,2]", x_zero: "u8[]", w_zero: "i8[3]", auto_pad: NOTSET, pads: [1, 0], group: 1}
---
rewrite: conv_quantized
summary: QLinearConv is a ConvInteger, whose sums are scaled and quantized.
template: convolution
types: {T: [i8, u8], W: [i8, u8], Y: [i8, u8]}
inputs:
  w: W[?, ?, ..kernel]
  bias: {type: "i32[?]"}
  x_scale: f32[]
  x_zero: T[]
  w_scale: ["f32[]", "f32[?]"]
  w_zero: W[*]
  y_scale: f32[]
  y_zero: Y[]
match:
  y: >
    onnx.QLinearConv(x, x_scale, x_zero, w, w_scale, w_zero, y_scale, y_zero, bias, auto_pad = auto_pad, pads = pads,
      strides = strides, dilations = dilations, kernel_shape = kernel_shape, group = group)
replace:
  channels: on_axis(-1, 1, x.rank)
  sums: >
    onnx.ConvInteger(x, w, x_zero, w_zero, auto_pad = auto_pad, pads = pads, strides = strides, dilations = dilations,
      group = group)
  total: if let Some(b) = bias { mil.add(sums, mil.reshape(b, channels)) } else { sums }
  factor: mil.reshape(mil.real_div(mil.mul(x_scale, w_scale), y_scale), channels)
  y: onnx.QuantizeLinear(mil.mul(mil.cast(total, "fp32"), factor), tensor(f32, 1.0), y_zero)
examples:
  - given:
      {x: "u8[1,2,4]", w: "i8[3,2,2]", x_zero: "u8[]", w_zero: "i8[3]", bias: "i32[3]", auto_pad: NOTSET, group: 1,
       x_scale: 0.5, w_scale: [0.25, 0.5, 1.0], y_scale: 2.0, y_zero: "u8[]"}
---
rewrite: matmul_quantized
summary: QLinearMatMul with one scale for each tensor is a MatMulInteger, whose sums are scaled and quantized.
types: {A: [i8, u8], B: [i8, u8], Y: [i8, u8]}
inputs:
  a: A[.., ?, ?]
  a_scale: &scale {type: ["f32[]", "f32[1]"], const: true}
  a_zero: ["A[]", "A[1]"]
  b: B[*]
  b_scale: *scale
  b_zero: ["B[]", "B[1]"]
  y_scale: *scale
  y_zero: Y[*]
constraints: ["[a_scale, b_scale, y_scale].all(|scale| 0 < scale.value && scale.value < 1e9)"]
match:
  y: onnx.QLinearMatMul(a, a_scale, a_zero, b, b_scale, b_zero, y_scale, y_zero)
replace:
  sums: mil.cast(onnx.MatMulInteger(a, b, a_zero, b_zero), "fp32")
  y: onnx.QuantizeLinear(mil.mul(mil.mul(sums, a_scale), b_scale), y_scale, y_zero)
examples:
  - given: {a: "u8[n,3]", a_scale: 0.5, a_zero: "u8[]", b: "i8[3,2]", b_scale: 0.25, b_zero: "i8[]", y_scale: 2.0,
      y_zero: "u8[]"}
---
# Attention

rewrite: attention
summary: Attention is written out, since MIL's own has no scale, and gives NaN for a query that sees no key.
template: attention
constraints: ["mask.is_none_or(|m| (m.dtype == bool || m.dtype == T) && (m.rank == 0 || m.shape[-1] == length))"]
match:
  y, keys, values: >
    onnx.Attention(q, k, v, mask, past_k, past_v, q_num_heads = heads, kv_num_heads = kv_heads, scale = scale,
      softcap = softcap, is_causal = is_causal)
replace:
  split: >
    [q, k, v].enumerate().map(|(n, t)| if t.rank == 4 { t } else {
      mil.transpose(onnx.Reshape(t, [0, 0, if n == 0 { heads } else { kv_heads }.unwrap_or(1), -1]), [0, 2, 1, 3])
    })
  keys: if let Some(old) = past_k { onnx.Concat([old, split[1]], axis = 2) } else { split[1] }
  values: if let Some(old) = past_v { onnx.Concat([old, split[2]], axis = 2) } else { split[2] }
  dims: split[0].shape
  shared: >
    [keys, values].map(|t| if t.shape[1] == dims[1] { t } else {
      mil.gather(t, (0..dims[1]).map(|head| head * t.shape[1] / dims[1]), 1)
    })
  product: mil.mul(mil.matmul(split[0], shared[0], transpose_y = true), scale.unwrap_or(1 / sqrt(dims[3])))
  capped: if softcap > 0 { mil.scaled_tanh(product, softcap, 1 / softcap) } else { product }
  hidden: mil.log(tensor(T, 0.0), 0.0)
  masked: >
    if let Some(m) = mask { if m.dtype == bool { mil.select(m, capped, hidden) } else { mil.add(capped, m) } }
    else { capped }
  is_past: mil.band_part(mil.fill([dims[2], length], true), -1, length - k.shape[-2])
  scores: if is_causal { mil.select(is_past, masked, hidden) } else { masked }
  is_blind: mil.equal(mil.reduce_max(scores, [-1], true), hidden)
  weights: if mask.is_some() { mil.select(is_blind, 0, mil.softmax(scores)) } else { mil.softmax(scores) }
  mixed: mil.matmul(weights, shared[1])
  y: if q.rank == 4 { mixed } else { onnx.Reshape(mil.transpose(mixed, [0, 2, 1, 3]), [0, 0, -1]) }
examples:
  - given:
      q: "f32[1,4,2,3]"
      k: "f32[1,2,2,3]"
      v: "f32[1,2,2,2]"
      mask: "bool[2,5]"
      past_k: "f32[1,2,3,3]"
      past_v: "f32[1,2,3,2]"
      softcap: 0.0
      is_causal: true
  - given:
      q: "f32[2,3,4]"
      k: "f32[2,2,4]"
      v: "f32[2,2,6]"
      mask: "f32[3,2]"
      heads: 2
      kv_heads: 2
      scale: 0.5
      softcap: 2.0
      is_causal: false
---
rewrite: attention_23
summary: In opset 23, a mask also broadcasts along the keys.
template: attention
inputs: {mask: {type: "M[.., covered]", optional: false}}
constraints: [past_k.is_some() || covered != length]
match:
  y, keys, values: >
    onnx.Attention::<23>(q, k, v, mask, past_k, past_v, q_num_heads = heads, kv_num_heads = kv_heads, scale = scale,
      softcap = softcap, is_causal = is_causal)
replace:
  whole: if covered == 1 { onnx.Expand(mask, [length]) } else { mask }
  y, keys, values: >
    onnx.Attention(q, k, v, whole, past_k, past_v, q_num_heads = heads, kv_num_heads = kv_heads, scale = scale,
      softcap = softcap, is_causal = is_causal)
examples:
  - given: {q: "f32[1,2,2,3]", k: "f32[1,2,3,3]", v: "f32[1,2,3,2]", mask: "f32[2,1]", softcap: 0.0, is_causal: false}
---
rewrite: rotary_embedding
summary: RotaryEmbedding weighs each feature by a cosine, and its partner by a sine.
types: {T: real}
inputs:
  x: T[..dims]
  cos: T[.., pairs]
  sin: T[.., pairs]
  positions: {type: "i64[?, ?]", optional: true}
attrs: {heads: {type: int, optional: true}, rotated: int, interleaved: bool}
let:
  size: if x.rank == 4 { dims[3] } else { dims[2] / heads.unwrap_or(1) }
  gap: if interleaved { 1 } else { pairs }
  # For each feature that turns: its pair, and whether it is the first of the two.
  pair: (0..2 * pairs).map(|j| if interleaved { j / 2 } else { j % pairs })
  leads: (0..2 * pairs).map(|j| j / gap % 2 == 0)
constraints: [x.size > 0]
match:
  y: >
    onnx.RotaryEmbedding(x, cos, sin, positions, num_heads = heads, rotary_embedding_dim = rotated,
      interleaved = interleaved)
replace:
  split: if x.rank == 4 { x } else { onnx.Reshape(x, [0, 0, -1, size]) }
  turning: if 2 * pairs == size { split } else { mil.gather(split, 0..2 * pairs, 3) }
  angles: >
    [cos, sin].map(|table| {
      let rows = if let Some(ids) = positions { mil.gather(table, onnx.Cast(ids, to = i32)) } else { table };
      mil.expand_dims(mil.gather(rows, pair, 2), [if x.rank == 4 { 1 } else { 2 }])
    })
  partners: mil.gather(split, leads.enumerate().map(|(j, leads)| if leads { j + gap } else { j - gap }), 3)
  signs: tensor(T, leads.map(|leads| if leads { -1.0 } else { 1.0 }))
  turned: mil.add(mil.mul(turning, angles[0]), mil.mul(partners, mil.mul(angles[1], signs)))
  whole: if 2 * pairs == size { turned } else { mil.concat([turned, mil.gather(split, 2 * pairs..size, 3)], 3) }
  y: if x.rank == 4 { whole } else { onnx.Reshape(whole, [0, 0, -1]) }
examples:
  - given: {x: "f32[1,2,3,4]", cos: "f32[5,2]", sin: "f32[5,2]", positions: [[0, 4, 2]], rotated: 0, interleaved: false}
  - given: {x: "f32[2,3,12]", cos: "f32[2,3,2]", sin: "f32[2,3,2]", heads: 2, rotated: 4, interleaved: true}
---
# Recurrent layers. A backward layer runs forward over the reversed sequence.

rewrite: lstm
summary: LSTM is `lstm` for each direction, with the gates in MIL's order.
template: recurrent_layer
inputs:
  c: {type: "T[*]", optional: true}
  p: {type: "T[?, ?]", const: true, optional: true}
let:
  rows: gate_rows([0, 2, 1, 3], hidden)
  names: activations.unwrap_or(["Sigmoid", "Tanh", "Tanh", "Sigmoid", "Tanh", "Tanh"]).map(|name| gate_function(name))
constraints: ["directions == 1 || names[..3] == names[3..]"]
match:
  y, last_h, last_c: >
    onnx.LSTM(x, w, r, b, lengths, h, c, p, direction = direction, hidden_size = hidden_size,
      activations = activations)
replace:
  ws: (0..directions).map(|d| onnx.Gather(onnx.Gather(w, d), rows))
  rs: (0..directions).map(|d| onnx.Gather(onnx.Gather(r, d), rows))
  bs: >
    (0..directions).map(|d| if let Some(both) = b {
      onnx.Gather(onnx.ReduceSum(onnx.Reshape(onnx.Gather(both, d), [2, -1]), [0], keepdims = false), rows)
    } else { tensor(T, [0.0; 4 * hidden]) })
  zeros: mil.fill([batch, directions * hidden], tensor(T, 0.0))
  first_h: if let Some(given) = h { onnx.Flatten(mil.transpose(given, [1, 0, 2])) } else { zeros }
  first_c: if let Some(given) = c { onnx.Flatten(mil.transpose(given, [1, 0, 2])) } else { zeros }
  all, final_h, final_c: >
    mil.lstm(if direction == "reverse" { mil.reverse(x, [0]) } else { x }, first_h, first_c, ws[0], rs[0], bs[0],
      if let Some(holes) = p { onnx.Gather(onnx.Gather(holes, 0), rows[..3 * hidden]) } else { None },
      if directions == 2 { ws[1] } else { None }, if directions == 2 { rs[1] } else { None },
      if directions == 2 { bs[1] } else { None },
      if p.is_some() && directions == 2 { onnx.Gather(onnx.Gather(p, 1), rows[..3 * hidden]) } else { None },
      if directions == 2 { "bidirectional" } else { "forward" }, true, names[0], names[1], names[2])
  ordered: if direction == "reverse" { mil.reverse(all, [0]) } else { all }
  y: mil.transpose(onnx.Reshape(ordered, [0, 0, directions, hidden]), [0, 2, 1, 3])
  last_h: mil.transpose(mil.reshape(final_h, [-1, directions, hidden]), [1, 0, 2])
  last_c: mil.transpose(mil.reshape(final_c, [-1, directions, hidden]), [1, 0, 2])
examples:
  - given:
      x: "f32[3,2,2]"
      w: {type: "f32[2,4,2]",
        data: [-0.5, 0.4, -0.7, -0.2, -0.7, 0.2, 0.2, 0.2, 0.6, 0.1, -0.4, -0.7, 0.2, -0.9, 0.1, 0.1]}
      r: {type: "f32[2,4,1]", data: [0.4, -0.9, 0.8, 0.2, -0.2, 0.8, -0.4, 0.4]}
      b: {type: "f32[2,8]", data: [-0.7, -0.1, -0.9, -0.9, -0.9, 0.6, 0.3, -0.9, 0.1, 0.6, -0.4, 0.1, 0.8, -0.9, 0.3,
        -0.4]}
      h: "f32[2,2,1]"
      p: {type: "f32[2,3]", data: [0.2, 0.2, 0.3, -0.4, -0.1, -0.4]}
      direction: bidirectional
  - given:
      x: "f32[3,1,1]"
      w: {type: "f32[1,8,1]", data: [0.6, -0.4, 0.2, -0.2, -0.9, 0.1, 0.3, 0.6]}
      r: {type: "f32[1,8,2]",
        data: [-0.7, -0.5, 0.6, 0.8, -0.2, -0.7, 0.8, -0.1, 0.8, 0.8, 0.3, 0.1, 0.3, 0.6, -0.4, -0.2]}
      c: "f32[1,1,2]"
      direction: reverse
---
rewrite: gru
summary: GRU is `gru` for each direction, with the gates in MIL's order.
template: recurrent_layer
attrs: {resets_late: bool}
let:
  rows: gate_rows([1, 2, 0], hidden)
  names: activations.unwrap_or(["Sigmoid", "Tanh", "Sigmoid", "Tanh"]).map(|name| gate_function(name))
  is_backward: "[direction == \"reverse\", true]"
match:
  y, last: >
    onnx.GRU(x, w, r, b, lengths, h, direction = direction, hidden_size = hidden_size, activations = activations,
      linear_before_reset = resets_late)
replace:
  runs: >
    (0..directions).map(|d| {
      let (states, _) = mil.gru(
        if is_backward[d] { mil.reverse(x, [0]) } else { x },
        if let Some(given) = h { mil.gather(given, d) } else { mil.fill([batch, hidden], tensor(T, 0.0)) },
        onnx.Gather(onnx.Gather(w, d), rows), onnx.Gather(onnx.Gather(r, d), rows),
        if let Some(both) = b { onnx.Gather(onnx.Gather(both, d), rows.map(|row| 3 * hidden + row)) } else { None },
        "forward", true, names[2 * d], names[2 * d + 1], resets_late,
        if let Some(both) = b { onnx.Gather(onnx.Gather(both, d), rows) } else { None });
      states
    })
  y: mil.stack((0..directions).map(|d| if is_backward[d] { mil.reverse(runs[d], [0]) } else { runs[d] }), 1)
  last: mil.stack(runs.map(|states| mil.gather(states, length - 1)), 0)
examples:
  - given:
      x: "f32[3,2,2]"
      w: {type: "f32[2,3,2]", data: [-0.2, 0.4, 0.2, 0.3, 0.1, 0.4, -0.9, 0.2, -0.4, 0.8, 0.1, 0.1]}
      r: {type: "f32[2,3,1]", data: [0.6, -0.5, -0.1, 0.3, 0.8, 0.6]}
      b: {type: "f32[2,6]", data: [0.8, -0.1, -0.7, 0.2, 0.6, 0.3, -0.7, -0.5, 0.3, 0.1, -0.1, 0.2]}
      h: "f32[2,2,1]"
      direction: bidirectional
      resets_late: true
  - given:
      x: "f32[3,1,1]"
      w: {type: "f32[1,6,1]", data: [0.8, -0.9, 0.2, -0.9, -0.2, 0.8]}
      r: {type: "f32[1,6,2]", data: [0.4, 0.4, 0.4, 0.1, 0.6, -0.5, -0.5, 0.3, -0.4, -0.9, -0.4, 0.3]}
      b: {type: "f32[1,12]", data: [0.3, -0.4, 0.1, 0.3, -0.1, 0.4, -0.1, 0.2, -0.2, 0.6, 0.3, 0.4]}
      direction: forward
      resets_late: false
---
rewrite: rnn
summary: RNN is `rnn` for each direction.
template: recurrent_layer
let:
  is_backward: "[direction == \"reverse\", true]"
match:
  y, last: onnx.RNN(x, w, r, b, lengths, h, direction = direction, hidden_size = hidden_size, activations = activations)
replace:
  runs: >
    (0..directions).map(|d| {
      let (states, _) = mil.rnn(
        if is_backward[d] { mil.reverse(x, [0]) } else { x },
        if let Some(given) = h { mil.gather(given, d) } else { mil.fill([batch, hidden], tensor(T, 0.0)) },
        onnx.Gather(w, d), onnx.Gather(r, d),
        if let Some(both) = b { onnx.ReduceSum(onnx.Reshape(onnx.Gather(both, d), [2, -1]), [0], keepdims = false) }
        else { None },
        "forward", true, gate_function(activations.map_or("Tanh", |names| names[d])));
      states
    })
  y: mil.stack((0..directions).map(|d| if is_backward[d] { mil.reverse(runs[d], [0]) } else { runs[d] }), 1)
  last: mil.stack(runs.map(|states| mil.gather(states, length - 1)), 0)
examples:
  - given:
      x: "f32[3,2,1]"
      w: {type: "f32[2,2,1]", data: [0.8, -0.9, 0.1, 0.8]}
      r: {type: "f32[2,2,2]", data: [0.3, -0.5, 0.3, 0.3, -0.4, 0.1, -0.9, 0.2]}
      b: {type: "f32[2,4]", data: [-0.1, 0.4, 0.3, -0.4, 0.3, 0.1, 0.2, -0.1]}
      h: "f32[2,2,2]"
      direction: bidirectional
