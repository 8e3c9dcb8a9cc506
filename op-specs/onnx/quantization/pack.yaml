op: Pack
since: 29
template: packing
summary: Pack small codes tightly into words, along an axis.
doc: >
  Each line along the axis starts a new word and fills words from the lowest bit up. The first code
  of a group is its lowest digit. A code that is too large is an error.
types:
  TStorage: [u8, u32]
inputs:
  X:
    type: u8[..dims]
    doc: The codes.
attrs:
  output_type:
    type: dtype
    default: u8
    binds: TStorage
    doc: The type of a word.
outputs:
  Y:
    type: TStorage[..dims.with(at, ceil_div(ceil_div(dims[at], digits) * width, word))]
    doc: The words.
kernel:
  formula:
    group[..place < dims.with(at, ceil_div(dims[at], digits))]: |
      let digit = (0..digits).map(|d| X.get(..place.with(at, place[at] * digits + d)).unwrap_or(0));
      digit.enumerate().map(|(d, code)| below(code, base, "code") * pow(base, d)).sum()
    Y[..place]: |
      (0..word).map(|b| {
        let bit = place[at] * word + b;
        (group.get(..place.with(at, bit / width)).unwrap_or(0) >> bit % width & 1) << b
      }).sum()
examples:
  - given: {X: {type: "u8[3]", data: [1, 2, 15]}, bits: 4}
    expect: [{type: "u8[2]", data: [33, 15]}]
  - doc: Five ternary digits fit in a byte.
    given: {X: {type: "u8[6]", data: [1, 1, 0, 0, 2, 2]}, radix: 3, group_size: 5}
    expect: [{type: "u8[2]", data: [166, 2]}]
  - given: {X: "u8[n,64]", bits: 3, output_type: u32}
    expect: ["u32[n,6]"]
  - given: {X: "u8[8]", bits: 3, radix: 3}
    error: give either bits, or radix and group_size
  - given: {X: {type: "u8[1]", data: [4]}, bits: 2}
    error: code 4 is
---
op: Unpack
since: 29
template: packing
summary: Take apart the words that Pack makes.
types:
  TStorage: [u8, u32]
inputs:
  X:
    type: TStorage[..dims]
    doc: The words.
  count:
    type: i64[]
    doc: How many codes each line along the axis holds.
let:
  words: ceil_div(ceil_div(count.value, digits) * width, word)
constraints:
  - check: count.value >= 0
    message: count must not be negative, got {count.value}
  - check: dims[at] == words
    message: "{count.value} codes take {words} words, got {dims[at]}"
outputs:
  Y:
    type: u8[..dims.with(at, count.value)]
    doc: The codes.
kernel:
  formula:
    Y[..place]: |
      let group = (0..width).map(|b| {
        let bit = place[at] / digits * width + b;
        (X[..place.with(at, bit / word)] >> bit % word & 1) << b
      }).sum();
      group / pow(base, place[at] % digits) % base
examples:
  - given: {X: {type: "u8[2,2]", data: [33, 0, 15, 7]}, count: 3, bits: 4, axis: 0}
    expect: [{type: "u8[3,2]", data: [1, 0, 2, 0, 15, 7]}]
  - given: {X: "u8[2]", count: 5, bits: 4}
    error: 5 codes take 3 words, got 2
