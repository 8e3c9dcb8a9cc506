templates:
  # ONNX has two ways to name the ends of an op that maps each element.
  map_x_to_y:
    types:
      T: [f16, f32, f64]
    inputs:
      X:
        type: T[..dims]
        doc: A tensor of any shape.
    outputs:
      Y:
        type: T[..dims]
        doc: The result for each element.

  map_input_to_output:
    types:
      T: [f16, f32, f64]
    inputs:
      input:
        type: T[..dims]
        doc: A tensor of any shape.
    outputs:
      output:
        type: T[..dims]
        doc: The result for each element.

  map_pairs:
    inputs:
      A:
        type: T[*]
        doc: The left operand.
      B:
        type: T[*]
        doc: The right operand. The two are broadcast together.
    outputs:
      C:
        type: T[..broadcast(A.shape, B.shape)]
        doc: The result for each pair of elements.

  arithmetic:
    template: map_pairs
    types:
      T: [f16, f32, f64, i32, i64, u32, u64]
    versions:
      13: {types: {T: {add: [bf16]}}}
      14: {types: {T: {add: [i8, i16, u8, u16]}}}

  map_many:
    types:
      T: [f16, f32, f64]
    inputs:
      data_0:
        type: T[*]
        variadic: true
        doc: One or more tensors, which are broadcast together.
    let:
      dims: broadcast_all(data_0.map(|member| member.shape))
    constraints:
      - id: same_shapes
        check: data_0.all(|member| member.shape == data_0[0].shape)
        message: before opset 8 the inputs must have the same shape
    versions:
      8:
        note: The inputs may differ in shape.
        constraints: {remove: [same_shapes]}
      13: {types: {T: {add: [bf16]}}}
