templates:
  # Ops that pass values of any element type through their graphs.
  control_flow:
    types:
      V: basic
    kernel: values
    versions:
      16: {types: {V: {add: [bf16]}}}
      19: {types: {V: {add: [float8]}}}
      21: {types: {V: {add: [i4, u4]}}}
      23: {types: {V: {add: [f4e2m1]}}}
      24: {types: {V: {add: [f8e8m0]}}}
      25: {types: {V: {add: [i2, u2]}}}

functions:
  in_order:
    doc: The tensors, last first if `backward`.
    params: {tensors: tensors, backward: bool}
    body: if backward { tensors.rev() } else { tensors }
