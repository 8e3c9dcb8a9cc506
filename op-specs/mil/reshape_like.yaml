op: reshape_like
since: 16
summary: Reshape a tensor to dims taken from the shapes of other tensors.
doc: >
  The new shape joins a slice of each reference's shape. Negative and overlong indices work as in
  Python. Unlike Core ML, this rejects tuples of different lengths and element counts that overflow.
types:
  T: element
  R: element
inputs:
  x:
    type: T[*]
    doc: The tensor to reshape.
  ref_tensors:
    type: R[*]
    variadic: true
    mixed: true
    shape_only: true
    doc: The tensors whose shapes are sliced.
  begins:
    type: i32[]
    variadic: true
    const: true
    doc: Where each slice starts.
  ends:
    type: i32[]
    variadic: true
    const: true
    doc: Where each slice stops.
  end_masks:
    type: bool[]
    variadic: true
    const: true
    doc: Whether each slice runs to the last dim instead.
let:
  lengths: "[ref_tensors.len(), begins.len(), ends.len(), end_masks.len()]"
  dims: >
    ref_tensors.enumerate().flat_map(|(i, reference)| {
      let begin = begins[i].value;
      if end_masks[i].value { reference.shape[begin..] } else { reference.shape[begin..ends[i].value] }
    })
constraints:
  - check: lengths.all(|length| length == lengths[0])
    message: ref_tensors, begins, ends and end_masks must be equally long, got {lengths}
  - check: is_static(dims)
    message: the new shape must be static, got {dims}
  - check: dims.product() == x.size
    message: "{x.size} elements do not fill shape {dims}"
outputs:
  y:
    type: T[..dims]
    doc: The elements of `x` in the new shape.
kernel: view
versions:
  17:
    note: Takes integers of 8 and 16 bits.
    types:
      T: {add: [i8, i16, u8, u16]}
      R: {add: [i8, i16, u8, u16]}
examples:
  - given:
      x: f32[180]
      ref_tensors: ["f32[2,3,4]", "bool[1,5,6]"]
      begins: [0, 1]
      ends: [2, 0]
      end_masks: [false, true]
    expect: ["f32[2,3,5,6]"]
  - doc: Only the dims that are taken need to be known.
    given:
      x: {type: "i32[6]", data: [1, 2, 3, 4, 5, 6]}
      ref_tensors: ["f16[n,2,3]"]
      begins: [-2]
      ends: [9]
      end_masks: [false]
    expect: [{type: "i32[2,3]", data: [1, 2, 3, 4, 5, 6]}]
  - given: {x: "f32[6]", ref_tensors: ["f32[2,3]"], begins: [0, 0], ends: [2], end_masks: [false]}
    error: must be equally long
  - given: {x: "f32[6]", ref_tensors: ["f32[n,3]"], begins: [0], ends: [2], end_masks: [false]}
    error: must be static
  - given: {x: "f32[7]", ref_tensors: ["f32[2,3]"], begins: [0], ends: [2], end_masks: [false]}
    error: 7 elements do not fill shape [2, 3]
  - given: {x: "u8[6]", ref_tensors: ["i16[2,3]"], begins: [0], ends: [2], end_masks: [false]}
    expect: ["u8[2,3]"]
