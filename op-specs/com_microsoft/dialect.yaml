dialect: com_microsoft
summary: The fused and quantized ops of onnxruntime's domain `com.microsoft`.
doc: >
  onnxruntime's optimizers and quantizers, and the model builder of onnxruntime-genai, write these ops.
  Nearly all are defined by a body of ONNX ops. Where onnxruntime's text leaves a case open, the op does
  as its CPU kernel does.
import: onnx
traits:
  in_default_domain: A model may have the op in ONNX's own domain, at an opset that lacks it.
type_sets:
  bytes: [i8, u8]
  model_floats: [f16, bf16, f32]
templates:
  # The attributes of an ONNX convolution or pooling. The op that the body calls checks them.
  window:
    attrs:
      auto_pad:
        type: enum
        values: [NOTSET, SAME_UPPER, SAME_LOWER, VALID]
        default: NOTSET
        doc: How the padding is chosen, as in ONNX's Conv.
      kernel_shape: {type: ints, doc: The shape of the window.}
      strides: {type: ints, optional: true, doc: "The step along each spatial axis, 1 by default."}
      pads: {type: ints, optional: true, doc: "The padding at the start of each spatial axis, then at the end of each."}
    infer: body

  dilated_window:
    template: window
    attrs:
      dilations: {type: ints, optional: true, doc: "The distance between taps along each spatial axis, 1 by default."}

  convolution:
    template: dilated_window
    attrs:
      kernel_shape: {optional: true}
      group: {type: int, default: 1, doc: The number of groups of channels.}

  transposable:
    attrs:
      alpha: {type: float, default: 1.0, doc: The factor of the product.}
      transA: {type: bool, default: false, doc: Whether to swap the last two axes of `A` first.}
      transB: {type: bool, default: false, doc: Whether to swap the last two axes of `B` first.}
