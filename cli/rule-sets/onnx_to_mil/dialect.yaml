dialect: onnx_to_mil
summary: Replace ONNX's ops by those of Core ML's MIL.
doc: >
  The rules expect a graph that is folded, and that computes in `i32` and not in `i64`. A rule may
  give simpler ONNX ops, which other rules then replace. Where several rules match, the first by name applies.
import: onnx
type_sets:
  real: [f16, f32]
  number: [real, i32]
  element: [number, bool]
  stored: [element, i8, u8, i16, u16]
functions:
  dtype_name:
    doc: What MIL calls an element type.
    params: {element: dtype}
    body: >
      match element {
        f16 => "fp16", f32 => "fp32", i8 => "int8", u8 => "uint8", i16 => "int16", u16 => "uint16", i32 => "int32",
        bool => "bool", _ => "none",
      }

  largest_finite:
    doc: The largest number of a float type, short of infinity.
    params: {element: dtype}
    body: if element == f16 { 65504.0 } else { 3.4028234663852886e38 }

  in_i32:
    doc: The nearest position or step that MIL can hold.
    params: {number: int}
    body: clamp(number, -2147483647, 2147483647)

  onnx_shape:
    doc: The sizes that a Reshape asks for, with those that it copies filled in.
    params: {dims: ints, shape: ints, allowzero: bool}
    body: shape.enumerate().map(|(a, size)| if size == 0 && !allowzero { dims[a] } else { size })

  on_axis:
    doc: The shape in which a vector broadcasts along one axis of a tensor.
    params: {size: int, axis: int, rank: int}
    body: "[size, ..[1; rank - 1 - wrap_axis(axis, rank)]]"

  in_pairs:
    doc: Margins in MIL's order, each axis with its two, from ONNX's, which has all the leading ones first.
    params: {margins: ints}
    body: (0..margins.len() / 2).flat_map(|a| [margins[a], margins[margins.len() / 2 + a]])

  window_margins:
    doc: The margins of a window in MIL's order. With `ceil_mode`, they grow to hold the last window.
    params: {auto_pad: string, pads: ints, sizes: ints, spans: ints, steps: ints, ceil_mode: bool}
    body: >
      (0..sizes.len()).flat_map(|a| {
        if auto_pad == "SAME_UPPER" || auto_pad == "SAME_LOWER" {
          let total = same_padding(sizes[a], spans[a], steps[a]);
          let before = leading_half(total, auto_pad == "SAME_UPPER");
          [before, total - before]
        } else if ceil_mode {
          let unpadded = pads[a] + sizes[a];
          let count = window_count(unpadded + min(pads[sizes.len() + a] + steps[a], spans[a]) - 1, spans[a], steps[a]);
          [pads[a], max((count - 1) * steps[a] + spans[a] - unpadded, 0)]
        } else {
          [pads[a], pads[sizes.len() + a]]
        }
      })

  gate_rows:
    doc: The rows of a recurrent layer's weights, with the gates in another order.
    params: {order: ints, hidden: int}
    body: order.flat_map(|gate| gate * hidden..(gate + 1) * hidden)

  gate_function:
    doc: What MIL calls an activation of a recurrent layer.
    params: {name: string}
    body: >
      match name {
        "Sigmoid" => "sigmoid", "Tanh" => "tanh", "Relu" => "relu", "HardSigmoid" => "hard_sigmoid", _ => "none",
      }

  before_scaling:
    doc: A position divided by a scale. What single precision puts on a pixel's center or edge stays there.
    params: {x: float, scale: float, old: int, new: int}
    body: >
      {
        let halves = 2 * ((x / scale) as f32);
        if scale == new as float / old { x * old / new } else if halves == floor(halves) { halves / 2 }
        else { x / scale }
      }

  source_point:
    doc: Where on the old axis the element `i` of a resized one lies.
    params: {mapping: string, i: int, scale: float, old: int, new: int}
    body: >
      if new == 1 && (mapping == "align_corners" || mapping == "pytorch_half_pixel") { 0.0 } else {
        match mapping {
          "asymmetric" => before_scaling(i, scale, old, new),
          "align_corners" => (i * (old - 1)) as float / (new - 1),
          "half_pixel_symmetric" => (old - 1) / 2.0 + before_scaling(i + 0.5 - new / 2.0, scale, old, new),
          _ => before_scaling(i + 0.5, scale, old, new) - 0.5,
        }
      }

  tap_weight:
    doc: How much an element counts in an interpolation at this distance from it.
    params: {d: float, is_cubic: bool, slope: float}
    body: >
      if !is_cubic { max(1 - d, 0.0) }
      else if d >= 2 { 0.0 }
      else if d >= 1 { slope * (d - 1) * (d - 2) * (d - 2) }
      else { ((slope + 2) * d - slope - 3) * d * d + 1 }

