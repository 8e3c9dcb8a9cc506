dialect: onnx_to_mil
summary: Replace ONNX's ops by those of Core ML's MIL.
