"""Ops that map elements: math, logic, activations and casts."""

import numpy as np
from draw import DTYPES, Case, Draw, is_float
from onnx import helper

UNARY = """
    Abs Acos Acosh Asin Asinh Atan Atanh BitwiseNot Ceil Celu Cos Cosh Elu Erf Exp Expm1 Floor Gelu HardSigmoid
    HardSwish IsInf IsNaN LeakyRelu Log Log1p Mish Neg Not Reciprocal Relu Round Selu Shrink Sigmoid Sign Sin Sinh
    Softplus Softsign Sqrt Swish Tan Tanh ThresholdedRelu
"""
BROADCASTING = """
    Add And BitwiseAnd BitwiseOr BitwiseXor Equal Greater GreaterOrEqual Less LessOrEqual Mul Or Sub Where Xor
"""


def options(draw: Draw) -> dict:
    return draw.some(
        **{name: draw.choice([0.25, 0.5, 2.0]) for name in ("alpha", "beta", "gamma", "bias", "lambd")},
        approximate=draw.choice(["none", "tanh"]),
        detect_negative=draw.flag(),
        detect_positive=draw.flag(),
    )


def operands(draw: Draw, indices, odd: float = 0.3) -> list[np.ndarray]:
    shape = draw.shape(0)
    return [draw.tensor(draw.stretchable(shape), index, odd) for index in indices]


def unary(draw: Draw, op: str) -> Case:
    if op in ("Erf", "Shrink") and not is_float(draw.dtype()):
        # ONNX does not say how precisely these compute on integers, or what a result out of range is.
        return Case([draw.integers(draw.shape(0), 0, 4, draw.dtype())], draw.some(bias=1.0, lambd=1.5))
    x = draw.data(0, odd=0.5)
    is_half_nan = op == "Sign" and x.itemsize == 2 and np.isnan(x).any()
    return Case([x], options(draw), departure="NaN in 16 bits" if is_half_nan else None)


def broadcasting(draw: Draw, op: str) -> Case:
    return Case(operands(draw, range(len(draw.schema.inputs))))


def variadic(draw: Draw, op: str) -> Case:
    if draw.opset < 8:
        shape = draw.shape(0)
        return Case([draw.tensor(shape) for _ in range(draw.randint(1, 4))])
    return Case(operands(draw, [0] * draw.randint(1, 4), odd=0.3 if op in ("Min", "Max") else 0))


def gated(draw: Draw, op: str) -> Case:
    gate = draw.data(0, odd=0)
    return Case([gate, draw.tensor(gate.shape)], options(draw))


def prelu(draw: Draw, op: str) -> Case:
    x = draw.data(0)
    return Case([x, draw.tensor(draw.stretchable(x.shape))])


def division(draw: Draw, op: str) -> Case:
    a, b = operands(draw, [0, 1])
    if not is_float(b.dtype):
        # onnxruntime's process may die of these.
        b = np.where((b == 0) | (b == -1), 3, b).astype(b.dtype)
    return Case([a, b], {"fmod": int(draw.flag() or is_float(b.dtype) and draw.opset < 28)})


def power(draw: Draw, op: str) -> Case:
    x, y = operands(draw, [0, 1], odd=0.3 if is_float(draw.dtype(0)) and is_float(draw.dtype(1)) else 0)
    # An integer has no room for infinity or NaN.
    return Case([x, y] if is_float(x.dtype) else [np.abs(x), np.abs(y)])


def shift(draw: Draw, op: str) -> Case:
    x, y = operands(draw, [0, 1])
    amounts = draw.integers(y.shape, 0, 8 * x.itemsize + 2, y.dtype)
    return Case([x, amounts], {"direction": draw.choice(["LEFT", "RIGHT"])})


def clip(draw: Draw, op: str) -> Case:
    x, low, high = draw.data(0), draw.maybe(draw.tensor([])), draw.maybe(draw.tensor([]))
    is_unlimited = is_float(x.dtype) and np.isinf(x).any() and (low is None or high is None)
    return Case([x, low, high], departure="an infinity with no limit" if is_unlimited else None)


def cast(draw: Draw, op: str) -> Case:
    to = draw.dtype(1) if op == "CastLike" else helper.tensor_dtype_to_np_dtype(draw.output_type())
    # ONNX leaves a float undefined that does not fit in the integer type.
    is_risky = is_float(draw.dtype()) and to.kind in "iu"
    x = draw.data(0, odd=0 if is_risky else 0.6)
    if x.dtype.kind == "O" and to.kind != "O":
        x = draw.integers(x.shape, 0, 100).astype(str).astype(object)
    if is_risky:
        x = np.asarray(20 * (np.abs(x) if to.kind == "u" else x), x.dtype)
    return Case([x, np.zeros([1], to)]) if op == "CastLike" else Case([x], {"to": draw.output_type()})


def bit_cast(draw: Draw, op: str) -> Case:
    x = draw.data(0, odd=0)
    to = draw.choice([dtype for dtype in DTYPES.values() if dtype.itemsize == x.itemsize and dtype.kind not in "bO"])
    return Case([x], {"to": helper.np_dtype_to_tensor_dtype(to)})


GENERATORS = {
    **dict.fromkeys(UNARY.split(), unary),
    **dict.fromkeys(BROADCASTING.split(), broadcasting),
    **dict.fromkeys(["Min", "Max", "Sum", "Mean"], variadic),
    **dict.fromkeys(["GeGLU", "SwiGLU"], gated),
    **dict.fromkeys(["Div", "Mod"], division),
    **dict.fromkeys(["Cast", "CastLike"], cast),
    "PRelu": prelu,
    "Pow": power,
    "BitShift": shift,
    "Clip": clip,
    "BitCast": bit_cast,
}
