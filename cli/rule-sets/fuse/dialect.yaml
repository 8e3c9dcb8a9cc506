dialect: fuse
summary: Rewrites that replace a written-out computation by the ONNX op for it.
import: onnx
functions:
  is_scale:
    doc: >
      Whether a number may go into the scale of an Attention. onnxruntime takes only a positive one, and the
      product of two of these is far from the ends of `f32`.
    params: {factor: float}
    body: factor > 1.0e-9 && factor < 1.0e9
