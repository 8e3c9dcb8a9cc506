"""Matrix products and determinants."""

import numpy as np
from draw import Case, Draw, is_float


def extents(draw: Draw) -> list[int]:
    return draw.sizes(3, draw.choice([0, 1, 1, 1]), draw.choice([5, 5, 20]))


def sides(draw: Draw) -> tuple[list[int], list[int]]:
    batch, (m, k, n) = draw.sizes(draw.randint(0, 2), draw.choice([0, 1, 1, 1]), 3), extents(draw)
    left, right = [*draw.stretchable(batch), m, k], [*draw.stretchable(batch), k, n]
    return draw.choice([left, left, left, [k]]), draw.choice([right, right, right, [k]])


def mat_mul(draw: Draw, op: str) -> Case:
    return Case([draw.tensor(shape, odd=0 if is_float(draw.dtype()) else 0.3) for shape in sides(draw)])


def gemm(draw: Draw, op: str) -> Case:
    m, k, n = extents(draw)
    factors = [0.0, 0.5, -2.0] if is_float(draw.dtype()) else [0.0, 2.0]
    attrs = draw.some(transA=draw.flag(), transB=draw.flag(), alpha=draw.choice(factors), beta=draw.choice(factors))
    a = draw.tensor([k, m] if attrs.get("transA") else [m, k])
    b = draw.tensor([n, k] if attrs.get("transB") else [k, n])
    bias = draw.tensor(draw.stretchable([m, n]))
    return Case([a, b, draw.maybe(bias) if draw.opset >= 11 else bias], attrs)


def einsum(draw: Draw, op: str) -> Case:
    sizes, batch = dict(zip("ijkB", draw.sizes(4, 1, 3))), draw.sizes(draw.choice([0, 0, 1, 2]), 1, 3)
    terms = [draw.choices(list(sizes), k=draw.randint(0, 3)) for _ in range(draw.randint(1, 3))]
    used, dots = sorted({letter for term in terms for letter in term}), "..." if batch else ""
    equation = ",".join(dots + "".join(term) for term in terms)
    if draw.random() < 0.7 or not equation:
        equation += f"->{dots}{''.join(draw.sample(used, draw.randint(0, len(used))))}"
    shapes = [[draw.choice([1, size, size]) for size in batch] + [sizes[letter] for letter in term] for term in terms]
    return Case([draw.tensor(shape) for shape in shapes], {"equation": equation})


def grouped(draw: Draw, op: str) -> Case:
    (m, k, n, groups, choices), attrs = draw.sizes(5, 1, 4), draw.some(transB=draw.flag())
    weights = draw.floats([groups, n, k] if attrs.get("transB") else [groups, k, n])
    indices = draw.integers([m, choices], 0, groups, draw.dtype(2))
    return Case([draw.floats([m, k]), weights, indices, draw.maybe(draw.floats([groups, n]))], attrs)


def det(draw: Draw, op: str) -> Case:
    return Case([np.round(2 * draw.floats(draw.shape(0)[:2] + [draw.randint(1, 4)] * 2)) / 2])


GENERATORS = {"MatMul": mat_mul, "Gemm": gemm, "Einsum": einsum, "GroupedMatMul": grouped, "Det": det}
