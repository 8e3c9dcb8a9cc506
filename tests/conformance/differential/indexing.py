"""Slicing, gathering, scattering and searching."""

import numpy as np
from draw import Case, Draw, ints


def positions(draw: Draw, shape, size: int) -> np.ndarray:
    return draw.integers(shape, -size if draw.opset >= 11 else 0, size, draw.dtype(1))


def slice_(draw: Draw, op: str) -> Case:
    x, limits = draw.data(), np.iinfo(draw.dtype(1))
    axes = draw.maybe(draw.axes(x.ndim))
    count = len(axes) if axes else draw.randint(1, x.ndim)
    starts, ends = (draw.choices([*range(-7, 8), limits.min, limits.max], k=count) for _ in range(2))
    steps = draw.choices([-3, -2, -1, -1, 1, 1, 2, 3, 2**31 - 1], k=count) if draw.random() < 0.7 else None
    case = Case([x, *(values and np.array(values, limits.dtype) for values in (starts, ends, axes, steps))])
    if any(step < 0 and end == limits.max for step, end in zip(steps or [], ends)):
        case.departure = "the greatest integer ends a backward slice"
    return case


def gather(draw: Draw, op: str) -> Case:
    shape = draw.shape()
    axis = draw.axis(len(shape))
    shape[axis] = draw.randint(1, 5)
    return Case(
        [draw.tensor(shape), positions(draw, draw.sizes(draw.randint(0, 2), 0, 3), shape[axis])], {"axis": axis}
    )


def reduction(draw: Draw) -> dict:
    known = 6 if draw.opset >= 29 else 5 if draw.opset >= 18 else 3
    return draw.some(reduction=draw.choice(["none", "add", "mul", "max", "min", "mean"][:known]))


def elements(draw: Draw, op: str) -> Case:
    x = draw.data(least_size=1, odd=0)
    axis = draw.axis(x.ndim)
    shape = [draw.randint(1, size) for size in x.shape]
    shape[axis] = draw.randint(0, 6)
    return Case(
        [x, positions(draw, shape, x.shape[axis]), draw.tensor(shape)][: len(draw.schema.inputs)],
        {"axis": axis} | reduction(draw),
    )


def tuples(draw: Draw, op: str) -> Case:
    x = draw.data(least_size=1, odd=0)
    batch = draw.randrange(x.ndim) if draw.has("batch_dims") else 0
    shape, end = [*x.shape[:batch], *draw.sizes(draw.randint(0, 2), draw.flag(), 3)], draw.randint(batch + 1, x.ndim)
    indices = np.stack([positions(draw, shape, size) for size in x.shape[batch:end]], -1)
    if op == "GatherND":
        return Case([x, indices], {"batch_dims": batch})
    return Case([x, indices, draw.tensor([*shape, *x.shape[end:]])], reduction(draw))


def tensor_scatter(draw: Draw, op: str) -> Case:
    cache, mode = draw.data(2, 1), draw.choice(["linear", "circular"])
    axis, shape = draw.randrange(1, cache.ndim), list(cache.shape)
    shape[axis] = draw.randint(1, cache.shape[axis])
    starts = draw.integers([len(cache)], 0, 9 if mode == "circular" else cache.shape[axis] - shape[axis] + 1)
    return Case(
        [cache, draw.tensor(shape), draw.maybe(starts)], {"axis": axis - draw.flag() * cache.ndim, "mode": mode}
    )


def trilu(draw: Draw, op: str) -> Case:
    return Case([draw.data(2), draw.maybe(ints(draw.randint(-6, 6)))], draw.some(upper=draw.flag()))


def reverse_sequence(draw: Draw, op: str) -> Case:
    x, time = draw.data(2), draw.flag()
    lengths = draw.integers([x.shape[1 - time]], 0, x.shape[time] + 1)
    return Case([x, lengths], {"time_axis": time, "batch_axis": 1 - time})


def repetitive(draw: Draw, shape) -> np.ndarray:
    return draw.integers(shape, 0 if draw.dtype().kind == "u" else -1, 2, draw.dtype())


def nonzero(draw: Draw, op: str) -> Case:
    x = repetitive(draw, draw.shape(0)) if draw.flag() else draw.data(odd=1)
    return Case([x], departure="a scalar" if x.ndim == 0 else None)


def compress(draw: Draw, op: str) -> Case:
    x = draw.data()
    attrs = draw.some(axis=draw.axis(x.ndim))
    size = x.shape[attrs["axis"]] if attrs else x.size
    return Case([x, draw.integers([draw.choice([size, draw.randint(0, size)])], 0, 2, bool)], attrs)


def unique(draw: Draw, op: str) -> Case:
    x = repetitive(draw, draw.shape(least_size=1)[:3])
    return Case([x], draw.some(axis=draw.axis(x.ndim), sorted=draw.flag()), draw.randint(1, 4))


GENERATORS = {
    **dict.fromkeys(["GatherElements", "Scatter", "ScatterElements"], elements),
    **dict.fromkeys(["GatherND", "ScatterND"], tuples),
    "Slice": slice_,
    "Gather": gather,
    "TensorScatter": tensor_scatter,
    "Trilu": trilu,
    "ReverseSequence": reverse_sequence,
    "NonZero": nonzero,
    "Compress": compress,
    "Unique": unique,
}
