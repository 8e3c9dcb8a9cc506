"""Resampling, boxes and spectra."""

import numpy as np
from draw import Case, Draw, ints, is_float, singles

MAPPINGS = ["half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric", "tf_crop_and_resize"]


def images(draw: Draw, rank: int = 2) -> np.ndarray:
    return draw.tensor(draw.sizes(2, 1, 2) + draw.sizes(rank, 1, 10))


def scales(draw: Draw, least: float) -> list[float]:
    # Integers may go to onnx's reference, which misses the ties of a scale that is not exact.
    inexact = [0.6, 0.7, 1.3] if is_float(draw.dtype()) else []
    return draw.choices([scale for scale in (0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, *inexact) if scale >= least], k=2)


def resampling(draw: Draw, op: str) -> Case:
    x, mode = images(draw), draw.choice(["nearest", "linear", "cubic"])
    mode = mode if is_float(x.dtype) or draw.random() < 0.2 else "nearest"
    if draw.opset < 11:
        factors = singles([1, 1, *scales(draw, 1 if op == "Upsample" else 0)])
        return Case([x, factors], {"mode": mode.replace("cubic", "linear")})
    mapping = draw.choice(MAPPINGS + {11: ["tf_half_pixel_for_nn"], 19: ["half_pixel_symmetric"]}.get(draw.opset, []))
    attrs = {"mode": mode, "coordinate_transformation_mode": mapping} | draw.some(
        axes=draw.choice([[2, 3], [2, 3], [2, -1]])
    )
    # The axes that stay as they are, if they have to be listed.
    kept, absent = [] if "axes" in attrs else x.shape[:2], singles([]) if draw.opset == 11 else None
    roi = absent
    if mode == "nearest":
        attrs["nearest_mode"] = draw.choice(["round_prefer_floor", "round_prefer_ceil", "floor", "ceil"])
    else:
        attrs |= draw.some(antialias=draw.flag())
    if mode == "cubic":
        attrs |= draw.some(cubic_coeff_a=-0.5, exclude_outside=draw.flag())
    if mapping == "tf_crop_and_resize":
        corners = [draw.uniform(low, low + 0.5) for low in (-0.1, -0.1, 0.6, 0.6)]
        roi = singles([0] * len(kept) + corners[:2] + [1] * len(kept) + corners[2:])
        attrs |= draw.some(extrapolation_value=9.0)
    if draw.flag():
        return Case([x, roi, singles([1] * len(kept) + scales(draw, 0))], attrs)
    if not kept:
        attrs |= draw.some(keep_aspect_ratio_policy=draw.choice(["stretch", "not_larger", "not_smaller"]))
    return Case([x, roi, absent, ints([*kept, *draw.sizes(2, 1, 12)])], attrs)


def resize(draw: Draw, op: str) -> Case:
    case = resampling(draw, op)
    old = np.array(case.inputs[0].shape[2:])
    factors = case.inputs[-1][-2:].astype(float)
    if len(case.inputs) == 4:
        policy = case.attrs.get("keep_aspect_ratio_policy", "stretch")
        factors = {"stretch": np.asarray, "not_larger": np.min, "not_smaller": np.max}[policy](factors / old)
        new = np.floor(old * factors + 0.5)
        if policy != "stretch" and -1 in case.attrs["axes"]:
            case.departure = "an aspect ratio with a negative axis"
    else:
        new = np.floor(old * factors)
        if any(new != np.floor(singles(old * factors))):
            case.departure = "a size that f32 rounds up"
    crops = case.attrs.get("coordinate_transformation_mode") == "tf_crop_and_resize"
    if any((new == old) & ((factors != 1) | crops)):
        case.departure = "a resampled axis that keeps its size"
    if case.attrs["mode"] != "nearest" and not is_float(case.inputs[0].dtype):
        case.departure = "interpolated integers"
    return case


def grid_sample(draw: Draw, op: str) -> Case:
    rank, prefix = (2, "bi") if draw.opset < 20 else (draw.randint(2, 3), "")
    x = images(draw, rank)
    modes = ["nearest", f"{prefix}linear", f"{prefix}cubic"] if is_float(x.dtype) else ["nearest"]
    mode, padding = draw.choice(modes), draw.choice(["zeros", "border", "reflection"])
    grid = draw.floats([len(x), *draw.sizes(rank, 1, 3), rank])
    return Case([x, grid], {"mode": mode} | draw.some(padding_mode=padding, align_corners=draw.flag()))


def affine_grid(draw: Draw, op: str) -> Case:
    n, rank = draw.randint(1, 2), draw.randint(2, 3)
    size = ints([n, 3, *draw.sizes(rank, 2, 5)])
    return Case([draw.floats([n, rank, rank + 1]), size], draw.some(align_corners=draw.flag()))


def regions(draw: Draw, op: str) -> Case:
    x, count, (down, across) = images(draw), draw.randint(1, 3), draw.sizes(2, 1, 3)
    starts, image = 2 * draw.floats([count, 2]) + 2, draw.integers([count], 0, len(x))
    corners = np.hstack([starts, starts + 4 * abs(draw.floats([count, 2]))])
    attrs = draw.some(spatial_scale=draw.choice([0.5, 1.25]))
    if op == "MaxRoiPool":
        return Case([x, singles(np.column_stack([image, corners]))], attrs | {"pooled_shape": [down, across]})
    attrs |= draw.some(mode=draw.choice(["avg", "max"]), sampling_ratio=draw.randint(0, 2))
    attrs |= draw.some(output_height=down, output_width=across)
    return Case([x, corners, image], attrs | draw.some(coordinate_transformation_mode="output_half_pixel"))


def suppression(draw: Draw, op: str) -> Case:
    (n, classes), count = draw.sizes(2, 1, 2), draw.randint(1, 12)
    limits = [ints(draw.randint(0, 9)), draw.maybe(singles(draw.random() / 2)), draw.maybe(singles(-0.5))]
    scores = np.round(draw.floats([n, classes, count]), 1)
    return Case([draw.floats([n, count, 4]), scores, *limits], draw.some(center_point_box=draw.flag()))


def dft(draw: Draw, op: str) -> Case:
    rank, inverse, onesided = draw.randint(1, 2), draw.flag(), draw.flag()
    x = draw.floats([2, *draw.sizes(rank, 2, 9), 1 + (inverse if onesided else draw.flag())])
    length, axis = draw.maybe(np.array(draw.randint(2, 12), draw.dtype(1))), draw.randint(1, rank)
    attrs = {"inverse": inverse, "onesided": onesided}
    case = Case([x, length, draw.maybe(ints(axis))], attrs)
    if inverse and onesided and length is not None:
        case.departure = "a one-sided spectrum that is cut or padded"
    return case


def stft(draw: Draw, op: str) -> Case:
    length, onesided = draw.randint(2, 8), draw.flag()
    x = draw.floats([draw.randint(1, 2), draw.randint(8, 20), 1 if onesided else draw.randint(1, 2)])
    step, frame = (np.array(count, draw.dtype(1)) for count in (draw.randint(1, 4), length))
    return Case([x, step, draw.maybe(draw.floats([length])), frame], {"onesided": onesided})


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
