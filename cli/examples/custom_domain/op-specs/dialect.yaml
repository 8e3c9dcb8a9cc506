dialect: com_example
summary: The ops of the ONNX domain com.example.
