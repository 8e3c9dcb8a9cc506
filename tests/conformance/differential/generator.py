"""Ops that make new tensors."""

import numpy as np
from draw import Case, Draw, ints, is_float, singles
from onnx import helper, numpy_helper


def constant(draw: Draw, op: str) -> Case:
    dtype = helper.tensor_dtype_to_np_dtype(draw.output_type())
    value = numpy_helper.from_array(draw.integers([1] if op == "ConstantOfShape" else draw.shape(0), 0, 9, dtype))
    if op == "ConstantOfShape":
        return Case([ints(draw.shape(0))], draw.some(value=value))
    forms = {"value": value, "value_int": -3, "value_ints": [4, 2**40], "value_float": 0.1, "value_floats": [0.5, 2.0]}
    name = draw.choice([name for name in forms if draw.has(name)])
    return Case([], {name: forms[name]})


def range_(draw: Draw, op: str) -> Case:
    dtype = draw.dtype()
    unit = draw.choice([1, 0.1, 0.25, 0.3]) if is_float(dtype) else 1
    start, limit, delta = *draw.sizes(2, -20, 20), draw.choice([-3, -2, -1, 1, 1, 2, 7])
    offset = draw.choice([0, 2**52]) if dtype == np.int64 else 0
    return Case([np.array(number, dtype) for number in (offset + start * unit, offset + limit * unit, delta * unit)])


def eye_like(draw: Draw, op: str) -> Case:
    return Case([draw.tensor(draw.sizes(2, 0, 4))], draw.some(k=draw.randint(-5, 5), dtype=draw.output_type()))


def one_hot(draw: Draw, op: str) -> Case:
    depth, shape = draw.randint(1, 5), draw.shape()[:3]
    least = -depth - 2 if draw.opset >= 11 and draw.dtype().kind != "u" else 0
    indices = draw.integers(shape, least, depth + 2, draw.dtype())
    inputs = [indices, np.full([1] * (draw.random() < 0.2), depth, draw.dtype(1)), draw.tensor([2], 2)]
    return Case(inputs, draw.some(axis=draw.axis(len(shape) + 1)))


def window(draw: Draw, op: str) -> Case:
    attrs = draw.some(periodic=draw.flag(), output_datatype=draw.choice([1, 11]), alpha=0.75, beta=0.25)
    return Case([np.array(draw.randint(2, 12), draw.dtype())], attrs)


def mel_weights(draw: Draw, op: str) -> Case:
    counts = [np.array(count, draw.dtype()) for count in (draw.randint(1, 8), draw.randint(8, 64), 8000)]
    return Case([*counts, singles(draw.randint(0, 500)), singles(draw.randint(1000, 3900))])


GENERATORS = {
    **dict.fromkeys(["Constant", "ConstantOfShape"], constant),
    **dict.fromkeys(["HannWindow", "HammingWindow", "BlackmanWindow"], window),
    "Range": range_,
    "EyeLike": eye_like,
    "OneHot": one_hot,
    "MelWeightMatrix": mel_weights,
}
