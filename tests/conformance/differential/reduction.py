"""Reductions."""

import numpy as np
from draw import Case, Draw, ints

KINDS = ["L1", "L2", "LogSum", "LogSumExp", "Max", "Mean", "Min", "Prod", "Sum", "SumSquare"]


def reduce(draw: Draw, op: str) -> Case:
    x = draw.data(draw.choice([0, 1, 1]))
    x = np.abs(x) if op == "ReduceLogSum" else x
    axes, attrs = draw.axes(x.ndim), draw.some(keepdims=draw.flag())
    if draw.random() < 0.3:
        return Case(11, [x], attrs | draw.some(axes=axes))
    attrs |= draw.some(noop_with_empty_axes=draw.flag())
    return Case(18, [x, draw.choice([ints(axes), ints(axes), ints([]), None])], attrs)


def arg_reduce(draw: Draw, op: str) -> Case:
    x = np.round(draw.data())
    return Case(13, [x], draw.some(axis=draw.axis(x.ndim), keepdims=0, select_last_index=1))


GENERATORS = {"ArgMax": arg_reduce, "ArgMin": arg_reduce} | {f"Reduce{kind}": reduce for kind in KINDS}
