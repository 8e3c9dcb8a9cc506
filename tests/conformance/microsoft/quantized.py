"""Ops on quantized tensors and packed weights."""

import math

import ml_dtypes
import numpy as np
from choices import Choices
from draw import Case, singles


def linear(draw: Choices, op: str) -> Case:
    shape, dtype = draw.shape(2, 1), draw.choice([np.int8, np.uint8, np.int16, np.uint16])
    axis = draw.maybe(draw.axis(len(shape)))
    each = () if axis is None else (shape[axis],)
    x = draw.floats(shape) if op == "QuantizeLinear" else draw.codes(shape, dtype)
    return Case([x, draw.scales(each), draw.codes(each, dtype)], {} if axis is None else {"axis": axis})


def binary(draw: Choices, op: str) -> Case:
    shape, dtype = draw.shape(least_size=1), draw.byte_type()
    a, b, c = (draw.quantized(each, dtype) for each in (shape, draw.stretchable(shape), ()))
    return Case([*a, *b, *c[1:]])


def unary(draw: Choices, op: str) -> Case:
    dtype, attrs = draw.byte_type(), draw.some(alpha=0.3) if op == "QLinearLeakyRelu" else {}
    return Case([*draw.quantized(draw.shape(least_size=1), dtype, True), *draw.quantized((), dtype, True)[1:]], attrs)


def softmax(draw: Choices, op: str) -> Case:
    shape, dtype = draw.shape(least_size=2), draw.byte_type()
    result = [singles(1 / draw.choice([256, draw.uniform(9, 250)])), np.array(np.iinfo(dtype).min, dtype)]
    return Case(
        [*draw.quantized(shape, dtype), *result], {"axis": draw.axis(len(shape)), "opset": draw.choice([11, 13])}
    )


def where(draw: Choices, op: str) -> Case:
    shape, dtype = draw.shape(least_size=1), draw.byte_type()
    x, y, z = (draw.quantized(each, dtype) for each in (shape, draw.stretchable(shape), ()))
    return Case([draw.integers(draw.stretchable(shape), 0, 2, bool), *x, *y, *z[1:]])


def concat(draw: Choices, op: str) -> Case:
    shape, dtype = draw.shape(least_size=1), draw.byte_type()
    axis, inputs = draw.axis(len(shape)), draw.quantized((), dtype)[1:]
    for shape[axis] in draw.sizes(draw.randint(1, 3), 1, 3):
        inputs += draw.quantized(shape, dtype)
    return Case(inputs, {"axis": axis})


