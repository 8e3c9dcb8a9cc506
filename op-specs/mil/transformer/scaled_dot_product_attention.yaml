op: scaled_dot_product_attention
since: 18
summary: Average the values, weighted by how well their keys match each query.
doc: >
  A score is the dot product of a query and a key, divided by the square root of their length. The
  weights are the softmax of a query's scores. A query whose keys are all masked gives NaN.
types:
  T: [f16, f32]
  M: [bool, f16, f32]
inputs:
  query:
    type: T[..batch, l, e]
    doc: The queries, with at least one batch axis.
  key:
    type: T[..batch, s, e]
    doc: The keys.
  value:
    type: T[..batch, s, v]
    doc: A value for each key.
  attn_mask:
    type: M[.., s]
    optional: true
    doc: >
      Floats to add to the scores, or bools that are true where a query may see a key. All axes but
      the last are broadcast.
let:
  queries: "[..batch, l]"
  mask_rows: attn_mask.map_or([], |mask| mask.shape[..-1])
  mask_is_bool: attn_mask.is_some_and(|mask| mask.dtype == bool)
constraints:
  - check: query.rank >= 3
    message: query, key and value must have a rank of at least 3, got {query.rank}
  - check: >
      mask_rows.len() <= queries.len()
        && (1..=mask_rows.len()).all(|a| mask_rows[-a] == 1 || mask_rows[-a] == queries[-a])
    message: the mask's leading axes {mask_rows} do not broadcast to {queries}
outputs:
  y:
    type: T[..batch, l, v]
    doc: A blend of the values for each query.
cost: queries.product() * s * (e + v)
kernel:
  formula:
    score[..b < batch, i < l, j < s]: |
      let offset = attn_mask.map_or(0, |mask| {
        let entry = mask[..broadcast_from([..b, i], mask_rows), j];
        if !mask_is_bool { entry } else if entry == 0 { -INFINITY } else { 0 }
      });
      (0..e).map(|p| query[..b, i, p] * key[..b, j, p]).sum() / sqrt(e) + offset
    top[..q < queries]: (0..s).map(|j| score[..q, j]).max()
    weight[..q < queries, j < s]: exp(score[..q, j] - top[..q])
    total[..q < queries]: (0..s).map(|j| weight[..q, j]).sum()
    y[..b, i, p]: (0..s).map(|j| weight[..b, i, j] * value[..b, j, p]).sum() / total[..b, i]
examples:
  - given:
      query: {type: "f32[1,1,4]", data: [1, 1, 1, 1]}
      key: {type: "f32[1,2,4]", data: [0, 0, 0, 0, 1, 1, 0, 0]}
      value: {type: "f32[1,2,1]", data: [0, 10]}
    expect: [{type: "f32[1,1,1]", data: [7.310586]}]
  - doc: The first query sees only the first key.
    given:
      query: {type: "f32[1,2,1]", data: [1, 1]}
      key: {type: "f32[1,2,1]", data: [3, 3]}
      value: {type: "f32[1,2,1]", data: [2, 6]}
      attn_mask: {type: "bool[2,2]", data: [true, false, true, true]}
    expect: [{type: "f32[1,2,1]", data: [2, 4]}]
  - given: {query: "f16[n,8,t,64]", key: "f16[n,8,s,64]", value: "f16[n,8,s,32]", attn_mask: "f16[n,1,1,s]"}
    expect: ["f16[n,8,t,32]"]
  - given: {query: "f32[1,2,4]", key: "f32[1,3,4]", value: "f32[1,3,4]", attn_mask: "f32[5,2,3]"}
    error: do not broadcast to [1, 2]
