functions:
  matmul_depth:
    doc: The size that a matrix product sums over, from the shape of its right side.
    params: {right: ints}
    body: if right.len() == 1 { right[0] } else { right[-2] }

  matmul_shape:
    doc: The shape of a matrix product. A side that is a vector adds no axis.
    params: {left: ints, right: ints}
    body: >
      {
        let rows = left[-2..-1];
        let columns = if right.len() == 1 { [] } else { [right[-1]] };
        [..broadcast(left[..-2], right[..-2]), ..rows, ..columns]
      }
