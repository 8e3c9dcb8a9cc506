"""Resampling, boxes and spectra."""

import numpy as np
from draw import Case, Draw, ints, singles

MAPPINGS = ["half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners", "asymmetric"]


def images(draw: Draw, rank: int = 2) -> np.ndarray:
    return draw.floats(draw.sizes(2, 1, 2) + draw.sizes(rank, 1, 10))


def scales(draw: Draw, least: float) -> list[float]:
    return draw.choices([scale for scale in (0.25, 0.5, 0.6, 0.7, 0.75, 1, 1.25, 1.3, 1.5, 2, 3) if scale >= least], k=2)


def resampling(draw: Draw, op: str) -> Case:
    x, mode = images(draw), draw.choice(["nearest", "linear", "cubic"])
    if op == "Upsample":
        return Case(9, [x, singles([1, 1, *scales(draw, 1)])], {"mode": draw.choice(["nearest", "linear"])})
    if mode != "cubic" and draw.random() < 0.15:
        return Case(10, [x, singles([1, 1, *scales(draw, 0)])], {"mode": mode})
    mapping, roi = draw.choice([*MAPPINGS, "tf_crop_and_resize"]), None
    attrs = {"mode": mode, "coordinate_transformation_mode": mapping, "axes": [2, 3]}
    if mode == "nearest":
        attrs["nearest_mode"] = draw.choice(["round_prefer_floor", "round_prefer_ceil", "floor", "ceil"])
    else:
        attrs |= draw.some(antialias=draw.flag())
    if mode == "cubic":
        attrs |= draw.some(cubic_coeff_a=-0.5, exclude_outside=draw.flag())
    if mapping == "tf_crop_and_resize":
        roi = singles([draw.uniform(low, low + 0.5) for low in (-0.1, -0.1, 0.6, 0.6)])
        attrs |= draw.some(extrapolation_value=9.0)
    if draw.flag():
        return Case(19, [x, roi, singles(scales(draw, 0))], attrs)
    attrs |= draw.some(keep_aspect_ratio_policy=draw.choice(["stretch", "not_larger", "not_smaller"]))
    return Case(19, [x, roi, None, ints(draw.sizes(2, 1, 12))], attrs)


def resize(draw: Draw, op: str) -> Case:
    case = resampling(draw, op)
    old = np.array(case.inputs[0].shape[2:])
    factors = case.inputs[-1][-2:].astype(float)
    if len(case.inputs) == 4:
        policy = case.attrs.get("keep_aspect_ratio_policy", "stretch")
        factors = {"stretch": np.asarray, "not_larger": np.min, "not_smaller": np.max}[policy](factors / old)
        new = np.floor(old * factors + 0.5)
    else:
        new = np.floor(old * factors)
        if any(new != np.floor(singles(old * factors))):
            case.departure = "a size that f32 rounds up"
    crops = case.attrs.get("coordinate_transformation_mode") == "tf_crop_and_resize"
    if any((new == old) & ((factors != 1) | crops)):
        case.departure = "a resampled axis that keeps its size"
    return case


def grid_sample(draw: Draw, op: str) -> Case:
    rank = draw.randint(2, 3)
    x = images(draw, rank)
    mode, padding = draw.choice(["nearest", "linear", "cubic"]), draw.choice(["zeros", "border", "reflection"])
    grid = draw.floats([len(x), *draw.sizes(rank, 1, 3), rank])
    return Case(20, [x, grid], draw.some(mode=mode, padding_mode=padding, align_corners=draw.flag()))


def affine_grid(draw: Draw, op: str) -> Case:
    n, rank = draw.randint(1, 2), draw.randint(2, 3)
    size = ints([n, 3, *draw.sizes(rank, 2, 4)])
    return Case(20, [draw.floats([n, rank, rank + 1]), size], draw.some(align_corners=draw.flag()))


def regions(draw: Draw, op: str) -> Case:
    x, count, (down, across) = images(draw), draw.randint(1, 3), draw.sizes(2, 1, 3)
    starts, image = 2 * draw.floats([count, 2]) + 2, draw.integers([count], 0, len(x))
    corners = np.hstack([starts, starts + 4 * abs(draw.floats([count, 2]))])
    attrs = draw.some(spatial_scale=draw.choice([0.5, 1.25]))
    if op == "MaxRoiPool":
        return Case(21, [x, singles(np.column_stack([image, corners]))], attrs | {"pooled_shape": [down, across]})
    attrs |= draw.some(mode=draw.choice(["avg", "max"]), sampling_ratio=draw.randint(0, 2))
    attrs |= draw.some(output_height=down, output_width=across)
    if draw.flag():
        return Case(10, [x, corners, image], attrs)
    return Case(16, [x, corners, image], attrs | draw.some(coordinate_transformation_mode="output_half_pixel"))


def suppression(draw: Draw, op: str) -> Case:
    (n, classes), count = draw.sizes(2, 1, 2), draw.randint(1, 12)
    limits = [ints(draw.randint(0, 9)), draw.maybe(singles(draw.random() / 2)), draw.maybe(singles(-0.5))]
    scores = np.round(draw.floats([n, classes, count]), 1)
    return Case(11, [draw.floats([n, count, 4]), scores, *limits], draw.some(center_point_box=draw.flag()))


def dft(draw: Draw, op: str) -> Case:
    rank, inverse, onesided = draw.randint(1, 2), draw.flag(), draw.flag()
    x = draw.floats([2, *draw.sizes(rank, 2, 9), 1 + (inverse if onesided else draw.flag())])
    length, axis = draw.maybe(ints(draw.randint(2, 12))), draw.randint(1, rank)
    attrs = {"inverse": inverse, "onesided": onesided}
    if draw.flag():
        return Case(17, [x, length], attrs | draw.some(axis=axis))
    return Case(20, [x, length, draw.maybe(ints(axis))], attrs)


def stft(draw: Draw, op: str) -> Case:
    length, onesided = draw.randint(2, 8), draw.flag()
    x = draw.floats([draw.randint(1, 2), draw.randint(8, 20), 1 if onesided else draw.randint(1, 2)])
    return Case(17, [x, ints(draw.randint(1, 4)), draw.maybe(draw.floats([length])), ints(length)], {"onesided": onesided})


GENERATORS = {
    "Resize": resize,
    "Upsample": resize,
    "GridSample": grid_sample,
    "AffineGrid": affine_grid,
    "MaxRoiPool": regions,
    "RoiAlign": regions,
    "NonMaxSuppression": suppression,
    "DFT": dft,
    "STFT": stft,
}
