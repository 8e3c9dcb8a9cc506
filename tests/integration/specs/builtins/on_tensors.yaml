op: on_tensors
summary: Succeeds if the example of each built-in on tensors and graphs is true.
inputs:
  x: i64[2, 3]
attrs:
  add: graph
  double: graph
  small: graph
outputs:
  y: bool[]
constraints:
  - check: "x.split(1, [1, 2])[1].values == [2, 3, 5, 6]"
  - check: "x.unstack(0)[1].values == [4, 5, 6]"
  - check: "x.zeros().values == [0; 6]"
  - check: "[x, x].concat(-1).shape == [2, 6]"
  - check: "[x, x, x].stack(1).shape == [2, 3, 3]"
  - check: "!x.is_sequence()"
  - check: "sequence_of([x, x]).members().len() == 2"
  - check: "x.has_element()"
  - check: "optional_of(x).element().rank == 2"
  - check: "sequence_of([x]).is_sequence()"
  - check: "optional_of(x).has_element()"
  - check: "!none_like(x).has_element()"
  - check: "!map_of([7, 8, 9], x.unstack(0)[0]).is_sequence()"
  - check: "!map_of([\"a\", \"b\"], x.unstack(1)[0]).is_sequence()"
  - check: "map_of([7, 8], x.unstack(1)[0]).look_up([8, 9]).values == [4, 0]"
  - check: "map_of([\"a\", \"b\"], x.unstack(1)[0]).look_up([\"b\"]).value == 4"
  - check: "map_of([7, 8], x.unstack(1)[0]).keys() == [7, 8]"
  - check: "x.cast(f32).dtype == f32"
  - check: "add.call([x, x])[0].values[2] == 6"
  - check: "choose(true, add, double, [x, x]).len() == 2"
  - check: "double.repeat(3, true, [x]).0[0].values[0] == 8"
  - check: "add.repeat_while(small, [x, x]).len() == 2"
  - check: "add.scan([x], [[x, x]]).1[0][1].values[0] == 3"
