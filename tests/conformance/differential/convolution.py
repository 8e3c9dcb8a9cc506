"""Convolutions and pools."""

import math

import numpy as np
from draw import Case, Draw, ints, singles
from quantization import codes


def window(draw: Draw, kernel: list[int], automatic: bool = True) -> dict:
    rank = len(kernel)
    attrs = draw.some(strides=draw.sizes(rank, 1, 3), dilations=draw.sizes(rank, 1, 2))
    if automatic and draw.random() < 0.4:
        return attrs | {"auto_pad": draw.choice(["SAME_UPPER", "SAME_LOWER", "VALID"])}
    return attrs | draw.some(pads=[draw.randrange(size) for size in kernel * 2])


def strides_and_spans(attrs: dict, kernel: list[int]) -> list[tuple[int, int]]:
    strides, gaps = (attrs.get(name, [1] * len(kernel)) for name in ("strides", "dilations"))
    return [(stride, (taps - 1) * gap + 1) for stride, taps, gap in zip(strides, kernel, gaps)]


def places(attrs: dict, kernel: list[int], sizes: list[int]) -> list[int]:
    pads = attrs.get("pads", [0] * 2 * len(kernel))
    axes = zip(sizes, pads, pads[len(kernel) :], strides_and_spans(attrs, kernel))
    return [(before + size + after - span) // stride + 1 for size, before, after, (stride, span) in axes]


def is_same(attrs: dict) -> bool:
    return attrs.get("auto_pad", "").startswith("SAME")


def conv(draw: Draw, op: str) -> Case:
    rank, group, (inner, outer) = draw.randint(1, 3), draw.randint(1, 3), draw.sizes(2, 1, draw.choice([2, 3, 9]))
    kernel = draw.sizes(rank, 1, 3)
    attrs = window(draw, kernel) | {"group": group} | draw.some(kernel_shape=kernel)
    x = draw.floats([draw.choice([0, 1, 1, 1, 2, 2]), group * inner, *draw.sizes(rank, draw.choice([1, 5, 5]), 8)])
    w, bias = draw.floats([group * outer, inner, *kernel]), draw.maybe(draw.floats([group * outer]))
    if op == "Conv":
        return Case([x, w, bias], attrs)
    filters = 1 if op == "ConvInteger" else 3
    # The types that onnxruntime has: onnx's reference takes a scale for each filter only on two axes.
    draw.types["T3"] = draw.dtype()
    if draw.dtype() == np.int8:
        draw.types["T2"] = draw.dtype()
    x, x_zero, w, w_zero = (codes(draw, shape, at) for at, full in ((0, x), (filters, w)) for shape in (full.shape, []))
    if op == "ConvInteger":
        return Case([x, w, draw.maybe(x_zero), draw.maybe(w_zero)], attrs)
    w_scale = singles([2.0 ** -draw.randint(5, 8) for _ in range(draw.choice([1, len(w)]) if rank == 2 else 1)])
    bias = draw.maybe(draw.integers([len(w)], -999, 999, np.int32))
    # An even one, since onnx's reference adds it before it rounds halves to even.
    y_zero = codes(draw, [], 7) // 2 * 2
    return Case([x, singles(0.75), x_zero, w, w_scale, w_zero, singles(2), y_zero, bias], attrs)


def conv_transpose(draw: Draw, op: str) -> Case:
    rank, (group, inner, outer) = draw.randint(1, 3), draw.sizes(3, 1, 3)
    kernel, sizes = draw.sizes(rank, 1, 3), draw.sizes(rank, 1, 5)
    attrs = window(draw, kernel) | {"group": group} | draw.some(kernel_shape=kernel)
    axes = strides_and_spans(attrs, kernel)
    attrs |= draw.some(output_padding=[draw.randrange(stride) for stride, _ in axes])
    if draw.random() < 0.2:
        attrs["output_shape"] = [(n - 1) * stride + draw.randint(1, span) for n, (stride, span) in zip(sizes, axes)]
    x, w = draw.floats([draw.randint(1, 2), group * inner, *sizes]), draw.floats([group * inner, outer, *kernel])
    case = Case([x, w, draw.maybe(draw.floats([group * outer]))], attrs)
    extras = attrs.get("output_padding", [0] * rank)
    if is_same(attrs) and any(span + extra < stride for (stride, span), extra in zip(axes, extras)):
        case.departure = "SAME with windows shorter than the stride"
    return case


def deform_conv(draw: Draw, op: str) -> Case:
    (n, group, offset_group, outer), kernel, sizes = draw.sizes(4, 1, 2), draw.sizes(2, 1, 3), draw.sizes(2, 5, 7)
    attrs = window(draw, kernel, automatic=False) | {"group": group, "offset_group": offset_group}
    taps, output = offset_group * math.prod(kernel), places(attrs, kernel, sizes)
    x, w = draw.floats([n, 2 * group, *sizes]), draw.floats([group * outer, 2, *kernel])
    bias, mask = draw.floats([len(w)]), draw.floats([n, taps, *output])
    return Case([x, w, draw.floats([n, 2 * taps, *output]), draw.maybe(bias), draw.maybe(mask)], attrs)


def col2im(draw: Draw, op: str) -> Case:
    rank, (n, channels) = draw.randint(2, 3), draw.sizes(2, 1, 2)
    kernel, sizes = draw.sizes(rank, 1, 3), draw.sizes(rank, 5, 7)
    attrs = window(draw, kernel, automatic=False)
    x = draw.tensor([n, channels * math.prod(kernel), math.prod(places(attrs, kernel, sizes))])
    dilated = rank > 2 and max(attrs.get("dilations", [1])) > 1
    return Case([x, ints(sizes), ints(kernel)], attrs, departure="dilations on three axes" if dilated else None)


def pool(draw: Draw, op: str) -> Case:
    kernel = draw.sizes(draw.randint(1, 3), 1, 3)
    own = {"MaxPool": "storage_order", "AveragePool": "count_include_pad", "LpPool": "p"}[op]
    attrs = draw.some(ceil_mode=draw.flag(), **{own: draw.randint(1, 3) if op == "LpPool" else draw.flag()})
    attrs |= window(draw, kernel) | {"kernel_shape": kernel}
    x = draw.tensor(draw.sizes(2, 1, 2) + draw.sizes(len(kernel), draw.choice([1, 5, 5]), 9))
    case = Case([x], attrs, draw.randint(1, 2) if op == "MaxPool" else 1)
    for size, taps, (stride, span) in zip(x.shape[2:], kernel, strides_and_spans(attrs, kernel)):
        if is_same(attrs) and span > taps:
            case.departure = "SAME with dilations"
        elif is_same(attrs) and span < (size - 1) % stride:
            case.departure = "SAME with windows that end early"
        elif op == "MaxPool" and span > taps and size < 2:
            case.departure = "a window on padding alone"
    if min(places(attrs, kernel, x.shape[2:])) < 1 and not is_same(attrs):
        case.departure = "a window that does not fit"
    if attrs.get("count_include_pad") and attrs.get("ceil_mode") and not is_same(attrs):
        case.departure = "an overhang that counts"
    return case


def global_pool(draw: Draw, op: str) -> Case:
    attrs = draw.some(p=draw.randint(1, 3)) if op == "GlobalLpPool" else {}
    return Case([draw.floats(draw.sizes(draw.randint(3, 5), 1, 4))], attrs)


def unpool(draw: Draw, op: str) -> Case:
    kernel = draw.sizes(draw.randint(1, 3), 1, 3)
    x = draw.floats(draw.sizes(2 + len(kernel), 1, 3))
    attrs = {"kernel_shape": kernel} | draw.some(strides=draw.sizes(len(kernel), 1, 3))
    return Case([x, draw.numpy.permutation(x.size).reshape(x.shape)], attrs)


def causal_conv(draw: Draw, op: str) -> Case:
    (n, c, length, taps), activation = draw.sizes(4, 1, 4), draw.choice(["none", "silu", "swish"])
    attrs = draw.some(activation=activation, dilation=draw.randint(1, 2))
    past = draw.floats([n, c, (taps - 1) * attrs.get("dilation", 1)])
    inputs = [draw.floats([n, c, length]), draw.floats([c, 1, taps]), draw.maybe(draw.floats([c])), draw.maybe(past)]
    return Case(inputs, attrs, 2)


GENERATORS = {
    **dict.fromkeys(["Conv", "ConvInteger", "QLinearConv"], conv),
    **dict.fromkeys(["MaxPool", "AveragePool", "LpPool"], pool),
    **dict.fromkeys(["GlobalMaxPool", "GlobalAveragePool", "GlobalLpPool"], global_pool),
    "ConvTranspose": conv_transpose,
    "DeformConv": deform_conv,
    "Col2Im": col2im,
    "MaxUnpool": unpool,
    "CausalConvWithState": causal_conv,
}
