"""Activations, normalizations, and products with something fused in."""

import numpy as np
from choices import Choices
from draw import Case


def gelu(draw: Choices, op: str) -> Case:
    x = draw.floats(draw.shape(least_size=1)) * 2
    bias = draw.floats(x.shape[-1:])
    rest = {"BiasGelu": [bias], "FastGelu": [draw.maybe(bias)]}.get(op, [])
    return Case([x, *rest], draw.some(alpha=draw.uniform(-1, 2)) if op == "QuickGelu" else {})


def conv(draw: Choices, op: str) -> Case:
    rank, group = draw.randint(1, 2), draw.randint(1, 2)
    attrs = draw.window(rank) | {"group": group}
    x, w = draw.floats([2, 2 * group, *draw.sizes(rank, 5, 7)]), draw.floats([2 * group, 2, *attrs["kernel_shape"]])
    pads, strides = attrs.get("pads", [0] * 2 * rank), attrs.get("strides", [1] * rank)
    sizes = [(x.shape[2 + i] + pads[i] + pads[rank + i] - w.shape[2 + i]) // strides[i] + 1 for i in range(rank)]
    params = {"LeakyRelu": [0.2], "Clip": [-0.5, 2.0], "HardSigmoid": [0.3, 0.4]}
    activation = draw.choice(["Relu", "Tanh", "Sigmoid", "HardSwish", None, *params])
    attrs |= {
        name: value
        for name, value in [("activation", activation), ("activation_params", params.get(activation))]
        if value
    }
    return Case([x, w, draw.maybe(draw.floats([2 * group])), draw.maybe(draw.floats([2, 2 * group, *sizes]))], attrs)


def gemm(draw: Choices, op: str) -> Case:
    (m, k, n), swap_a, swap_b = draw.sizes(3, 1, 5), draw.flag(), draw.flag()
    params = {
        "alpha": ["LeakyRelu", "ThresholdedRelu", "Elu"],
        "alpha beta": ["HardSigmoid", "ScaledTanh", "ParametricSoftplus"],
        "alpha gamma": ["Selu"],
        "": ["Relu", "Sigmoid", "Tanh", "Softsign", "Softplus"],
    }
    names, activation = draw.choice([(names, each) for names, some in params.items() for each in some])
    attrs = {f"activation_{name}": draw.uniform(0.1, 1.5) for name in names.split()}
    attrs |= {"activation": activation, "transA": swap_a, "transB": swap_b} | draw.some(alpha=0.5, beta=2.0)
    a, b = draw.floats([k, m] if swap_a else [m, k]), draw.floats([n, k] if swap_b else [k, n])
    return Case([a, b, draw.maybe(draw.floats(draw.stretchable([m, n])))], attrs)


def mat_mul(draw: Choices, op: str) -> Case:
    (m, k, n), batch = draw.sizes(3, 1, 4), draw.sizes(draw.randint(0, 2), 1, 3)
    inputs, attrs = [], draw.some(alpha=0.3)
    for side, matrix in [("A", [m, k]), ("B", [k, n])]:
        attrs[f"trans{side}"] = draw.flag()
        shape = batch + (matrix[::-1] if attrs[f"trans{side}"] else matrix)
        if op == "FusedMatMul" and batch and draw.flag():
            attrs[f"transBatch{side}"], shape = 1, [shape[-2], *batch, shape[-1]]
        # onnxruntime misreads a transposed `A` if `B` is a vector.
        is_vector = not batch and draw.random() < 0.3 and not (side == "B" and attrs["transA"])
        inputs.append(draw.floats([k] if is_vector else shape))
    return Case(inputs, attrs)


def layer_norm(draw: Choices, op: str) -> Case:
    x = draw.reals(*draw.shape(least_size=3))
    axis, is_simplified = draw.axis(x.ndim), op.startswith("Simplified")
    bias = [] if is_simplified else [draw.maybe(draw.reals(*x.shape[axis:]))]
    attrs = {"axis": axis} | draw.some(epsilon=0.1)
    return Case([x, draw.reals(*x.shape[axis:]), *bias], attrs, draw.randint(1, 3 - is_simplified))


def skip_norm(draw: Choices, op: str) -> Case:
    shape = [*draw.sizes(draw.randint(1, 2), 1, 3), draw.randint(4, 9)]
    skip = draw.choice([shape, shape[-2:], [1, *shape[1:]] if len(shape) == 3 else shape])
    vectors = [draw.maybe(draw.reals(shape[-1])) for _ in range(1 if "Simplified" in op else 2)]
    inputs = [draw.reals(*shape), draw.reals(*skip), draw.reals(shape[-1]), *vectors]
    return Case(inputs, draw.some(epsilon=0.1), draw.choice([1, 4]))


def embedding(draw: Choices, op: str) -> Case:
    batch, length, hidden = *draw.sizes(2, 1, 4), draw.randint(4, 8)
    words, segments, places = (draw.integers([batch, length], 0, 5, np.int32) for _ in range(3))
    tables, has_segments = [draw.floats([5, hidden]) for _ in range(3)], draw.flag()
    mask = (np.arange(length) < draw.integers([batch, 1], 0, length + 1)).astype(np.int32)
    inputs = [words, segments if has_segments else None, *tables[:2], tables[2] if has_segments else None]
    inputs += [draw.floats([hidden]), draw.floats([hidden]), draw.maybe(mask), draw.choice([None, places, places[:1]])]
    return Case(inputs, draw.some(epsilon=0.1), draw.randint(2, 3))


GENERATORS = {
    **dict.fromkeys(["Gelu", "BiasGelu", "FastGelu", "QuickGelu"], gelu),
    **dict.fromkeys(["FusedMatMul", "TransposeMatMul"], mat_mul),
    **dict.fromkeys(["LayerNormalization", "SimplifiedLayerNormalization"], layer_norm),
    **dict.fromkeys(["SkipLayerNormalization", "SkipSimplifiedLayerNormalization"], skip_norm),
    "FusedConv": conv,
    "FusedGemm": gemm,
    "EmbedLayerNormalization": embedding,
}
