//! ONNX: the ops of its default domain, and its files.
