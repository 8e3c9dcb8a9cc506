dialect: onnx
summary: More ops for the default domain.
