op: TfIdfVectorizer
since: 9
summary: Count how often each of some runs of tokens occurs in a text, and weigh the counts.
doc: >
  An n-gram is n tokens that follow one another, with the same number of others skipped between
  each two. The pool lists the n-grams to count: first those of one token, then those of two, and so on.
types:
  T: [string, i32, i64]
inputs:
  X:
    type: ["T[?]", "T[?, ?]"]
    doc: The tokens of one text, or of one in each row.
attrs:
  pool_strings:
    type: strings
    optional: true
    doc: The tokens of all n-grams in the pool, if tokens are strings.
  pool_int64s:
    type: ints
    optional: true
    doc: The same, if they are integers.
  ngram_counts:
    type: ints
    doc: Where in the pool the n-grams of each length start.
  ngram_indexes:
    type: ints
    doc: The column of the result for each n-gram in the pool.
  min_gram_length:
    type: int
    doc: The length of the shortest n-grams that are counted.
  max_gram_length:
    type: int
    doc: The length of the longest.
  max_skip_count:
    type: int
    doc: The most tokens that may be skipped between two of an n-gram.
  mode:
    type: enum
    values: [TF, IDF, TFIDF]
    doc: Whether the result is the count, the weight of an n-gram that occurs, or the count times the weight.
  weights:
    type: floats
    optional: true
    doc: The weight of each n-gram in the pool, by default 1.
constraints:
  - check: if T == string { pool_strings.is_some() } else { pool_int64s.is_some() }
    message: tokens of type {T} need a pool of that type
  - check: 1 <= min_gram_length && min_gram_length <= max_gram_length
    message: the lengths must rise from at least 1, got {min_gram_length} to {max_gram_length}
  - check: max_skip_count >= 0
    message: max_skip_count must not be negative, got {max_skip_count}
  - check: "!ngram_indexes.is_empty() && ngram_indexes.min() >= 0"
    message: ngram_indexes must be one or more columns
  - check: weights.is_none_or(|all| all.len() == ngram_indexes.len())
    message: there must be a weight for each of {ngram_indexes.len()} n-grams
outputs:
  Y:
    type: f32[..X.shape.with(-1, ngram_indexes.max() + 1)]
    doc: The weighed counts for each text.
kernel: rust
examples:
  - doc: The pool has `b`, and the pairs `a b` and `a c`.
    given:
      X: {type: "string[4]", data: [a, b, c, b]}
      pool_strings: [b, a, b, a, c]
      ngram_counts: [0, 1]
      ngram_indexes: [2, 1, 0]
      min_gram_length: 1
      max_gram_length: 2
      max_skip_count: 1
      mode: TF
    expect: [{type: "f32[3]", data: [1, 1, 2]}]
  - given:
      X: {type: "i32[2,2]", data: [7, 7, 8, 9]}
      pool_int64s: [7, 8]
      ngram_counts: [0]
      ngram_indexes: [1, 0]
      min_gram_length: 1
      max_gram_length: 1
      max_skip_count: 0
      mode: IDF
      weights: [0.5, 3.0]
    expect: [{type: "f32[2,2]", data: [0, 0.5, 3, 0]}]
