# The fields of GGUF's blocks. `x` holds the bytes, and `start` is the first byte of a field.
functions:
  bit_field:
    doc: The number in `count` bits of a byte, from bit `shift` up.
    params: {x: tensor, start: int, shift: int, count: int}
    formula: x[start] as int / pow(2, shift) % pow(2, count)

  plane:
    doc: >
      Code `j` of `count` bits. Each `group` bytes hold their first codes in their lowest bits, their
      next codes in the bits above, and so on.
    params: {x: tensor, start: int, j: int, count: int, group: int}
    formula: |
      let held = group * 8 / count;
      bit_field(x, start + j / held * group + j % group, j % held / group * count, count)

  five_bits:
    doc: Code `j` of 32, whose highest bits come before all their other bits.
    params: {x: tensor, start: int, j: int}
    formula: 16 * plane(x, start, j, 1, 1) + plane(x, start + 4, j, 4, 16)

  ternary_digit:
    doc: Digit `j` of 256. A byte is a fraction of 256 with five digits in base 3, or in the last bytes four.
    params: {x: tensor, start: int, j: int}
    formula: |
      let place = if j < 160 { (j % 32, j / 32) } else if j < 240 { (32 + j % 16, j / 16 - 10) } else { (48 + j % 4, j / 4 - 60) };
      x[start + place.0] as int * pow(3, place.1) % 256 * 3 / 256

  signed_at:
    doc: An `i8`.
    params: {x: tensor, start: int}
    formula: (x[start] as int + 128) % 256 - 128

  float_at:
    doc: An IEEE float with these numbers of bits, low byte first.
    params: {x: tensor, start: int, exponent_bits: int, fraction_bits: int}
    formula: |
      let all = (0..(exponent_bits + fraction_bits + 1) / 8).map(|k| x[start + k] as int * pow(256, k)).sum();
      let unit = pow(2, fraction_bits);
      let top = pow(2, exponent_bits) - 1;
      let exponent = all / unit % (top + 1);
      let magnitude = if exponent < top {
        (min(exponent, 1) * unit + all % unit) * pow(2.0, max(exponent, 1) - top / 2 - fraction_bits)
      } else if all % unit == 0 { INFINITY } else { NAN };
      if all / unit > top { -magnitude } else { magnitude }

  half_at:
    doc: An `f16`.
    params: {x: tensor, start: int}
    formula: float_at(x, start, 5, 10)

  byte_scale:
    doc: The magnitude of an `f8e4m3fn`, or 0 for the byte 127.
    params: {x: tensor, start: int}
    formula: |
      let exponent = bit_field(x, start, 3, 4);
      let steps = 8 * min(exponent, 1) + bit_field(x, start, 0, 3);
      if x[start] == 127 { 0 } else { steps * pow(2.0, max(exponent, 1) - 10) }

  in_sub_block:
    doc: The number for a code in one of a block's 8 parts, each of which has a scale and an offset of 6 bits.
    params: {x: tensor, start: int, part: int, code: int}
    formula: |
      let six_bits = (0..2).map(|which| {
        let own = start + 4 + 4 * which + part % 4;
        if part < 4 { bit_field(x, own, 0, 6) } else { bit_field(x, start + 8 + part, 4 * which, 4) + 16 * bit_field(x, own, 6, 2) }
      });
      half_at(x, start) * six_bits[0] * code - half_at(x, start + 2) * six_bits[1]

  four_bit_float:
    doc: The `f4e2m1` with this code.
    params: {code: int}
    body: "[0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0][code % 8] * (1 - code / 8 * 2)"

  uneven_level:
    doc: The level that a code of the `iq4` formats stands for.
    params: {code: int}
    body: "[-127, -104, -83, -65, -49, -35, -22, -10, 1, 13, 25, 38, 53, 69, 89, 113][code]"
