"""Small tensors of every element type: run-time inputs with extreme values, mixed with constants and sizes."""

import numpy as np
from grow import Graph
from onnx import helper
from sizes import data, size
from steps import STEPS, axis_of

INTEGERS = ["int64"] * 5 + ["int32", "int32", "int16", "int8", "uint8", "uint8", "uint16", "uint32", "uint64"]
NUMBERS = INTEGERS + ["float32"] * 4 + ["float64"]
SHAPES = [[1], [1], [1], [1], [2], [2], [2], [], [], [2, 1]]
UNARY = {"Neg": np.negative, "Abs": np.abs, "Sign": np.sign, "Relu": lambda x: np.where(x > 0, x, 0 * abs(x))}
ROUNDING = {"Floor": np.floor, "Ceil": np.ceil, "Round": np.rint}
BINARY = {"Add": np.add, "Sub": np.subtract, "Mul": np.multiply, "Min": np.minimum, "Max": np.maximum}
BITWISE = {"BitwiseAnd": np.bitwise_and, "BitwiseOr": np.bitwise_or, "BitwiseXor": np.bitwise_xor}
REDUCTIONS = {"ReduceSum": np.add, "ReduceProd": np.multiply, "ReduceMin": np.minimum, "ReduceMax": np.maximum}
COMPARISONS = {
    "Equal": np.equal, "Less": np.less, "Greater": np.greater,
    "LessOrEqual": np.less_equal, "GreaterOrEqual": np.greater_equal,
}  # fmt: skip


