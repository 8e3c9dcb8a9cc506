"""Integers computed from shapes, as exporters write them."""

import numpy as np
from grow import Graph, Unfit
from onnx import TensorProto

LARGEST = 300


def pick(g: Graph, fits) -> str:
    """A tensor whose value fits in every run, most often a recent one."""
    names = [i.name for i in g.inputs] + g.computed()
    names = [name for name in names if fits(g.value(name)) and all(fits(run.values[name]) for run in g.runs)]
    names = [name for name in names if name not in g.extreme or g.value(name).dtype.kind != "f"]
    if not names:
        raise Unfit
    return g.choice(names[-3:] if g.random() < 0.6 else names)


def data(g: Graph, least_rank: int = 1) -> str:
    return pick(g, lambda value: value.dtype == "f" and least_rank <= value.ndim <= 5)


def size(g: Graph, depth: int = 2) -> str:
    """A vector of one integer."""
    roll = g.random()
    if roll < 0.2:
        return g.constant([g.choice([-3, -2, -1, 0, 1, 1, 2, 2, 3, 4, 5, 8])])
    if roll < 0.4:
        return pick(g, lambda v: v.dtype == "int64" and v.shape == (1,) and abs(int(v[0])) <= LARGEST)
    if roll < 0.6 or depth == 0:
        return dim(g, data(g))
    name = g.choice([arithmetic, arithmetic, division, choice, through_floats, from_vector])(g, depth - 1)
    g.require(lambda value: value.shape == (1,) and abs(int(value[0])) <= LARGEST, name)
    return name


def natural(g: Graph) -> str:
    name = size(g)
    g.require(lambda value: 0 <= value[0] <= 40, name)
    return name


def dim(g: Graph, x: str, axis: int | None = None) -> str:
    rank = g.value(x).ndim
    return g.add("Gather", g.add("Shape", x), g.constant([g.randrange(-rank, rank) if axis is None else axis]))


def vector(g: Graph, parts: list[str]) -> str:
    return g.add("Concat", *parts, axis=0)


def scalar(g: Graph, name: str) -> str:
    return g.add("Squeeze", name)


def arithmetic(g: Graph, depth: int) -> str:
    op = g.choice(["Add", "Add", "Sub", "Sub", "Mul", "Min", "Max", "Neg", "Abs", "Sign", "Clip", "Pow"])
    x = size(g, depth)
    if op == "Clip":
        return g.add(op, x, scalar(g, size(g, 0)), scalar(g, size(g, 0)))
    if op == "Pow":
        return g.add(op, x, g.constant(g.randint(0, 2)))
    return g.add(op, x) if op in ("Neg", "Abs", "Sign") else g.add(op, x, size(g, depth))


def division(g: Graph, depth: int) -> str:
    x, y = size(g, depth), g.constant([g.choice([-3, -2, 2, 2, 3, 4])]) if g.random() < 0.7 else size(g, 0)
    g.require(np.all, y)
    return g.add("Div", x, y) if g.random() < 0.6 else g.add("Mod", x, y, fmod=g.randint(0, 1))


def truth(g: Graph, depth: int) -> str:
    match g.randrange(8):
        case 0:
            return g.add("Not", truth(g, 0))
        case 1 if depth:
            return g.add(g.choice(["And", "Or", "Xor"]), truth(g, 0), truth(g, 0))
        case 2:
            return g.add("Cast", size(g, depth), to=TensorProto.BOOL)
    comparison = g.choice(["Equal", "Less", "Greater", "LessOrEqual", "GreaterOrEqual"])
    return g.add(comparison, size(g, depth), size(g, 0))


def choice(g: Graph, depth: int) -> str:
    if g.random() < 0.3:
        return g.add("Cast", truth(g, depth), to=TensorProto.INT64)
    return g.add("Where", truth(g, depth), size(g, depth), size(g, 0))


def through_floats(g: Graph, depth: int) -> str:
    to = g.choice([TensorProto.FLOAT, TensorProto.FLOAT, TensorProto.DOUBLE])
    x = g.add("Cast", size(g, depth), to=to)
    for _ in range(g.randint(1, 3)):
        op = g.choice(["Add", "Sub", "Mul", "Mul", "Div", "Div", "Min", "Max", "Floor", "Ceil", "Round", "Neg"])
        if op in ("Floor", "Ceil", "Round", "Neg"):
            x = g.add(op, x)
        elif g.random() < 0.25:
            x = g.add(op, x, g.add("Cast", size(g, 0), to=to))
        else:
            x = g.add(op, x, g.constant(g.choice([0.1, 0.25, 0.5, 0.7, 1, 1.5, 2, 3, 7, -2]), g.value(x).dtype))
    g.require(lambda value: np.all(abs(value) <= LARGEST), x)
    return g.add("Cast", x, to=TensorProto.INT64)


def from_vector(g: Graph, depth: int) -> str:
    match g.randrange(5):
        case 0:
            return g.add("Unsqueeze", g.add("Size", data(g)), g.constant([0]))
        case 1:
            narrow = g.choice([TensorProto.INT32, TensorProto.UINT8, TensorProto.INT8, TensorProto.UINT32])
            return g.add("Cast", g.add("Cast", size(g, depth), to=narrow), to=TensorProto.INT64)
        case 2:
            sizes = g.add("Shape", data(g), start=g.randint(-3, 1), end=g.randint(1, 5))
        case 3:
            sizes = g.add("Range", *(scalar(g, size(g, 0)) for _ in range(2)), g.constant(g.choice([1, 2, -1])))
        case _:
            sizes = vector(g, [size(g, depth) for _ in range(g.randint(1, 3))])
    g.require(len, sizes)
    match g.randrange(4):
        case 0:
            sizes = g.add("CumSum", sizes, g.constant(0), exclusive=g.randint(0, 1), reverse=g.randint(0, 1))
        case 1:
            sizes = g.add(g.choice(["Add", "Mul", "Sub"]), sizes, size(g, 0))
    if g.random() < 0.3:
        return g.add("Gather", sizes, size(g, 0))
    g.require(lambda value: len(value) <= 16 and abs(np.prod(value, dtype=float)) < 2**31, sizes)
    return g.add(g.choice(["ReduceProd", "ReduceSum", "ReduceMax", "ReduceMin", "ArgMax"]), sizes)
