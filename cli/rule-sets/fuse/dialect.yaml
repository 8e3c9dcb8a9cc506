dialect: fuse
summary: Rewrites that replace a written-out computation by the ONNX op for it.
