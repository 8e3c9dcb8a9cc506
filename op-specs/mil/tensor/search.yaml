op: argsort
template: sorted_along_axis
with: {indices: "y[..p]"}
summary: List the positions along an axis in the order of their elements.
doc: >
  Of equal elements the earlier comes first, and NaN comes last. Unlike Core ML, this rejects an
  axis that is out of range.
inputs:
  x:
    type: T[..dims]
    doc: The tensor to sort.
  axis:
    type: i32[]
    const: true
    default: -1
    doc: The axis to sort along. A negative one counts from the end.
  ascending:
    type: bool[]
    const: true
    default: false
    doc: Whether the least element comes first, and not the greatest.
outputs:
  y:
    type: i32[..dims]
    doc: The positions.
examples:
  - given: {x: [2.0, 9.0, 2.0, 5.0]}
    expect: [{type: "i32[4]", data: [1, 3, 0, 2]}]
  - given: {x: "f16[b,n]", axis: 0, ascending: true}
    expect: ["i32[b,n]"]
  - given: {x: "f32[3]", axis: 1}
    error: out of range for rank 1
---
op: topk
template: sorted_along_axis
with: {indices: "indices[..p < picked]"}
summary: Pick the k greatest or least elements along an axis.
doc: Of equal elements the earlier comes first, and NaN comes last.
types:
  K: [i32]
inputs:
  x:
    type: T[..dims]
    doc: The tensor to pick from.
  k:
    type: K[]
    const: true
    default: 1
    doc: How many elements to pick.
  axis:
    type: i32[]
    const: true
    default: -1
    doc: The axis to pick along. A negative one counts from the end.
  ascending:
    type: bool[]
    const: true
    default: false
    doc: Whether to pick the least elements, and not the greatest.
  sort:
    type: bool[]
    const: true
    default: true
    since: 16
    doc: Whether the results must be in order. Here they always are.
  return_indices:
    type: bool[]
    const: true
    default: true
    since: 16
    doc: Whether there is a second output.
  output_indices_dtype:
    type: string[]
    const: true
    values: [int32, uint16]
    default: int32
    since: 17
    doc: The element type of `indices`.
let:
  picked: dims.with(at, k.value)
  is_narrow: output_indices_dtype.value == "uint16"
constraints:
  - check: 0 <= k.value && k.value <= dims[at]
    message: cannot pick {k.value} of {dims[at]} elements
  - check: return_indices.value || outputs.len() == 1 && !is_narrow
    message: without return_indices, there is one output and no type to choose for the indices
  - check: "!is_narrow || dims[at] <= 65536"
    message: positions on an axis of size {dims[at]} do not fit in uint16
outputs:
  values:
    type: T[..picked]
    doc: The picked elements, the most extreme first.
  indices:
    type: (if is_narrow { u16 } else { i32 })[..picked]
    optional: true
    doc: Where they are along the axis.
kernel:
  formula:
    values[..p]: x[..p.with(at, indices[..p])]
versions:
  16: {note: Adds `sort` and `return_indices`.}
  17:
    note: Takes integers of 8 and 16 bits, and adds `output_indices_dtype`.
    types:
      T: {add: [i8, i16, u8, u16]}
      K: {add: [i8, i16]}
examples:
  - given: {x: [2.0, 9.0, 4.0, 5.0], k: 2}
    expect: [{type: "f32[2]", data: [9, 5]}, {type: "i32[2]", data: [1, 3]}]
  - given: {x: {type: "i32[2,2]", data: [4, 1, 3, 2]}, axis: 0, ascending: true, return_indices: false}
    expect: [{type: "i32[1,2]", data: [3, 1]}]
  - given: {x: "f16[b,1000]", k: 5, output_indices_dtype: uint16}
    expect: ["f16[b,5]", "u16[b,5]"]
  - given: {x: "f32[3]", k: 4}
    error: cannot pick 4 of 3
---
op: non_zero
since: 15
summary: List the coordinates of the elements that are not zero.
types:
  T: element
inputs:
  x:
    type: T[..dims]
    doc: The tensor to search. NaN is not zero.
outputs:
  y:
    type: i32[0..=x.size, x.rank]
    doc: A row for each element found, in row-major order.
kernel:
  formula:
    count[]: positions(dims).filter(|p| x[..p] != 0).len()
    found[k < count[] as int]: |
      let from = found.get(k - 1).map_or(0, |i| i as int + 1);
      (from..x.size).find(|i| x[..unravel(i, dims)] != 0).unwrap_or(0)
    y[k < count[] as int, a < x.rank]: unravel(found[k] as int, dims)[a]
examples:
  - given: {x: {type: "f32[2,2]", data: [0, 3, -1, 0]}}
    expect: [{type: "i32[2,2]", data: [0, 1, 1, 0]}]
  - given: {x: "bool[4,5]"}
    expect: ["i32[0..=20,2]"]
---
op: non_maximum_suppression
since: 15
summary: Choose the boxes with the best scores, skipping those that overlap a chosen one.
doc: >
  A box's score is its best over the classes, and that class is its class. Of equal scores, the
  earlier box goes first. The best box of an image is always chosen, whatever its score. If fewer
  than `max_boxes` are chosen, the rest have zeros for coordinates and scores, and the index -1.
