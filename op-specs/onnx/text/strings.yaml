op: StringConcat
since: 20
summary: Join the strings of two tensors, element by element.
types:
  T: [string]
inputs:
  X:
    type: T[*]
    doc: The first parts.
  Y:
    type: T[*]
    doc: The second parts. The two are broadcast together.
outputs:
  Z:
    type: T[..broadcast(X.shape, Y.shape)]
    doc: The joined strings.
kernel: rust
examples:
  - given: {X: {type: "string[2]", data: [cat, dog]}, Y: {type: "string[2,1]", data: [s, ""]}}
    expect: [{type: "string[2,2]", data: [cats, dogs, cat, dog]}]
  - given: {X: "string[2]", Y: "string[3]"}
    error: do not broadcast
---
op: StringSplit
since: 20
summary: Cut each string into parts.
doc: An empty string has one empty part if there is a delimiter, and none in onnxruntime.
inputs:
  X:
    type: string[..dims]
    doc: The strings to cut.
attrs:
  delimiter:
    type: string
    optional: true
    doc: What lies between two parts. If it is absent or empty, the parts are the words between white space.
  maxsplit:
    type: int
    optional: true
    doc: The most cuts in one string, counted from its start. If it is absent or negative, there is no limit.
let:
  most_parts: if maxsplit.is_some_and(|most| 0 <= most && most < i64::MAX) { maxsplit.unwrap_or(0) + 1 } else { i64::MAX }
outputs:
  Y:
    type: string[..dims, between(0, most_parts)]
    doc: The parts of each string, and then empty strings up to the greatest number of parts.
  Z:
    type: i64[..dims]
    doc: The number of parts of each string.
kernel: rust
examples:
  - given: {X: {type: "string[2]", data: ["a--b-c", d]}, delimiter: "-", maxsplit: 2}
    expect: [{type: "string[2,3]", data: [a, "", b-c, d, "", ""]}, {type: "i64[2]", data: [3, 1]}]
  - given: {X: {type: "string[2]", data: ["  one  two three ", " "]}, maxsplit: 1}
    expect: [{type: "string[2,2]", data: [one, two three, "", ""]}, {type: "i64[2]", data: [2, 0]}]
  - given: {X: "string[n]", maxsplit: 3}
    expect: ["string[n,0..=4]", "i64[n]"]
---
op: StringNormalizer
since: 10
summary: Drop the stop words from a list of strings, and change the case of the rest.
doc: >
  A stop word matches a whole element. If every element is dropped, the result is one empty string.
  Case changes letter by letter, so `ß`, which has no single capital, stays.
inputs:
  X:
    type: ["string[?]", "string[1, ?]"]
    doc: The strings.
attrs:
  stopwords:
    type: strings
    optional: true
    doc: The strings to drop.
  is_case_sensitive:
    type: bool
    default: false
    doc: Whether a stop word must match in case too.
  case_change_action:
    type: enum
    values: [NONE, LOWER, UPPER]
    default: NONE
    doc: The case of the result.
  locale:
    type: string
    optional: true
    doc: Has no effect here. Unicode's rules for all languages apply.
let:
  count: X.shape[-1]
  kept: if stopwords.is_none_or(|words| words.is_empty()) { count } else { between(min(count, 1), count) }
outputs:
  Y:
    type: string[..X.shape.with(-1, kept)]
    doc: The strings that remain.
kernel: rust
examples:
  - given: {X: {type: "string[1,3]", data: [The, Große, end]}, stopwords: [the], case_change_action: UPPER}
    expect: [{type: "string[1,2]", data: [GROßE, END]}]
  - given: {X: {type: "string[2]", data: [a, a]}, stopwords: [a], is_case_sensitive: true}
    expect: [{type: "string[1]", data: [""]}]
  - given: {X: "string[n]", case_change_action: LOWER}
    expect: ["string[n]"]
  - given: {X: "string[5]", stopwords: [a]}
    expect: ["string[1..=5]"]
---
op: RegexFullMatch
since: 20
summary: Tell which strings match a regular expression from end to end.
doc: >
  The syntax is RE2's, in which `\d`, `\w` and `\s` are ASCII. Unicode classes such as `\p{Greek}` are an
  error here, and `(?i)` ignores the case of ASCII letters only.
inputs:
  X:
    type: string[..dims]
    doc: The strings to test.
attrs:
  pattern:
    type: string
    optional: true
    doc: The regular expression, by default the empty one.
outputs:
  Y:
    type: bool[..dims]
    doc: The answer for each string.
kernel: rust
examples:
  - given: {X: {type: "string[3]", data: [ab, abc, "a"]}, pattern: a|ab}
    expect: [{type: "bool[3]", data: [true, false, true]}]
  - given: {X: {type: "string[1]", data: [a]}, pattern: a)(b}
    error: is no regular expression
