functions:
  last_two_swapped:
    doc: The order of axes that transposes each matrix of a stack.
    params: {rank: int}
    body: "[..(0..rank - 2), rank - 1, rank - 2]"