templates:
  unary:
    params: [from, to, types]
    summary: $from is `$to`.
    types: {T: $types}
    inputs: {x: "T[*]"}
    match: {y: onnx.$from(x)}
    replace: {y: mil.$to(x)}
    examples: [given: {x: "f32[n,3]"}]

  binary:
    params: [from, to, types, example]
    summary: $from is `$to`.
    types: {T: $types}
    inputs: {a: "T[*]", b: "T[*]"}
    match:
      y: onnx.$from(a, b)
    replace:
      y: mil.$to(a, b)
    examples: [given: {a: "${example}[n,3]", b: "${example}[3]"}]

  on_numbers: {template: binary, with: {types: number, example: f32}}
  on_bools: {template: binary, with: {types: bool, example: bool}}

  in_turn:
    params: [from, to]
    summary: $from is `$to` of each input in turn.
    types: {T: number}
    inputs: {xs: {type: "T[*]", variadic: true}}
    match: {y: onnx.$from(xs)}
    replace:
      y: xs[1..].fold(xs[0], |so_far, x| mil.$to(so_far, x))
    examples: [given: {xs: ["f32[n,3]", "f32[3]", "f32[]"]}]

  written_as:
    params: [from, y]
    types: {T: real}
    inputs: {x: "T[*]"}
    match: {y: onnx.$from(x)}
    replace: {y: $y}
    examples: [given: {x: "f32[n,3]"}]

  with_alpha:
    params: [from, y]
    types: {T: real}
    inputs: {x: "T[*]"}
    attrs: {alpha: float}
    match:
      y: onnx.$from(x, alpha = alpha)
    replace: {y: $y}
    examples: [given: {x: "f32[n,3]", alpha: 0.5}]

  flat_softmax:
    params: [op]
    summary: Before opset 13, $op works on all the axes from `axis` on as one.
    types: {T: real}
    inputs: {x: "T[..dims]"}
    attrs: {axis: int}
    constraints: ["wrap_axis(axis, x.rank) < x.rank - 1"]
    match:
      y: onnx.$op::<11>(x, axis = axis)
    replace:
      y: onnx.Reshape(onnx.$op(onnx.Flatten(x, axis = axis)), dims, allowzero = true)
    examples: [given: {x: "f32[2,3,4]", axis: 1}]

  to_value:
    params: [from, to, types]
    summary: $from is `$to`.
    types: {T: $types}
    inputs: {x: "T[*]", axes: {type: "i64[*]", const: true, optional: true}}
    attrs: {keep: bool, noop: bool}
    let: {listed: "axes.map_or([], |axes| axes.values)"}
    constraints: ["!listed.is_empty() || !noop && x.rank > 0"]
    match:
      y: onnx.$from(x, axes, keepdims = keep, noop_with_empty_axes = noop)
    replace:
      y: mil.$to(x, if listed.is_empty() { 0..x.rank } else { listed }, keep)
    examples: [given: {x: "f32[n,3,4]", axes: [-1], keep: true, noop: false}]

  through_integers:
    params: [op]
    summary: $op of bools is that of ones and zeros.
    inputs: {x: "bool[*]", axes: {type: "i64[*]", const: true, optional: true}}
    attrs: {keep: bool}
    match:
      y: onnx.$op(x, axes, keepdims = keep)
    replace:
      y: mil.greater(onnx.$op(mil.cast(x, "int32"), axes, keepdims = keep), 0)
    examples: [given: {x: "bool[n,3]", axes: [1], keep: true}]

  to_index:
    params: [from, to]
    summary: $from is `$to`, which finds the last of equal elements if it reads them backward.
    types: {T: number}
    inputs: {x: "T[..dims]"}
    attrs: {axis: int, keep: bool, last: bool}
    match:
      y: onnx.$from(x, axis = axis, keepdims = keep, select_last_index = last)
    replace:
      found: mil.$to(if last { mil.reverse(x, [axis]) } else { x }, axis, keep)
      y: onnx.Cast(if last { mil.sub(dims[axis] - 1, found) } else { found }, to = i64)
    examples: [given: {x: "f32[n,4]", axis: 1, keep: false, last: true}]

  split:
    params: [count, parts]
    summary: A Split in $count is `split`.
    types: {T: element}
    inputs: {x: "T[..dims]", sizes: {type: "i64[?]", const: true, optional: true}}
    attrs: {axis: int, num_outputs: {type: int, optional: true}}
    let:
      each: ceil_div(dims[axis], $count)
      even: "[..[each; $count - 1], dims[axis] - ($count - 1) * each]"
    match:
      $parts: onnx.Split(x, sizes, axis = axis, num_outputs = num_outputs)
    replace:
      $parts: mil.split(x, split_sizes = sizes.map_or(even, |sizes| sizes.values), axis = axis)
    examples: [given: {x: "f32[n,144]", axis: 1, num_outputs: $count}]

  window:
    types: {T: real}
    inputs: {x: "T[?, ?, ..sizes]"}
    attrs:
      auto_pad: {type: enum, values: [NOTSET, SAME_UPPER, SAME_LOWER, VALID]}
      pads: {type: ints, optional: true}
      strides: {type: ints, optional: true}
      dilations: {type: ints, optional: true}
    let:
      r: sizes.len()
      steps: strides.unwrap_or([1; r])
      gaps: dilations.unwrap_or([1; r])
      spans: kernel.zip(gaps).map(|(taps, gap)| window_span(taps, gap))

  convolution:
    template: window
    inputs: {w: "T[?, ?, ..kernel]", bias: {type: "T[?]", optional: true}}
    attrs: {kernel_shape: {type: ints, optional: true}, group: int}
    let:
      margins: window_margins(auto_pad, pads.unwrap_or([0; 2 * r]), sizes, spans, steps, false)

  pooling:
    template: window
    attrs: {kernel: ints, ceil_mode: bool}
    let:
      margins: window_margins(auto_pad, pads.unwrap_or([0; 2 * r]), sizes, spans, steps, ceil_mode)
    constraints: ["gaps.all(|gap| gap == 1)"]

  batch_norm:
    params: [opset]
    summary: BatchNormalization is `batch_norm` where that takes the rank and the statistics are constants.
    types: {T: real}
    inputs: {x: "T[?, ?, ..]", scale: "T[?]", bias: "T[?]", mean: "T[?]", variance: "T[?]"}
    attrs: {epsilon: float, momentum: float}
    match:
      y: onnx.BatchNormalization::<$opset>(x, scale, bias, mean, variance, epsilon = epsilon, momentum = momentum)
    replace:
      - when: 3 <= x.rank && x.rank <= 5 && [scale, bias, mean, variance].all(|t| is_static(t))
        steps:
          y: mil.batch_norm(x, mean, variance, scale, bias, tensor(T, epsilon))
      - steps:
          channels: on_axis(-1, 1, x.rank)
          factor: mil.reshape(mil.mul(scale, mil.rsqrt(variance, epsilon)), channels)
          y: mil.add(mil.mul(mil.sub(x, mil.reshape(mean, channels)), factor), mil.reshape(bias, channels))
    examples:
      - given:
          x: "f32[n,2,3]"
          <<: &learned {scale: [1.0, 2.0], bias: [0.5, 0.0], mean: [1.0, -1.0], variance: [4.0, 0.5], epsilon: 0.001,
            momentum: 0.9}
      - given: {x: "f32[n,2]", <<: *learned}

  attention:
    types: {T: real, M: [real, bool]}
    inputs:
      q: T[*]
      k: T[*]
      v: T[*]
      mask: {type: "M[*]", optional: true}
      past_k: {type: "T[*]", optional: true}
      past_v: {type: "T[*]", optional: true}
    attrs:
      heads: {type: int, optional: true}
      kv_heads: {type: int, optional: true}
      scale: {type: float, optional: true}
      softcap: float
      is_causal: bool
    let:
      length: k.shape[-2] + past_k.map_or(0, |old| old.shape[2])

  recurrent_layer:
    types: {T: real}
    inputs:
      x: T[length, batch, ?]
      w: {type: "T[directions, ?, ?]", const: true}
      r: {type: "T[?, ?, hidden]", const: true}
      b: {type: "T[?, ?]", const: true, optional: true}
      lengths: {type: "i32[?]", const: true, optional: true}
      h: {type: "T[*]", optional: true}
    attrs:
      direction: {type: enum, values: [forward, reverse, bidirectional]}
      hidden_size: {type: int, optional: true}
      activations: {type: strings, optional: true}
    constraints: [length >= 1, "lengths.is_none_or(|given| given.values.all(|each| each == length))"]
