"""Normalizations."""

import numpy as np
from draw import Case, Draw, singles


def by_channel(draw: Draw, op: str) -> Case:
    groups = draw.randint(1, 3)
    channels = groups * draw.randint(1, 2)
    x = draw.floats([draw.randint(1, 3), channels, *draw.sizes(draw.randint(1, 3), 2, 4)])
    scale, bias, mean, deviation = draw.floats([4, channels])
    attrs = draw.some(epsilon=0.25)
    if op == "InstanceNormalization":
        return Case([x, scale, bias], attrs)
    if op == "GroupNormalization":
        return Case([x, scale, bias], attrs | {"num_groups": groups})
    if draw.has("spatial") and draw.flag():
        scale, bias, mean, deviation = draw.floats([4, *x.shape[1:]])
        attrs["spatial"] = 0
    training = int(draw.has("training_mode") and draw.flag())
    attrs |= {"training_mode": training} | draw.some(momentum=0.5)
    return Case([x, scale, bias, mean, deviation**2], attrs, 1 + 2 * training)


def by_row(draw: Draw, op: str) -> Case:
    x = draw.data(least_size=2, odd=0)
    axis = draw.axis(x.ndim)
    shape = [draw.choice([1, size, size]) for size in x.shape[draw.choice([0, axis]) :]]
    attrs = {"axis": axis} | draw.some(epsilon=0.25)
    if op == "RMSNormalization":
        return Case([x, draw.floats(shape)], attrs)
    return Case([x, draw.floats(shape), draw.maybe(draw.floats(shape))], attrs, draw.randint(1, 3))


def lp(draw: Draw, op: str) -> Case:
    x = draw.data(odd=0)
    return Case([x], draw.some(axis=draw.axis(x.ndim), p=draw.randint(1, 2)))


def lrn(draw: Draw, op: str) -> Case:
    attrs = {"size": draw.choice([1, 3, 5])} | draw.some(alpha=0.5, beta=0.25, bias=2.0)
    return Case([draw.floats(draw.sizes(4, 1, 5))], attrs)


def mean_variance(draw: Draw, op: str) -> Case:
    return Case([draw.floats(draw.sizes(4, 3, 4))], draw.some(axes=draw.axes(4)))


def dropout(draw: Draw, op: str) -> Case:
    """A ratio of 0 is the one way to train that is not random."""
    training = draw.flag()
    inputs = [draw.data(0), singles(0 if training else 0.25), np.array(training, bool)]
    return Case(inputs, outputs=draw.randint(1, 2) if draw.opset >= 12 else 1)


GENERATORS = {
    **dict.fromkeys(["BatchNormalization", "InstanceNormalization", "GroupNormalization"], by_channel),
    **dict.fromkeys(["LayerNormalization", "RMSNormalization"], by_row),
    "LpNormalization": lp,
    "LRN": lrn,
    "Dropout": dropout,
    "MeanVarianceNormalization": mean_variance,
}
