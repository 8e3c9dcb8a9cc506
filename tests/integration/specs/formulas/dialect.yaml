dialect: formulas
summary: Ops that use each part of the language of formulas.
functions:
  doubled:
    params: {sizes: ints}
    body: sizes.map(|size| 2 * size)
  between_two:
    params: {x: tensor, at: float}
    formula: |
      let low = floor(at);
      (low + 1 - at) * x[low] + (at - low) * x.get(low + 1).unwrap_or(0)