def element(g: Graph, dtype: str, extreme: float):
    if dtype == "bool":
        return g.random() < 0.5
    if "float" in dtype:
        return g.choice(
            [np.inf, -np.inf, np.nan, 2.0**24] if g.random() < extreme / 3 else [0, 0, -0.0, 1, -1, -0.5, 2]
        )
    least, most = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)
    if g.random() < extreme:
        return g.choice([least, least, least + 1, most, most, most - 1, most // 2 + 1, min(most, 2**31)])
    return max(least, g.choice([-2, -1, 0, 0, 0, 1, 1, 2, 3]))


def constant(g: Graph, dtype: str) -> str:
    shape = g.choice(SHAPES)
    elements = [element(g, dtype, 0.15) for _ in range(int(np.prod(shape)))]
    return g.constant(np.array(elements, dtype).reshape(shape), dtype)


def leaf(g: Graph, dtype: str) -> str:
    earlier = [name for name in g.extreme if g.value(name).dtype == dtype]
    roll = g.random()
    if earlier and roll < 0.35:
        return g.choice(earlier[-4:])
    if roll > 0.8:
        return cast(g, size(g, 0), dtype)
    return g.input(dtype, g.choice([*SHAPES, *SHAPES, [0], ["a", 1]]), lambda: element(g, dtype, 0.5))


def tensor(g: Graph, dtype: str, depth: int) -> str:
    if depth <= 0:
        name = leaf(g, dtype)
    else:
        own = [logic, logic, comparison, comparison] if dtype == "bool" else [unary, binary, binary, binary, quotient]
        name = g.choice([*own, *own, where, where, converted, moved, reduced])(g, dtype, depth - 1)
    g.extreme.append(name)
    return name


def operands(g: Graph, dtype: str, depth: int) -> list[str]:
    """Two tensors. One is often a constant, since that is what makes inference look at the other's elements."""
    pair = [tensor(g, dtype, depth), constant(g, dtype) if g.random() < 0.65 else tensor(g, dtype, depth - 1)]
    g.shuffle(pair)
    return pair


def has_one_zero(*values: np.ndarray) -> bool:
    """Which of 0 and -0 is the lesser is left open."""
    return values[0].dtype.kind != "f" or len({bool(s) for v in values for s in np.signbit(v[v == 0])}) < 2


def apply(g: Graph, table: dict, *inputs: str) -> str:
    op = g.choice(list(table))
    if op in ("Min", "Max", "Relu", "Sign"):
        g.require(has_one_zero, *inputs, *([g.constant(0, "f")] if len(inputs) == 1 else []))
    return g.add(op, *inputs, reference=table[op])


def cast(g: Graph, x: str, dtype: str) -> str:
    if g.value(x).dtype.kind == "f" and "int" in dtype:
        limits = np.iinfo(dtype)
        g.require(lambda value: np.all((value >= limits.min) & (value < limits.max // 2)), x)
    return g.add("Cast", x, to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), reference=lambda v: v.astype(dtype))


def converted(g: Graph, dtype: str, depth: int) -> str:
    return cast(g, tensor(g, g.choice([*NUMBERS, "bool", "bool", "bool"]), depth), dtype)


def logic(g: Graph, dtype: str, depth: int) -> str:
    if g.random() < 0.2:
        return g.add("Not", tensor(g, dtype, depth))
    return g.add(g.choice(["And", "Or", "Xor", "Equal"]), *operands(g, dtype, depth))


def comparison(g: Graph, _: str, depth: int) -> str:
    return apply(g, COMPARISONS, *operands(g, g.choice(NUMBERS), depth))


def where(g: Graph, dtype: str, depth: int) -> str:
    condition = tensor(g, "bool", g.randint(0, depth))
    arms = [constant(g, dtype), constant(g, dtype)] if g.random() < 0.3 else operands(g, dtype, depth)
    return g.add("Where", condition, *arms, reference=np.where)


def unary(g: Graph, dtype: str, depth: int) -> str:
    return apply(g, UNARY | (ROUNDING if "float" in dtype else {}), tensor(g, dtype, depth))


def binary(g: Graph, dtype: str, depth: int) -> str:
    return apply(g, BITWISE if "int" in dtype and g.random() < 0.1 else BINARY, *operands(g, dtype, depth))


def quotient(g: Graph, dtype: str, depth: int) -> str:
    x, y = operands(g, dtype, depth)
    if "int" in dtype:
        # Either of these would end the process.
        g.require(lambda x, y: y.all() and not ((y == -1).any() and (x == np.iinfo(dtype).min).any()), x, y)
    if g.random() < 0.5:
        return g.add("Div", x, y)
    fmod = "float" in dtype or g.random() < 0.5
    return g.add("Mod", x, y, fmod=int(fmod), reference=np.fmod if fmod else np.mod)


def flat(g: Graph, x: str) -> str:
    return x if g.value(x).ndim == 1 else g.add("Reshape", x, g.constant([-1]))


def joined(g: Graph, dtype: str, depth: int) -> str:
    return g.add("Concat", *(flat(g, x) for x in operands(g, dtype, depth)), axis=0)


def moved(g: Graph, dtype: str, depth: int) -> str:
    both = joined(g, dtype, depth)
    if g.random() < 0.5:
        return g.add("Gather", both, g.constant(g.choice([[0], [-1], [-1, 0], 0])))
    start, end = g.choice([(0, 1), (0, 2), (-2, 99), (0, 99)])
    return g.add("Slice", both, g.constant([start]), g.constant([end]))


def reduced(g: Graph, dtype: str, depth: int) -> str:
    x = joined(g, dtype, depth)
    op = g.choice(list(REDUCTIONS)[0 if "int" in dtype else 2 :])
    g.require(lambda value: value.size and has_one_zero(value), x)
    return g.add(op, x, reference=lambda value: REDUCTIONS[op].reduce(value, dtype=dtype, keepdims=True))


def compute(g: Graph) -> str:
    return tensor(g, g.choice([*NUMBERS, *["bool"] * 12]), g.randint(1, 4))


def one_integer(g: Graph) -> str:
    x = flat(g, cast(g, tensor(g, g.choice([*INTEGERS, "bool", "float32"]), g.randint(0, 3)), "int64"))
    return x if all(run.values[x].size == 1 for run in g.runs) else g.add("Gather", x, g.constant([0]))


def size_from_data(g: Graph) -> str:
    """A shape that depends on the elements of an input, and a step that may go on to use it."""
    x = one_integer(g)
    if not all(0 <= run.values[x][0] <= 40 for run in g.runs):
        op, *numbers = g.choice([("Mod", 5), ("Clip", 0, 6)])
        x = g.add(op, x, *map(g.constant, numbers), reference=np.mod if op == "Mod" else np.clip)
    g.add("ConstantOfShape", x)
    return g.choice(STEPS)(g)


def slice_by_data(g: Graph) -> str:
    x = data(g)
    ends = [one_integer(g), g.choice([one_integer, size])(g)]
    g.shuffle(ends)
    return g.add("Slice", x, *ends, g.constant([axis_of(g, x)]))


ELEMENT_STEPS = [compute, compute, compute, compute, size_from_data, slice_by_data]