def image(draw: Choices, op: str) -> Case:
    rank, dtype, is_last = draw.randint(1, 2), draw.byte_type(), op == "NhwcMaxPool" or draw.flag()
    spatial, attrs = draw.sizes(rank, 5, 7), {} if "Global" in op else draw.window(rank)
    x, y = draw.quantized([2, *spatial, 4] if is_last else [2, 4, *spatial], dtype), draw.quantized((), dtype)[1:]
    if op in ("NhwcMaxPool", "QLinearAveragePool") and min(attrs["kernel_shape"]) > 1 and "pads" not in attrs:
        attrs |= draw.some(ceil_mode=draw.flag()) if "auto_pad" not in attrs else {}
    if op == "NhwcMaxPool":
        return Case(x[:1], attrs)
    attrs["channels_last"] = int(is_last)
    if op == "QLinearConv":
        group = draw.randint(1, 2)
        filters = draw.integers([2, 4 // group, *attrs["kernel_shape"]], -9, 9, np.int8)
        w = [filters, draw.scales(draw.choice([(), (2,)])), np.array(0, np.int8)]
        return Case([*x, *w, *y, draw.maybe(draw.integers([2], -99, 99, np.int32))], attrs | {"group": group})
    return Case([*x, *y], attrs | ({} if "Global" in op else draw.some(count_include_pad=draw.flag())))


def product(draw: Choices, op: str) -> Case:
    """Weights stay in 7 bits, since onnxruntime saturates sums of pairs on some processors."""
    (m, k, n), batch, dtype = draw.sizes(3, 1, 5), draw.sizes(draw.randint(0, 2), 1, 3), draw.byte_type()
    each = draw.choice([(), (n,)])
    b, b_scale, b_zero = draw.codes([k, n], dtype) // 2, draw.scales(each), draw.codes(each, dtype)
    bias = draw.maybe(draw.floats([n]))
    if op == "DynamicQuantizeMatMul":
        return Case([draw.floats([*batch, m, k]), b, b_scale, draw.maybe(b_zero), bias])
    if op == "MatMulIntegerToFloat":
        a, a_scale, a_zero = draw.quantized([*batch, m, k], draw.choice([np.uint8, dtype]), True)
        return Case([a, b, a_scale, b_scale, a_zero, draw.maybe(b_zero), bias])
    attrs = {"transA": draw.flag(), "transB": draw.flag()} | draw.some(alpha=0.1)
    a = draw.quantized([k, m] if attrs["transA"] else [m, k], draw.choice([np.uint8, dtype]))
    c = draw.maybe(draw.integers(draw.stretchable([m, n]), -999, 999, np.int32))
    y = draw.choice([[], draw.quantized((), a[0].dtype)[1:]])
    return Case([*a, b.T if attrs["transB"] else b, b_scale, b_zero, c, *y], attrs)


def n_bits(draw: Choices, op: str) -> Case:
    k, n, bits, block = (
        draw.choice([32, 64, draw.randint(1, 70)]),
        draw.randint(1, 4),
        draw.choice([2, 4, 4, 8]),
        draw.choice([16, 32]),
    )
    blocks, a = math.ceil(k / block), draw.reals(*draw.sizes(draw.randint(0, 2), 1, 3), k)
    scales = (draw.scales(draw.choice([[n, blocks], [n * blocks]])) * 4 / 2**bits).astype(a.dtype)
    packed, plain = draw.codes([n, math.ceil(blocks * bits / 8)], np.uint8), draw.reals(n, blocks) + 3
    zeros = draw.choice([None, packed, plain if bits == 4 else None])
    groups = draw.integers([k], 0, blocks, np.int32) if bits == 4 and k % block == 0 and zeros is not packed else None
    inputs = [a, draw.codes([n, blocks, block * bits // 8], np.uint8), scales, zeros, groups, draw.maybe(draw.reals(n))]
    return Case(inputs, {"K": k, "N": n, "bits": bits, "block_size": block})


def bnb4(draw: Choices, op: str) -> Case:
    k, n, block = draw.randint(1, 40), draw.randint(1, 4), draw.choice([16, 32])
    a, codes = draw.floats([*draw.sizes(draw.randint(1, 2), 1, 3), k]), draw.codes([(n * k + 1) // 2], np.uint8)
    attrs = {"K": k, "N": n, "block_size": block, "quant_type": draw.flag()}
    return Case([a, codes, draw.floats([math.ceil(n * k / block)])], attrs)


def gather(draw: Choices, op: str) -> Case:
    dtype, shape = draw.choice([np.uint8, ml_dtypes.int4, ml_dtypes.uint4]), draw.sizes(draw.randint(2, 3), 1, 3)
    picked, blocked, bits = draw.axis(len(shape)), draw.axis(len(shape)), 4
    if dtype is np.uint8:
        picked, blocked, bits = 0, len(shape) - 1, draw.choice([2, 4, 8])
    shape[blocked], grid = draw.choice([16, 24, 48]), list(shape)
    grid[blocked] = math.ceil(shape[blocked] / 16)

    def codes(dims: list[int]) -> np.ndarray:
        if dtype is np.uint8:
            return draw.codes([*dims[:-1], math.ceil(dims[-1] * bits / 8)], dtype)
        return draw.integers(dims, ml_dtypes.iinfo(dtype).min, ml_dtypes.iinfo(dtype).max + 1).astype(dtype)

    indices = draw.integers(draw.sizes(draw.randint(0, 2), 1, 3), -shape[picked] - 1, shape[picked] + 1)
    attrs = {"gather_axis": picked, "quantize_axis": blocked, "block_size": 16, "bits": bits}
    return Case([codes(shape), indices, draw.reals(*grid), draw.maybe(codes(grid))], attrs)


def lstm(draw: Choices, op: str) -> Case:
    steps, batch, features, hidden = draw.sizes(4, 1, 3)
    direction = draw.choice(["forward", "reverse", "bidirectional"])
    ways = 1 + (direction == "bidirectional")
    each, state = draw.choice([[ways], [ways, 4 * hidden]]), [ways, batch, hidden]
    inputs = [draw.floats([steps, batch, features])]
    inputs += [draw.integers([ways, rows, 4 * hidden], -20, 21, np.int8) for rows in (features, hidden)]
    inputs += [draw.maybe(draw.floats([ways, 8 * hidden])), draw.maybe(draw.integers([batch], 1, steps + 1, np.int32))]
    inputs += [draw.maybe(draw.floats(shape) / 2) for shape in (state, state, [ways, 3 * hidden])]
    inputs += [draw.scales(each), np.zeros(each, np.int8), draw.scales(each), np.zeros(each, np.int8)]
    return Case(inputs, {"direction": direction, "hidden_size": hidden}, 3, "onnxruntime rounds the states")


def embedding(draw: Choices, op: str) -> Case:
    tokens, dtype = draw.sizes(2, 1, 4), draw.byte_type()
    parts = [draw.quantized(shape, dtype) for shape in [[5, 6]] * 3 + [[6]] * 2]
    words, segments = (draw.integers(tokens, 0, 5, np.int32) for _ in range(2))
    if draw.flag():
        segments, parts[2] = None, [None] * 3
    codes, scales, zeros = zip(*parts)
    return Case([words, segments, *codes, draw.maybe(np.ones(tokens, np.int32)), *scales, *zeros], outputs=2)


GENERATORS = {
    **dict.fromkeys(["QuantizeLinear", "DequantizeLinear"], linear),
    **dict.fromkeys(["QLinearAdd", "QLinearMul"], binary),
    **dict.fromkeys(["QLinearSigmoid", "QLinearLeakyRelu"], unary),
    **dict.fromkeys(["QLinearGlobalAveragePool", "QLinearAveragePool", "QLinearConv", "NhwcMaxPool"], image),
    **dict.fromkeys(["DynamicQuantizeMatMul", "MatMulIntegerToFloat", "QGemm"], product),
    "QLinearSoftmax": softmax,
    "DynamicQuantizeLSTM": lstm,
    "QEmbedLayerNormalization": embedding,
    "QLinearWhere": where,
    "QLinearConcat": concat,
    "MatMulNBits": n_bits,
    "MatMulBnb4": bnb4,
    "GatherBlockQuantized": gather,
}
