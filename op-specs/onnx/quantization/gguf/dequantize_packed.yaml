op: DequantizePacked
since: 29
category: quantization
summary: Decode the bytes of a tensor in one of the GGUF block formats.
doc: >
  The formats `iq1_*`, `iq2_*` and `iq3_*` look their numbers up in large tables that are not included.
  They infer, and running them is an error.
types:
  T: floats
inputs:
  x:
    type: u8[length]
    doc: The blocks, one after another.
attrs:
  format:
    type: enum
    values: [
      "gguf:iq1_m", "gguf:iq1_s", "gguf:iq2_s", "gguf:iq2_xs", "gguf:iq2_xxs", "gguf:iq3_s",
      "gguf:iq3_xxs", "gguf:iq4_nl", "gguf:iq4_xs", "gguf:mxfp4", "gguf:nvfp4", "gguf:q1_0",
      "gguf:q2_0", "gguf:q2_k", "gguf:q3_k", "gguf:q4_0", "gguf:q4_1", "gguf:q4_k",
      "gguf:q5_0", "gguf:q5_1", "gguf:q5_k", "gguf:q6_k", "gguf:q8_0", "gguf:q8_1",
      "gguf:q8_k", "gguf:tq1_0", "gguf:tq2_0"
    ]
    doc: How a block is encoded.
  shape:
    type: ints
    doc: The shape of the result. Its last axis holds whole blocks.
  output_dtype:
    type: dtype
    default: f32
    binds: T
    doc: The element type of the result.
let:
  # The elements and the bytes of a block.
  block: >
    match format {
      "gguf:iq1_m" => [256, 56],
      "gguf:iq1_s" => [256, 50],
      "gguf:iq2_s" => [256, 82],
      "gguf:iq2_xs" => [256, 74],
      "gguf:iq2_xxs" => [256, 66],
      "gguf:iq3_s" => [256, 110],
      "gguf:iq3_xxs" => [256, 98],
      "gguf:iq4_nl" => [32, 18],
      "gguf:iq4_xs" => [256, 136],
      "gguf:mxfp4" => [32, 17],
      "gguf:nvfp4" => [64, 36],
      "gguf:q1_0" => [128, 18],
      "gguf:q2_0" => [64, 18],
      "gguf:q2_k" => [256, 84],
      "gguf:q3_k" => [256, 110],
      "gguf:q4_0" => [32, 18],
      "gguf:q4_1" => [32, 20],
      "gguf:q4_k" => [256, 144],
      "gguf:q5_0" => [32, 22],
      "gguf:q5_1" => [32, 24],
      "gguf:q5_k" => [256, 176],
      "gguf:q6_k" => [256, 210],
      "gguf:q8_0" => [32, 34],
      "gguf:q8_1" => [32, 36],
      "gguf:q8_k" => [256, 292],
      "gguf:tq1_0" => [256, 54],
      "gguf:tq2_0" => [256, 66],
    }
  bytes: shape.product() / block[0] * block[1]
constraints:
  - check: shape.len() >= 1 && shape.all(|size| size >= 0)
    message: shape must be one or more sizes, got {shape}
  - check: shape[-1] % block[0] == 0
    message: the last axis must be a multiple of {block[0]}, got {shape[-1]}
  - check: length == bytes
    message: shape {shape} takes {bytes} bytes, got {length}
outputs:
  y:
    type: T[..shape]
    doc: The decoded numbers.
kernel:
  formula:
    # The block starts at byte `b`, and this is its element `j`.
    y[..at]: |
      let b = ravel(at, shape) / block[0] * block[1];
      let j = at[-1] % block[0];
      let number = match format {
        "gguf:q1_0" => half_at(x, b) * (2 * plane(x, b + 2, j, 1, 1) - 1),
        "gguf:q2_0" => half_at(x, b) * (plane(x, b + 2, j, 2, 1) - 1),
        "gguf:q4_0" => half_at(x, b) * (plane(x, b + 2, j, 4, 16) - 8),
        "gguf:q4_1" => half_at(x, b) * plane(x, b + 4, j, 4, 16) + half_at(x, b + 2),
        "gguf:q5_0" => half_at(x, b) * (five_bits(x, b + 2, j) - 16),
        "gguf:q5_1" => half_at(x, b) * five_bits(x, b + 4, j) + half_at(x, b + 2),
        "gguf:q8_0" => half_at(x, b) * signed_at(x, b + 2 + j),
        "gguf:q8_1" => half_at(x, b) * signed_at(x, b + 4 + j),
        "gguf:q2_k" =>
          half_at(x, b + 80) * bit_field(x, b + j / 16, 0, 4) * plane(x, b + 16, j, 2, 32)
          - half_at(x, b + 82) * bit_field(x, b + j / 16, 4, 4),
        "gguf:q3_k" =>
          half_at(x, b + 108)
          * (plane(x, b + 96, j / 16, 4, 8) + 16 * plane(x, b + 104, j / 16, 2, 4) - 32)
          * (plane(x, b + 32, j, 2, 32) + 4 * plane(x, b, j, 1, 32) - 4),
        "gguf:q4_k" => in_sub_block(x, b, j / 32, plane(x, b + 16, j, 4, 32)),
        "gguf:q5_k" => in_sub_block(x, b, j / 32, plane(x, b + 48, j, 4, 32) + 16 * plane(x, b + 16, j, 1, 32)),
        "gguf:q6_k" =>
          half_at(x, b + 208) * signed_at(x, b + 192 + j / 16)
          * (plane(x, b, j, 4, 64) + 16 * plane(x, b + 128, j, 2, 32) - 32),
        "gguf:q8_k" => float_at(x, b, 8, 23) * signed_at(x, b + 4 + j),
        "gguf:iq4_nl" => half_at(x, b) * uneven_level(plane(x, b + 2, j, 4, 16)),
        "gguf:iq4_xs" =>
          half_at(x, b) * (plane(x, b + 4, j / 32, 4, 1) + 16 * plane(x, b + 2, j / 32, 2, 1) - 32)
          * uneven_level(plane(x, b + 8, j, 4, 16)),
        "gguf:tq1_0" => half_at(x, b + 52) * (ternary_digit(x, b, j) - 1),
        "gguf:tq2_0" => half_at(x, b + 64) * (plane(x, b, j, 2, 32) - 1),
        "gguf:mxfp4" => pow(2.0, x[b] - 127) * four_bit_float(plane(x, b + 1, j, 4, 16)),
        "gguf:nvfp4" => byte_scale(x, b + j / 16) * four_bit_float(plane(x, b + 4, j, 4, 8)),
        _ => unsupported("the tables of this format are not included"),
      };
      number as f32
examples:
  - doc: The scale is 0.5. The low halves of the bytes come first.
    given:
      x: {type: "u8[18]", data: [0, 56, 144, 143, 136, 136, 136, 136, 136, 136, 136, 136, 136, 136, 136, 136, 136, 136]}
      format: "gguf:q4_0"
      shape: [32]
    expect:
      - type: "f32[32]"
        data: [-4, 3.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
  - given: {x: "u8[204]", format: "gguf:q8_0", shape: [3, 64], output_dtype: f16}
    expect: ["f16[3,64]"]
  - given: {x: "u8[200]", format: "gguf:q8_0", shape: [3, 64]}
    error: takes 204 bytes, got 200
  - given: {x: "u8[?]", format: "gguf:q4_k", shape: [64]}
    error: must be a multiple of 256