types:
  T: [f16, f32]
inputs:
  boxes:
    type: T[n, count, 4]
    doc: The boxes of each image, as the `x` and `y` of the center, the width and the height.
  scores:
    type: T[n, count, classes]
    doc: The score of each box for each class.
  iou_threshold:
    type: T[]
    const: true
    doc: The most that the intersection of two chosen boxes may be of their union.
  score_threshold:
    type: T[]
    const: true
    until: 16
    doc: The least score that a box needs.
  max_boxes:
    type: i32[]
    const: true
    doc: The most boxes to choose in an image.
  per_class_suppression:
    type: bool[]
    const: true
    default: false
    doc: Whether only boxes of the same class suppress one another.
let:
  most: max_boxes.value
  # Puts an image, a box and one of the box's numbers in the order of the axes.
  order: "[0, 1, 2]"
constraints:
  - check: most >= 0
    message: max_boxes must not be negative, got {most}
  - check: classes >= 1
    message: there must be at least one class
outputs:
  chosen_boxes:
    type: T[..[n, most, 4].pick(order)]
    doc: The chosen boxes, the best first.
  chosen_scores:
    type: T[..[n, most, classes].pick(order)]
    doc: Their scores.
  chosen_indices:
    type: i32[n, most]
    doc: Their positions among the boxes.
  chosen_count:
    type: i32[n]
    until: 16
    doc: How many were chosen in each image.
kernel:
  formula:
    class[b < n, i < count]: (0..classes).map(|q| scores[..[b, i, q].pick(order)]).argmax()
    score[b < n, i < count]: scores[..[b, i, class[b, i]].pick(order)]
    # The box with the `k`th best score, and whether it survives.
    ranked[b < n, k < count]: (0..count).map(|i| -score[b, i]).argsort()[k]
    kept[b < n, k < count]: |
      let i = ranked[b, k];
      let own = (0..4).map(|side| boxes[..[b, i, side].pick(order)]);
      k == 0 || score_threshold.is_none_or(|least| score[b, i] >= least[]) && (0..k)
        .filter(|j| kept[b, j] && (!per_class_suppression[] || class[b, ranked[b, j]] == class[b, i]))
        .map(|j| (0..4).map(|side| boxes[..[b, ranked[b, j], side].pick(order)]))
        .all(|rival| centered_box_overlap(rival, own) as f32 <= iou_threshold[])
    chosen_indices[b, s]: |
      let survivors = (0..count).filter(|k| kept[b, k]);
      if s < survivors.len() { ranked[b, survivors[s]] } else { -1 }
    chosen_boxes[..p]: boxes.get(..p.with(order[1], chosen_indices[p[0], p[order[1]]])).unwrap_or(0)
    chosen_scores[..p]: scores.get(..p.with(order[1], chosen_indices[p[0], p[order[1]]])).unwrap_or(0)
    chosen_count[b]: (0..most).filter(|s| chosen_indices[b, s] >= 0).len()
versions:
  17:
    note: The boxes are along the last axis. There is no `score_threshold`, and no count among the outputs.
    inputs:
      boxes: {type: "T[n, 4, count]"}
      scores: {type: "T[n, classes, count]"}
    let: {order: "[0, 2, 1]"}
examples:
  - doc: The first box overlaps the second, which is better. The last one's score is too low.
    version: 15
    given:
      boxes: {type: "f32[1,4,4]", data: [0, 0, 4, 4, 1, 0, 4, 4, 9, 9, 2, 2, 20, 20, 1, 1]}
      scores: {type: "f32[1,4,1]", data: [0.5, 0.75, 0.25, 0.125]}
      iou_threshold: 0.5
      score_threshold: 0.2
      max_boxes: 3
    expect:
      - {type: "f32[1,3,4]", data: [1, 0, 4, 4, 9, 9, 2, 2, 0, 0, 0, 0]}
      - {type: "f32[1,3,1]", data: [0.75, 0.25, 0]}
      - {type: "i32[1,3]", data: [1, 2, -1]}
      - {type: "i32[1]", data: [2]}
  - doc: Boxes of different classes both stay.
    given:
      boxes: {type: "f32[1,4,2]", data: [0, 1, 0, 0, 4, 4, 4, 4]}
      scores: {type: "f32[1,2,2]", data: [0.5, 0, 0, 0.75]}
      iou_threshold: 0.5
      max_boxes: 2
      per_class_suppression: true
    expect:
      - {type: "f32[1,4,2]", data: [1, 0, 0, 0, 4, 4, 4, 4]}
      - {type: "f32[1,2,2]", data: [0, 0.5, 0.75, 0]}
      - {type: "i32[1,2]", data: [1, 0]}
  - given: {boxes: "f32[n,4,k]", scores: "f32[n,80,k]", iou_threshold: 0.5, max_boxes: 10}
    expect: ["f32[n,4,10]", "f32[n,80,10]", "i32[n,10]"]
