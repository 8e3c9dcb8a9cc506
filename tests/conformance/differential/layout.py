"""Slicing, padding, splitting and gathering."""

import numpy as np
from draw import Case, Draw, ints

INT64_MAX = 2**63 - 1


def slice_(draw: Draw, op: str) -> Case:
    x = draw.data(0)
    axes = draw.axes(x.ndim)
    places = [*range(-7, 8), INT64_MAX, -INT64_MAX - 1]
    starts, ends, steps = (ints(draw.choices(among, k=len(axes))) for among in (places, places, [-3, -1, 1, 1, 2]))
    return Case(13, [x, starts, ends, ints(axes), steps])


def pad(draw: Draw, op: str) -> Case:
    x = draw.data()
    axes = draw.axes(x.ndim)
    pads = ints(draw.sizes(2 * len(axes), draw.choice([-1, 0]), 3))
    mode = draw.choice(["constant", "reflect", "edge", "wrap"])
    return Case(19, [x, pads, draw.maybe(draw.floats([])), ints(axes)], {"mode": mode})


def split(draw: Draw, op: str) -> Case:
    x, parts = draw.data(), draw.randint(1, 4)
    axis = draw.axis(x.ndim)
    if draw.flag():
        return Case(18, [x], {"axis": axis, "num_outputs": parts}, parts)
    cuts = [0, *sorted(draw.sizes(parts - 1, 0, x.shape[axis])), x.shape[axis]]
    return Case(draw.choice([13, 18]), [x, np.diff(cuts)], {"axis": axis}, parts)


def gather(draw: Draw, op: str) -> Case:
    x = draw.data()
    axis = draw.axis(x.ndim)
    shape = draw.sizes(draw.randint(0, 2), 0, 3)
    if op == "GatherElements":
        shape = [draw.randint(1, size) for size in x.shape]
        shape[axis] = draw.randint(1, 6)
    indices = draw.integers(shape, -x.shape[axis], x.shape[axis], draw.choice([np.int32, np.int64]))
    return Case(13, [x, indices], {"axis": axis})


def gather_nd(draw: Draw, op: str) -> Case:
    x = draw.data()
    batch = draw.randrange(x.ndim)
    shape = [*x.shape[:batch], *draw.sizes(draw.randint(0, 2), 1, 3)]
    columns = [draw.integers(shape, -size, size) for size in x.shape[batch : draw.randint(batch + 1, x.ndim)]]
    return Case(13, [x, np.stack(columns, -1)], {"batch_dims": batch})


GENERATORS = {
    "Slice": slice_,
    "Pad": pad,
    "Split": split,
    "Gather": gather,
    "GatherElements": gather,
    "GatherND": gather_nd,
}
