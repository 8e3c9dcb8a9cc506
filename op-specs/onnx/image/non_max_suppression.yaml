op: NonMaxSuppression
since: 10
summary: Choose the boxes with the best scores, skipping those that overlap a chosen one.
doc: Each class of each image is on its own. Of equal scores, the earlier box goes first.
inputs:
  boxes:
    type: f32[n, count, 4]
    doc: The boxes of each image.
  scores:
    type: f32[n, classes, count]
    doc: The score of each box for each class.
  max_output_boxes_per_class:
    type: ["i64[]", "i64[1]"]
    optional: true
    doc: The most boxes to choose for a class in an image. It is 0 by default.
  iou_threshold:
    type: ["f32[]", "f32[1]"]
    optional: true
    doc: The most that the intersection of two chosen boxes may be of their union. It is 0 by default.
  score_threshold:
    type: ["f32[]", "f32[1]"]
    optional: true
    doc: What a score must exceed, if anything.
attrs:
  center_point_box:
    type: bool
    default: false
    doc: Whether a box is `x, y, width, height` around its center, or else two opposite corners.
let:
  most: clamp(max_output_boxes_per_class.map_or(0, |most| most.value), 0, count)
  overlap: iou_threshold.map_or(0.0, |overlap| overlap.value)
constraints:
  - check: overlap >= 0 && overlap <= 1
    message: iou_threshold must be from 0 to 1, got {overlap}
outputs:
  selected_indices:
    type: i64[between(0, n * classes * most), 3]
    doc: The image, the class and the index of each chosen box.
kernel:
  formula:
    # The box with the `k`th best score, and whether it is chosen.
    ranked[b < n, q < classes, k < count]: (0..count).map(|i| -scores[b, q, i]).argsort()[k]
    kept[b < n, q < classes, k < count]: |
      let i = ranked[b, q, k];
      let rivals = (0..k).filter(|j| kept[b, q, j]).map(|j| (0..4).map(|side| boxes[b, ranked[b, q, j], side]));
      score_threshold.is_none_or(|least| scores[b, q, i] > least.value)
        && rivals.len() < most
        && rivals.all(|rival| box_overlap(rival, (0..4).map(|side| boxes[b, i, side]), center_point_box) as f32 <= overlap)
    selected_indices[s < positions(scores.shape).filter(|p| kept[..p]).len(), part < 3]: |
      let p = positions(scores.shape).filter(|p| kept[..p])[s];
      if part < 2 { p[part] } else { ranked[..p] }
tuned: rust
versions:
  11: {}
examples:
  - given: {boxes: "f32[1,1000,4]", scores: "f32[1,80,1000]", max_output_boxes_per_class: 10}
    expect: ["i64[0..=800,3]"]
  - given:
      boxes: {type: "f32[1,3,4]", data: [0, 0, 4, 4, 4, 4, 0, 1, 5, 5, 6, 6]}
      scores: {type: "f32[1,1,3]", data: [0.8, 0.9, 0.1]}
      max_output_boxes_per_class: 5
      iou_threshold: 0.5
    expect: [{type: "i64[2,3]", data: [0, 0, 1, 0, 0, 2]}]
  - given: {boxes: "f32[1,3,4]", scores: "f32[1,1,3]", iou_threshold: 1.5}
    error: must be from 0 to 1
  - doc: A NaN is the worst score.
    given:
      boxes: {type: "f32[1,2,4]", data: [0, 0, 1, 1, 0, 0, 1, 1]}
      scores: {type: "f32[1,1,2]", data: [nan, -1]}
      max_output_boxes_per_class: 1
    expect: [{type: "i64[1,3]", data: [0, 0, 1]}]
