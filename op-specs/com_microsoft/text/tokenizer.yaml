op: Tokenizer
summary: Cut each string into tokens.
doc: >
  scikit-learn's text vectorizers are exported with this op. Regular expressions are those of ONNX's
  RegexFullMatch. Of alternatives such as `a|ab` the first that matches is taken, and in onnxruntime the longest.
inputs:
  X: {type: ["string[?]", "string[?, ?]"], doc: The strings.}
attrs:
  tokenexp: {type: string, optional: true, doc: A regular expression that matches a token. Give this or `separators`.}
  separators:
    type: strings
    optional: true
    doc: Regular expressions that match what lies between tokens. One empty string makes each character a token.
  mincharnum: {type: int, doc: The fewest characters in a token. Shorter ones are dropped.}
  mark: {type: bool, doc: "Whether the tokens of each string come between two more, the characters 2 and 3."}
  pad_value: {type: string, doc: What fills the rows of strings that have fewer tokens than others.}
constraints:
  - check: tokenexp.is_some() != separators.is_some()
    message: give either tokenexp or separators
  - check: mincharnum >= 1
    message: mincharnum must be positive, got {mincharnum}
outputs:
  Y: {type: "string[..X.shape, between(0, i64::MAX)]", doc: The tokens of each string.}
kernel: rust
examples:
  - given: {X: {type: "string[2]", data: ["a big cat!", "no"]}, tokenexp: "[a-z]+", mincharnum: 2, mark: false, pad_value: "#"}
    expect: [{type: "string[2,2]", data: [big, cat, "no", "#"]}]
  - given:
      X: {type: "string[2]", data: ["one, two;x;;end", ""]}
      separators: [";", ", *"]
      mincharnum: 2
      mark: true
      pad_value: "#"
    expect: [{type: "string[2,5]", data: ["\x02", one, two, end, "\x03", "\x02", "\x03", "#", "#", "#"]}]
  - given: {X: {type: "string[2]", data: [né, x]}, separators: [""], mincharnum: 1, mark: false, pad_value: "#"}
    expect: [{type: "string[2,2]", data: ["n", é, x, "#"]}]
  - doc: With no token at all there are no marks either.
    given: {X: {type: "string[2]", data: ["1", ""]}, tokenexp: "[a-z]+", mincharnum: 1, mark: true, pad_value: "#"}
    expect: [{type: "string[2,0]", data: []}]
  - given: {X: "string[n,1]", tokenexp: "[a-z]+", mincharnum: 1, mark: false, pad_value: "#"}
    expect: ["string[n,1,?]"]
  - given: {X: "string[n]", mincharnum: 1, mark: false, pad_value: "#"}
    error: give either tokenexp or separators
