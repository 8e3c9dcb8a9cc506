templates:
  # A loss for labels of shape `[n, ..places]`.
  classification_loss:
    since: 12
    types:
      T: [f16, f32, f64]
      Tind: [i32, i64]
    attrs:
      reduction:
        type: enum
        values: [none, sum, mean]
        default: mean
        doc: Whether to give each loss, their sum, or their sum divided by that of their weights.
      ignore_index:
        type: int
        optional: true
        doc: A label that has no loss and no weight. It need not be a class.
    let:
      reduced: if reduction == "none" { [n, ..places] } else { [] }
