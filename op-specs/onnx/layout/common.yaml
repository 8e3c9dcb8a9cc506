functions:
  pad_source:
    doc: The index that position `i` of a padded axis reads. In the mode `constant` it may be out of range.
    params: {mode: string, i: int, before: int, size: int, padded: int}
    body: >
      {
        let first = max(-before, 0);
        let kept = min(size, padded - before) - first;
        let offset = i - before - first;
        let period = max(2 * (kept - 1), 1);
        first + match mode {
          "edge" => clamp(offset, 0, kept - 1),
          "wrap" => offset % kept,
          "reflect" => min(offset % period, -offset % period),
          _ => offset,
        }
      }

templates:
  # Ops that take every element type: the history of those types, up to bf16 or in full.
  any_basic_type:
    types:
      T: basic
    versions:
      13: {types: {T: {add: [bf16]}}}

  any_type:
    template: any_basic_type
    versions:
      21: {types: {T: {add: [float8, i4, u4]}}}
      23: {types: {T: {add: [f4e2m1]}}}
      24: {types: {T: {add: [f8e8m0]}}}
      25: {types: {T: {add: [i2, u2]}}}

  any_type_with_early_float8:
    template: any_type
    versions:
      19: {types: {T: {add: [float8]}}}
      21: {types: {T: {add: [i4, u4]}}}

  # Ops that trade channels for square blocks of pixels.
  pixel_blocks:
    template: any_basic_type
    inputs:
      input:
        type: T[n, c, h, w]
        doc: Images, channels first.
    attrs:
      blocksize:
        type: int
        doc: The side of a block.
      mode:
        type: enum
        values: [DCR, CRD]
        default: DCR
        doc: >
          How the deep channel axis is ordered: by place in the block and then by channel (`DCR`),
          or by channel first (`CRD`).
    let:
      b: blocksize
    constraints:
      - check: b >= 1
        message: blocksize must be at least 1, got {b}
