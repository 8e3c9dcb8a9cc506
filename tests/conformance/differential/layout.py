"""Reshaping, joining, repeating and padding."""

import math

import numpy as np
from draw import Case, Draw, ints


def whole(draw: Draw, op: str) -> Case:
    return Case([draw.data(0)], draw.some(start=draw.randint(-6, 6), end=draw.randint(-6, 6)))


def reshape(draw: Draw, op: str) -> Case:
    x = draw.data(0)
    factors = draw.sample([*x.shape, 1], x.ndim + 1) if draw.flag() else list(x.shape)
    cuts = sorted(draw.sizes(draw.randint(0, 3), 0, len(factors)))
    dims = [math.prod(factors[start:end]) for start, end in zip([0, *cuts], [*cuts, None])]
    attrs = draw.some(allowzero=draw.flag())
    if not attrs.get("allowzero"):
        dims = [0 if x.shape[axis : axis + 1] == (size,) and draw.flag() else size for axis, size in enumerate(dims)]
    if draw.flag():
        dims[draw.randrange(len(dims))] = -1
    return Case([x, ints([] if x.size == 1 and draw.flag() else dims)], attrs)


def flatten(draw: Draw, op: str) -> Case:
    x = draw.data(0)
    return Case([x], draw.some(axis=draw.randint(-x.ndim if draw.opset >= 11 else 0, x.ndim)))


def squeeze(draw: Draw, op: str) -> Case:
    shape = draw.shape(0)
    axes = draw.axes(len(shape))
    for axis in axes:
        shape[axis] = 1
    listed = draw.choice([axes, axes, axes, [], None])
    return Case(
        [draw.tensor(shape), None if listed is None else ints(listed)], departure="no axes" if listed == [] else None
    )


def unsqueeze(draw: Draw, op: str) -> Case:
    shape = draw.shape()
    axes = draw.axes(len(shape))
    return Case([draw.tensor(shape[len(axes) :]), ints(axes)])


def transpose(draw: Draw, op: str) -> Case:
    x = draw.data(0)
    return Case([x], draw.some(perm=draw.sample(range(x.ndim), x.ndim)))


def blocks(draw: Draw, op: str) -> Case:
    side, (n, c, h, w) = draw.randint(1, 3), draw.sizes(4, draw.choice([0, 1, 1, 1]), 3)
    shape = [n, c * side * side, h, w] if op == "DepthToSpace" else [n, c, h * side, w * side]
    return Case([draw.tensor(shape)], {"blocksize": side} | draw.some(mode=draw.choice(["DCR", "CRD"])))


def concat(draw: Draw, op: str) -> Case:
    shape, parts = draw.shape(), []
    axis = draw.axis(len(shape))
    for _ in range(draw.randint(1, 4)):
        shape[axis] = draw.randint(0, 3)
        parts.append(draw.tensor(shape))
    return Case(parts, {"axis": axis})


def split(draw: Draw, op: str) -> Case:
    shape, parts = draw.shape(), draw.randint(1, 4)
    axis = draw.axis(len(shape))
    if draw.flag():
        shape[axis] = draw.randint(1, 12) if draw.has("num_outputs") else shape[axis] * parts
        return Case([draw.tensor(shape)], {"axis": axis, "num_outputs": parts}, parts)
    cuts = [0, *sorted(draw.sizes(parts - 1, 0, shape[axis])), shape[axis]]
    return Case([draw.tensor(shape), np.diff(cuts)], {"axis": axis}, parts)


def expand(draw: Draw, op: str) -> Case:
    shape = draw.shape(0)
    return Case([draw.tensor(draw.stretchable(shape)), ints(draw.stretchable(shape))])


def tile(draw: Draw, op: str) -> Case:
    x = draw.data(0)
    return Case([x, ints(draw.sizes(x.ndim, draw.choice([0, 1, 1]), 2))])


def pad(draw: Draw, op: str) -> Case:
    x = draw.data()
    axes = draw.maybe(draw.axes(x.ndim)) if draw.has("axes") else None
    pads = ints(draw.sizes(2 * len(axes or x.shape), draw.choice([-1, 0, 0]), draw.randint(1, 3)))
    mode = draw.choice(["constant", "reflect", "edge", "wrap"][: 4 if draw.opset >= 19 else 3])
    inputs = [x, pads, draw.maybe(draw.tensor([])), axes and np.array(axes, draw.dtype(3))]
    case = Case(inputs, draw.some(mode=mode, value=1.5))
    sizes, lacks_source = list(x.shape), False
    for axis, *amounts in zip(axes or range(x.ndim), *pads.reshape(2, -1)):
        sizes[axis] += sum(amounts)
        lacks_source |= x.shape[axis] + sum(min(amount, 0) for amount in amounts) < min(sizes[axis], 1)
    if case.attrs.get("mode", "constant") != "constant" and lacks_source and 0 in sizes:
        case.departure = "an empty result with nothing to copy"
    return case


def center_crop_pad(draw: Draw, op: str) -> Case:
    x = draw.data()
    attrs = draw.some(axes=draw.axes(x.ndim))
    return Case([x, draw.integers([len(attrs.get("axes", x.shape))], 1, 7, draw.dtype(1))], attrs)


GENERATORS = {
    **dict.fromkeys(["Identity", "Shape", "Size"], whole),
    **dict.fromkeys(["DepthToSpace", "SpaceToDepth"], blocks),
    "Reshape": reshape,
    "Flatten": flatten,
    "Squeeze": squeeze,
    "Unsqueeze": unsqueeze,
    "Transpose": transpose,
    "Concat": concat,
    "Split": split,
    "Expand": expand,
    "Tile": tile,
    "Pad": pad,
    "CenterCropPad": center_crop_pad,
}
