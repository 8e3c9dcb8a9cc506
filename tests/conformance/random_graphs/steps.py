"""Nodes whose output shapes depend on computed sizes. Each step returns the tensor that it adds."""

from grow import Graph
from onnx import TensorProto, numpy_helper
from sizes import data, dim, natural, pick, scalar, size, vector

INT64_MAX = 2**63 - 1


def axis_of(g: Graph, x: str) -> int:
    return g.randrange(-g.value(x).ndim, g.value(x).ndim)


def slice_(g: Graph) -> str:
    x = data(g)
    step = g.choice([1, 1, 1, 2, 3, -1, -2])
    end = g.constant([INT64_MAX if step > 0 else -INT64_MAX]) if g.random() < 0.3 else size(g)
    if step < 0:
        # Backwards on an empty axis, the standard clamps to a range that holds no index.
        g.require(lambda value: value.size, x)
    return g.add("Slice", x, size(g), end, g.constant([axis_of(g, x)]), g.constant([step]))


def reshape(g: Graph) -> str:
    x = data(g)
    parts = [dim(g, x, axis) for axis in range(g.value(x).ndim)]
    g.shuffle(parts)
    if len(parts) > 1 and g.random() < 0.5:
        parts.append(g.add("Mul", parts.pop(), parts.pop()))
    if g.random() < 0.6:
        parts[g.randrange(len(parts))] = g.constant([-1])
        if g.random() < 0.5:
            parts.insert(g.randint(0, len(parts)), g.choice([natural, lambda g: g.constant([g.randint(0, 2)])])(g))
    return g.add("Reshape", x, vector(g, parts))


def expand(g: Graph) -> str:
    return g.add("Expand", data(g, 0), vector(g, [natural(g) for _ in range(g.randint(1, 2))]))


def tile(g: Graph) -> str:
    x = data(g)
    counts = [g.constant([1]) for _ in range(g.value(x).ndim)]
    counts[axis_of(g, x)] = natural(g)
    return g.add("Tile", x, vector(g, counts))


def pad(g: Graph) -> str:
    x = data(g)
    axis, before, after = axis_of(g, x), size(g), size(g)
    g.require(lambda x, before, after: x.shape[axis] + min(before[0], 0) + min(after[0], 0) >= 0, x, before, after)
    return g.add("Pad", x, vector(g, [before, after]), "", g.constant([axis]))


def fill(g: Graph) -> str:
    shape = vector(g, [natural(g) for _ in range(g.randint(1, 3))])
    if g.random() < 0.5:
        return g.add("ConstantOfShape", shape)
    value = numpy_helper.from_array(g.value(g.constant([g.randint(0, 3)])))
    return g.add("ReduceSum", g.add("Reshape", g.add("ConstantOfShape", shape, value=value), g.constant([-1])))


def count(g: Graph) -> str:
    delta = g.constant(g.choice([1, 1, 2, 3, -1, -2])) if g.random() < 0.8 else scalar(g, size(g, 0))
    return g.add("Cast", g.add("Range", scalar(g, size(g)), scalar(g, size(g)), delta), to=TensorProto.FLOAT)


def split(g: Graph) -> str:
    x = data(g)
    axis = axis_of(g, x)
    if g.random() < 0.4:
        parts = g.randint(2, 3)
        return g.add("Split", x, axis=axis, num_outputs=parts, outputs=parts)
    first = natural(g)
    return g.add("Split", x, vector(g, [first, g.add("Sub", dim(g, x, axis), first)]), axis=axis, outputs=2)


def concat(g: Graph) -> str:
    x = data(g)
    y = pick(g, lambda value: value.dtype == "f" and value.ndim == g.value(x).ndim)
    axis = axis_of(g, x)
    # onnxruntime does not compare the other dims of an empty tensor.
    g.require(lambda x, y: all(a == b for i, (a, b) in enumerate(zip(x.shape, y.shape)) if i != axis % x.ndim), x, y)
    return g.add("Concat", x, y, axis=axis)


def combine(g: Graph) -> str:
    op = g.choice(["Add", "Sub", "Max", "MatMul"])
    x, y = data(g), data(g)
    if op == "MatMul":
        g.require(lambda x, y: x.size and y.size and abs(x).max() * abs(y).max() < 1e4, x, y)
    return g.add(op, x, y)


def window(g: Graph) -> str:
    x = g.add("Unsqueeze", g.add("Flatten", data(g), axis=1), g.constant([1]))
    kernel, stride = g.randint(1, 3), g.randint(1, 3)
    pads = [g.randrange(kernel), g.randrange(kernel)]
    g.require(lambda value: value.shape[2] and value.shape[2] + sum(pads) >= kernel, x)
    op = g.choice(["Conv", "ConvTranspose", "MaxPool"])
    if op == "MaxPool":
        return g.add(op, x, kernel_shape=[kernel], strides=[stride], pads=pads, ceil_mode=g.randint(0, 1))
    return g.add(op, x, g.constant([[[1] * kernel]], "f"), strides=[stride], pads=pads)


def resize(g: Graph) -> str:
    x = data(g)
    g.require(lambda value: value.size, x)
    axes = [axis_of(g, x) % g.value(x).ndim]
    if g.random() < 0.5:
        return g.add("Resize", x, "", g.constant([g.choice([0.25, 0.5, 1.5, 2])], "f"), axes=axes)
    return g.add("Resize", x, "", "", natural(g), axes=axes)


def select(g: Graph) -> str:
    x = data(g)
    match g.randrange(5):
        case 0:
            k = g.add("Min", natural(g), dim(g, x, -1))
            g.add("TopK", x, k, outputs=2)
            return g.nodes[-1].output[0]
        case 1:
            return g.add("Cast", g.add("NonZero", x), to=TensorProto.FLOAT)
        case 2:
            return g.add("Unique", x)
        case 3:
            axis = axis_of(g, x)
            return g.add("Gather", x, g.add("Range", g.constant(0), scalar(g, size(g)), g.constant(1)), axis=axis)
    return g.add("OneHot", g.constant([0]), natural(g), g.constant([0, 1], "f"))


def rearrange(g: Graph) -> str:
    x = data(g)
    rank = g.value(x).ndim
    match g.randrange(5):
        case 0:
            return g.add("Transpose", x, perm=g.sample(range(rank), rank))
        case 1:
            return g.add("Flatten", x, axis=g.randint(-rank, rank))
        case 2:
            return g.add("Squeeze", x, *([g.constant([axis_of(g, x)])] if g.random() < 0.5 else []))
        case 3:
            return g.add("Unsqueeze", x, g.constant([axis_of(g, x)]))
    return g.add("ReduceSum", x, g.constant([axis_of(g, x) % rank]), keepdims=g.randint(0, 1))


STEPS = [
    slice_, slice_, slice_, reshape, reshape, expand, tile, pad, fill, count, split, concat, combine, combine, window,
    resize, select, rearrange,
]  # fmt: skip
