op: max_pool
since: 15
template: pool
with: {most_axes: 3}
summary: Take the greatest element of each window.
doc: >
  Padding never wins, and NaN only where there is nothing else. A window that holds no element of `x`
  gives negative infinity.
kernel:
  formula:
    y[i, q, ..place]: |
      let taps = positions(kernel).map(|tap| x.get(i, q, ..window_at(place, tap, steps, gaps, before)));
      let held = taps.filter(|tap| tap.is_some()).map(|tap| tap.unwrap_or(0));
      if !held.is_empty() && held.all(|v| is_nan(v)) { NAN } else { held.filter(|v| !is_nan(v)).max() }
examples:
  - given: {x: {type: "f32[1,1,3]", data: [-3, -1, -2]}, kernel_sizes: [2], pad_type: same}
    expect: [{type: "f32[1,1,3]", data: [-1, -1, -2]}]
  - given: {x: "f16[n,c,h,w]", kernel_sizes: [2, 2], strides: [2, 2], pad_type: valid, ceil_mode: true}
    expect: ["f16[n,c,(h+1)/2,(w+1)/2]"]
  - doc: A fourth window would start in the padding at the end, so it does not count.
    given: {x: "f32[1,1,5]", kernel_sizes: [2], strides: [2], pad_type: custom, pad: [1, 1], ceil_mode: true}
    expect: ["f32[1,1,3]"]
  - given: {x: "f32[1,1,5]", kernel_sizes: [2], pad_type: custom, pad: [0, 1], ceil_mode: true}
    error: the same padding at both ends
  - given: {x: "f32[1,1,5,5]", kernel_sizes: [2], pad_type: valid}
    error: must have 2 positive sizes
---
op: avg_pool
since: 15
template: [pool_divisor, pool]
with: {most_axes: 3}
summary: Take the mean of each window.
doc: What `ceil_mode` lets overhang the padding never counts, as in PyTorch.
let:
  inside_only: exclude_padding_from_average.value
kernel:
  formula:
    y[i, q, ..place]: |
      let counts = (0..r).map(|a| {
        let start = place[a] * steps[a] - before[a];
        let (low, high) = if inside_only { (0, spatial[a]) } else { (-before[a], spatial[a] + padding[a] - before[a]) };
        max(min(start + kernel[a], high) - max(start, low), 0)
      });
      let taps = positions(kernel).map(|tap| x.get(i, q, ..window_at(place, tap, steps, gaps, before)).unwrap_or(0));
      taps.sum() / counts.product()
examples:
  - given: {x: {type: "f32[1,1,3]", data: [2, 4, 8]}, kernel_sizes: [2], pad_type: same_lower}
    expect: [{type: "f32[1,1,3]", data: [1, 3, 6]}]
  - given:
      x: {type: "f32[1,1,3]", data: [2, 4, 8]}
      kernel_sizes: [2]
      pad_type: same_lower
      exclude_padding_from_average: true
    expect: [{type: "f32[1,1,3]", data: [2, 3, 6]}]
  - given: {x: {type: "f32[1,1,3]", data: [2, 4, 8]}, kernel_sizes: [2], strides: [2], pad_type: valid, ceil_mode: true}
    expect: [{type: "f32[1,1,2]", data: [3, 8]}]
  - given: {x: "f16[n,c,h,w]", kernel_sizes: [3, 3], strides: [2, 1], pad_type: same}
    expect: ["f16[n,c,(h+1)/2,w]"]
---
op: l2_pool
since: 15
template: pool
with: {most_axes: 2}
summary: Take the Euclidean length of each window.
kernel:
  formula:
    y[i, q, ..place]: |
      let taps = positions(kernel).map(|tap| x.get(i, q, ..window_at(place, tap, steps, gaps, before)).unwrap_or(0));
      sqrt(taps.map(|v| v * v).sum())
examples:
  - given: {x: {type: "f32[1,1,3]", data: [5, -12, 9]}, kernel_sizes: [2], pad_type: valid}
    expect: [{type: "f32[1,1,2]", data: [13, 15]}]
  - given: {x: "f32[1,1,4,4,4]", kernel_sizes: [2, 2, 2], pad_type: valid}
    error: 1 to 2 spatial axes
