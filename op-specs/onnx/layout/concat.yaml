op: Concat
since: 4
template: any_basic_type
summary: Join tensors along an axis.
inputs:
  inputs:
    type: T[*]
    variadic: true
    doc: Tensors that agree on every other axis.
attrs:
  axis:
    type: int
    doc: The axis to join along. A negative one counts from the end.
let:
  first: inputs[0].shape
  at: wrap_axis(axis, first.len())
constraints:
  - check: inputs.all(|x| x.rank == inputs[0].rank)
    message: the inputs must have one rank, got {inputs.map(|x| x.rank)}
  - check: inputs.all(|x| x.shape.without([at]) == first.without([at]))
    message: the inputs may differ only on axis {axis}
outputs:
  concat_result:
    type: T[..first.with(at, inputs.map(|x| x.shape[at]).sum())]
    doc: The inputs, one after another.
kernel:
  formula:
    start[k < inputs.len()]: start.get(k - 1).map_or(0, |before| before + inputs[k - 1].shape[at])
    concat_result[..p]: |
      let k = (0..inputs.len()).filter(|k| start[k] <= p[at]).max();
      inputs[k][..p.with(at, p[at] - start[k])]
tuned: rust
versions:
  11: {note: ONNX defines negative axes.}
examples:
  - given: {inputs: ["f32[b,past,64]", "f32[b,1,64]"], axis: -2}
    expect: ["f32[b,past+1,64]"]
  - doc: One input's dim tells what another leaves open.
    given: {inputs: ["f32[?,2]", "f32[5,3]"], axis: 1}
    expect: ["f32[5,5]"]
  - given:
      inputs: [{type: "i32[2,1]", data: [1, 2]}, {type: "i32[2,0]", data: []}, {type: "i32[2,2]", data: [3, 4, 5, 6]}]
      axis: 1
    expect: [{type: "i32[2,3]", data: [1, 3, 4, 2, 5, 6]}]
  - given: {inputs: ["f32[2,3]", "f32[3,3]"], axis: 1}
    error: may differ only on axis 1
  - given: {inputs: ["f32[2,3]", "f32[3]"], axis: 0}
    error: must have one rank
