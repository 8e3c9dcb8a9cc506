dialect: frozen
summary: Specs as they could be written for version 0.1.
doc: Between them, these ops use every key of the format.
type_sets:
  reals: [f32, f64]
functions:
  steps:
    params: {size: int, window: int}
    body: size - window + 1
    doc: How often a window fits.
