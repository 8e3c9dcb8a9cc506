op: ZipMap
summary: Pair the scores of each sample with the labels of the classes.
inputs:
  X:
    type: ["f32[?, ?]", "f32[?]"]
    doc: The scores of a sample in each row, or of one sample.
attrs:
  classlabels_int64s:
    type: ints
    optional: true
    doc: The label of each class, if labels are integers.
  classlabels_strings:
    type: strings
    optional: true
    doc: The label of each class, if labels are strings.
let:
  numbers: classlabels_int64s.unwrap_or([])
  names: classlabels_strings.unwrap_or([])
  rows: if X.rank == 1 { [X] } else { X.unstack(0) }
constraints:
  - check: numbers.is_empty() != names.is_empty()
    message: give the labels either as integers or as strings
  - check: X.shape[-1] == numbers.len() + names.len()
    message: there are {numbers.len() + names.len()} labels for {X.shape[-1]} scores
outputs:
  Z:
    type: seq<map<f32[*]>>
    values: rows.map(|row| if names.is_empty() { map_of(numbers, row) } else { map_of(names, row) })
    doc: For each sample, a map from each label to its score.
kernel: values
examples:
  - given: {X: "f32[n,2]", classlabels_strings: [cat, dog]}
    expect: ["seq<map<string,f32[]>[2]>[n]"]
  - given: {X: [0.25, 0.75], classlabels_int64s: [3, 7]}
    expect: ["seq<map<i64,f32[]>[2]>[1]"]
  - given: {X: "f32[n,3]", classlabels_int64s: [3, 7]}
    error: there are 2 labels for 3 scores
---
op: DictVectorizer
summary: Turn a map into a row with a column for each word of a vocabulary.
types:
  T: [i64, f32, f64, string]
inputs:
  X:
    type: map<T[*]>
    doc: A map whose keys are integers or strings.
attrs:
  int64_vocabulary:
    type: ints
    optional: true
    doc: The key of each column, if keys are integers.
  string_vocabulary:
    type: strings
    optional: true
    doc: The key of each column, if keys are strings.
let:
  numbers: int64_vocabulary.unwrap_or([])
  names: string_vocabulary.unwrap_or([])
constraints:
  - check: numbers.is_empty() != names.is_empty()
    message: give the vocabulary either as integers or as strings
outputs:
  Y:
    type: T[1, numbers.len() + names.len()]
    values: "[if names.is_empty() { X.look_up(numbers) } else { X.look_up(names) }].stack(0)"
    doc: The value of each key, or zero or the empty string where the map lacks it.
kernel: values
examples:
  - given: {X: "map<string,f32[]>", string_vocabulary: [red, green, blue]}
    expect: ["f32[1,3]"]
  - given: {X: "map<string,f32[]>", int64_vocabulary: [1]}
    error: is no map with keys of i64
---
op: CastMap
summary: Turn a map with integer keys into a row of its values, in the order of the keys.
doc: >
  Values are converted as by Cast. onnxruntime writes a float with six decimals, and fills a gap among
  strings with `0`.
types:
  T: [f32, string]
inputs:
  X:
    type: map<T[*]>
    doc: A map whose keys are integers.
attrs:
  cast_to:
    type: enum
    values: [TO_FLOAT, TO_STRING, TO_INT64]
    default: TO_FLOAT
    doc: The element type of the result.
  map_form:
    type: enum
    values: [DENSE, SPARSE]
    default: DENSE
    doc: With `SPARSE`, each key is the column of its value, and other columns hold zero or the empty string.
  max_map:
    type: int
    default: 1
    doc: The number of columns under `SPARSE`.
let:
  result: match cast_to { "TO_FLOAT" => f32, "TO_STRING" => string, "TO_INT64" => i64 }
  keys: X.keys().sorted()
  dense: X.look_up(keys).cast(result)
constraints:
  - check: max_map >= 0
    message: max_map must not be negative, got {max_map}
outputs:
  Y:
    type: (result)[1, if map_form == "DENSE" { keys.len() } else { max_map }]
    values: '[if map_form == "DENSE" { dense } else { map_of(keys, dense).look_up(0..max_map) }].stack(0)'
    doc: The values.
kernel: values
examples:
  - given: {X: "map<i64,string[]>", map_form: SPARSE, max_map: 5, cast_to: TO_INT64}
    expect: ["i64[1,5]"]
  - given: {X: "map<i64,f32[]>[3]"}
    expect: ["f32[1,3]"]
  - given: {X: "map<string,f32[]>"}
    error: is no map with keys of i64
