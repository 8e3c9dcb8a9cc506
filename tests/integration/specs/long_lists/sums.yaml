op: sums
summary: Has rules whose lists are as long as its attributes say.
attrs: {flat: int, nested: int}
outputs:
  y: f32[[1; flat].len(), (0..flat).sum(), (0..nested).map(|_| (0..nested).sum()).len()]
