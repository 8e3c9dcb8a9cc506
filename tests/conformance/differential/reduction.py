"""Reductions, running totals, selections, softmaxes and losses."""

import numpy as np
from draw import Case, Draw, ints, is_float

KINDS = ["L1", "L2", "LogSum", "LogSumExp", "Max", "Mean", "Min", "Prod", "Sum", "SumSquare"]


def reduce(draw: Draw, op: str) -> Case:
    x = draw.data(0, odd=0.3 if is_float(draw.dtype()) or op in ("ReduceMin", "ReduceMax") else 0)
    x = np.abs(x) + x.dtype.type(1) if op == "ReduceLogSum" else x
    axes = draw.choice([ints(draw.axes(x.ndim))] * 3 + [ints([]), None])
    case = Case([x, axes], draw.some(keepdims=draw.flag(), noop_with_empty_axes=draw.flag()))
    if op == "ReduceMean" and not x.size:
        case.departure = "no elements"
    elif op in ("ReduceMin", "ReduceMax", "ReduceLogSumExp") and is_float(x.dtype) and np.isnan(x).any():
        case.departure = "NaN"
    elif op == "ReduceLogSumExp" and not is_float(x.dtype):
        case.departure = "integers"
    elif op == "ReduceProd" and not is_float(x.dtype) and np.prod(np.maximum(abs(x), 1), dtype=float) >= 2**31:
        case.departure = "a product that may not fit"
    return case


def tied(draw: Draw) -> np.ndarray:
    x = draw.data(least_size=1, odd=0 if is_float(draw.dtype()) else 0.3)
    return np.round(x) if is_float(x.dtype) else x


def arg_reduce(draw: Draw, op: str) -> Case:
    x = tied(draw)
    return Case([x], draw.some(axis=draw.axis(x.ndim), keepdims=0, select_last_index=1))


def top_k(draw: Draw, op: str) -> Case:
    x = tied(draw)
    attrs = draw.some(axis=draw.axis(x.ndim), largest=draw.flag())
    return Case([x, ints([draw.randint(0, x.shape[attrs.get("axis", -1)])])], attrs, 2)


def cumulative(draw: Draw, op: str) -> Case:
    x = draw.data(odd=0.3 if draw.dtype().itemsize > 2 else 0)
    axis = draw.axis(x.ndim)
    if op == "LogCumSumExp":
        return Case([x], {"axis": axis})
    return Case([x, np.array(axis, draw.dtype(1))], draw.some(exclusive=draw.flag(), reverse=draw.flag()))


def softmax(draw: Draw, op: str) -> Case:
    x = tied(draw) if op == "Hardmax" else draw.data()
    if op == "LogSoftmax":
        # With these in a group, onnxruntime's results differ between its float types.
        x[np.isnan(x) | (x == np.inf)] = 0
    attrs = {"axis": draw.axis(x.ndim)}
    return Case([x], attrs if x.ndim == 1 else draw.some(**attrs))


def loss(draw: Draw, op: str) -> Case:
    n, classes, *places = shape = draw.shape(2, 1)
    attrs = draw.some(reduction=draw.choice(["none", "sum", "mean"]), ignore_index=draw.randint(-1, 1))
    labels = draw.integers([n, *places], min(attrs.get("ignore_index", 0), 0), classes, draw.dtype(1))
    return Case([draw.floats(shape), labels, draw.maybe(np.abs(draw.floats([classes])))], attrs, draw.randint(1, 2))


GENERATORS = {
    **{f"Reduce{kind}": reduce for kind in KINDS},
    **dict.fromkeys(["ArgMax", "ArgMin"], arg_reduce),
    **dict.fromkeys(["CumSum", "CumProd", "LogCumSumExp"], cumulative),
    **dict.fromkeys(["Softmax", "LogSoftmax", "Hardmax"], softmax),
    **dict.fromkeys(["NegativeLogLikelihoodLoss", "SoftmaxCrossEntropyLoss"], loss),
    "TopK": top_k,
}
