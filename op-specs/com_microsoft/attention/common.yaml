functions:
  score_factor:
    doc: The factor of the scores. A scale of 0 stands for one over the root of the head's size.
    params: {scale: float, size: int}
    body: if scale == 0.0 { 1.0 / sqrt(size as float) } else { scale }

  is_key_mask:
    doc: Whether a shape is that of a mask of `total` keys, in one of the forms that MultiHeadAttention takes.
    params: {dims: ints, batch: int, length: int, total: int}
    body: >
      match dims.len() {
        1 => dims[0] == batch || dims[0] == 2 * batch || dims[0] == 3 * batch + 2,
        2 => stretches_to(dims, [batch, total]),
        _ => dims == [batch, length, total],
      }

templates:
  heads:
    attrs:
      num_heads: {type: int, doc: The number of heads of the queries.}
      scale: {type: float, default: 0.0, doc: "The factor of the scores, or 0 for one over the root of a head's size."}
    constraints:
      - check: num_heads >= 1
        message: num_heads must be positive, got {num_heads}

  masked_heads:
    template: heads
    attrs:
      mask_filter_value: {type: float, default: -10000.0, doc: What is added to the score of a masked key.}
      unidirectional: {type: bool, default: false, doc: Whether a token sees only itself and those before it.}

  # The op defines `widths`, the columns for queries, keys and values.
  self_attention:
    params: [element, weights, projection, bias_of_scores]
    template: masked_heads
    attrs:
      do_rotary: {type: bool, default: false, doc: Whether queries and keys are rotated by position. This does not run.}
      past_present_share_buffer:
        type: bool
        default: false
        doc: Whether `past` has room for the new tokens, so that `present` has its shape. This does not run.
    let:
      size: widths[1] / num_heads
      earlier: past.map_or(0, |cache| cache.shape[3])
      total: if past_present_share_buffer { earlier } else { earlier + length }
    constraints:
      - check: widths.len() == 3 && widths.sum() == columns && widths[0] == widths[1]
        message: the {columns} columns of $weights do not split into queries, keys and values as {widths}
      - check: widths.all(|width| width >= 1 && width % num_heads == 0)
        message: the widths {widths} must be positive multiples of {num_heads} heads
      - check: past.is_none_or(|cache| cache.shape[2] == num_heads && cache.shape[4] == size)
        message: past must have {num_heads} heads of size {size}
      - check: past.is_none() && outputs.len() == 1 || widths[1] == widths[2]
        message: with past or present, keys and values must have one size
      - check: >
          past_present_share_buffer
          || mask_index.is_none_or(|mask| mask.rank == 4 || is_key_mask(mask.shape, batch, length, total))
        message: mask_index does not fit {batch} sequences of {length} queries and {total} keys
    outputs:
      output: {type: "$element[batch, length, widths[2]]", doc: "The result of each head, side by side."}
      present:
        type: $element[2, batch, num_heads, total, size]
        optional: true
        doc: The keys and the values, with those of `past` first.
    kernel:
      body:
        when: "!do_rotary && !past_present_share_buffer"
        steps:
          q, k, v: onnx.Split($projection, widths, axis = 2)
          mask: |
            if let Some(given) = mask_index {
              if given.rank == 4 {
                onnx.Squeeze(onnx.Slice(given, [earlier, 0], [total, total], [2, 3]), [1])
              } else { given }
            } else { mask_index }
          old_keys, old_values: |
            if let Some(cache) = past { (onnx.Gather(cache, 0), onnx.Gather(cache, 1)) } else { (past, past) }
          output, keys, values: >
            com_microsoft.MultiHeadAttention(
              q, k, v, key_padding_mask = mask, attention_bias = $bias_of_scores, past_key = old_keys,
              past_value = old_values, num_heads = num_heads, scale = scale, mask_filter_value = mask_filter_value,
              unidirectional = unidirectional)
          present: onnx.Concat([onnx.Unsqueeze(keys, [0]), onnx.Unsqueeze(values, [0])], axis = 0)
