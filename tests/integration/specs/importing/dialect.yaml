dialect: importing
summary: Ops that use the shared definitions of a built-in dialect.
import: onnx
