functions:
  scaled_size:
    doc: A size times a scale, rounded down. The product is exact, not rounded to `f32` first.
    params: {size: int, scale: float}
    body: floor(size * scale)

  linear_taps:
    doc: The two whole positions beside a point, each with its weight.
    params: {at: float}
    formula: "[(floor(at), 1 - (at - floor(at))), (floor(at) + 1, at - floor(at))]"

  cubic_weight:
    doc: The weight of cubic convolution at a distance, given its slope at a distance of 1.
    params: {distance: float, slope: float}
    formula: |
      if distance >= 2 { 0 }
      else if distance >= 1 { slope * (distance - 1) * pow(distance - 2, 2) }
      else { ((slope + 2) * distance - slope - 3) * distance * distance + 1 }

  interpolated:
    doc: A plane of a tensor at a point between its elements, with zeros all around it.
    params: {x: tensor, plane: ints, at: floats}
    formula: |
      let taps = at.zip(x.shape[plane.len()..]).map(|(p, size)| linear_taps(clamp(p, -2, size + 1)));
      positions([2; at.len()]).map(|corner| {
        let picked = taps.zip(corner).map(|(pair, k)| pair[k]);
        let weight = picked.map(|tap| tap.1).product();
        if weight == 0 { 0 } else { weight * x.get(..plane, ..picked.map(|tap| tap.0)).unwrap_or(0) }
      }).sum()

  grid_taps:
    doc: The indices that a grid's coordinate, from -1 to 1, reads along an axis, each with its weight.
    params: {coordinate: float, size: int, mode: string, padding: string, align_corners: bool}
    formula: |
      let margin = if align_corners { 0 } else { 0.5 };
      let exact = (coordinate + 1) / 2 * (size - 1 + 2 * margin) - margin;
      let at = if is_nan(exact) { unsupported("a coordinate is NaN") } else if padding == "reflection" { exact } else { clamp(exact, -3, size + 2) };
      let low = floor(at);
      let taps = match mode {
        "nearest" => [(low + (at - low > 0.5 || at - low == 0.5 && low % 2 == 1) as int, 1.0)],
        "cubic" | "bicubic" => (low - 1..=low + 2).map(|i| (i, cubic_weight(abs(i - at), -0.75))),
        _ => linear_taps(at),
      };
      let period = max(if align_corners { 2 * size - 2 } else { 2 * size }, 1);
      taps.map(|(i, weight)| match padding {
        "border" => (clamp(i, 0, size - 1), weight),
        "reflection" => (min(i % period, (-i - !align_corners as int) % period), weight),
        _ => (i, weight),
      })

  unscaled:
    doc: >
      A distance in a resized axis as one in the original. A ratio of sizes is applied exactly. Any
      other scale is only as precise as an `f32`, so a near tie is taken to be one.
    params: {x: float, scale: float, old: int, new: int}
    formula: |
      let near = (x / scale) as f32;
      if scale == new as float / old { x * old / new } else if near % 0.5 == 0 && old < 2097152 { near } else { x / scale }

  resize_source:
    doc: The point of the original axis that index `i` comes from. `start` and `end` are fractions of that axis.
    params: {mapping: string, i: int, scale: float, old: int, new: int, start: float, end: float}
    formula: |
      let (first, last) = (start * (old - 1), end * (old - 1));
      match mapping {
        "half_pixel" => unscaled(i + 0.5, scale, old, new) - 0.5,
        "pytorch_half_pixel" => if new == 1 { 0 } else { unscaled(i + 0.5, scale, old, new) - 0.5 },
        "half_pixel_symmetric" => (old - 1) / 2.0 + unscaled(i + 0.5 - new / 2.0, scale, old, new),
        "tf_half_pixel_for_nn" => unscaled(i + 0.5, scale, old, new),
        "asymmetric" => unscaled(i, scale, old, new),
        "align_corners" => if new == 1 { 0 } else { i * last / (new - 1) },
        _ => if new == 1 { (first + last) / 2 } else { first + i * (last - first) / (new - 1) },
      }

  resize_taps:
    doc: The indices that a point blends, each with its weight. A `narrowing` below 1 widens the filter.
    params: {at: float, size: int, mode: string, slope: float, narrowing: float, exclude_outside: bool}
    formula: |
      let reach = ceil(if mode == "cubic" { 2 } else { 1 } / narrowing);
      let taps = (floor(at) - reach + 1..=floor(at) + reach).map(|i| {
        let distance = abs(i - at) * narrowing;
        let weight = if mode == "cubic" { cubic_weight(distance, slope) } else { max(1 - distance, 0) };
        (clamp(i, 0, size - 1), if exclude_outside && (i < 0 || i >= size) { 0 } else { weight })
      });
      let total = taps.map(|tap| tap.1).sum();
      taps.filter(|tap| tap.1 != 0).map(|(i, weight)| (i, if total == 0 { weight } else { weight / total }))

  box_extent:
    doc: The lower and the upper end of a box along an axis, from two corners or from a center and a size.
    params: {a: float, b: float, centered: bool}
    body: if centered { (a - b / 2, a + b / 2) } else { (min(a, b), max(a, b)) }

  box_overlap:
    doc: The area that two boxes share, as a part of their union.
    params: {one: floats, other: floats, centered: bool}
    formula: |
      let sides = (0..2).map(|a| (box_extent(one[a], one[a + 2], centered), box_extent(other[a], other[a + 2], centered)));
      let shared = sides.map(|(p, q)| max(min(p.1, q.1) - max(p.0, q.0), 0)).product();
      let both = sides.map(|(p, _)| max(p.1 - p.0, 0)).product() + sides.map(|(_, q)| max(q.1 - q.0, 0)).product();
      if shared > 0 { shared / (both - shared) } else { 0 }

  nearest_index:
    doc: The whole position that is nearest to a point, by one of the ways of rounding that Resize has.
    params: {at: float, rounding: string}
    body: >
      match rounding {
        "round_prefer_floor" => ceil(at - 0.5),
        "round_prefer_ceil" => round(at),
        "ceil" => ceil(at),
        _ => floor(at),
      }
