functions:
  scaled_size:
    doc: A size times a scale, rounded down. The product is exact, not rounded to `f32` first.
    params: {size: int, scale: float}
    body: floor(size * scale)
