"""Convolutions and pools."""

import math

import numpy as np
from draw import Case, Draw, ints, singles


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
    rank, (group, inner, outer) = draw.randint(1, 3), draw.sizes(3, 1, 3)
    kernel = draw.sizes(rank, 1, 3)
    attrs = window(draw, kernel) | {"group": group} | draw.some(kernel_shape=kernel)
    x = draw.floats([draw.randint(1, 2), group * inner, *draw.sizes(rank, 5, 8)])
    w, bias = draw.floats([group * outer, inner, *kernel]), draw.maybe(draw.floats([group * outer]))
    if op == "Conv":
        return Case(draw.choice([9, 11, 22]), [x, w, bias], attrs)
    x, w, x_zero, w_zero, y_zero = (draw.integers(shape, 0, 256, np.uint8) for shape in (x.shape, w.shape, [], [], []))
    if op == "ConvInteger":
        return Case(10, [x, w, draw.maybe(x_zero), draw.maybe(w_zero)], attrs)
    w_scale = singles([2.0 ** -draw.randint(5, 8) for _ in range(draw.choice([1, len(w)]))])
    bias = draw.maybe(draw.integers([len(w)], -999, 999, np.int32))
    return Case(10, [x, singles(0.75), x_zero, w, w_scale, w_zero, singles(2), y_zero, bias], attrs)


def conv_transpose(draw: Draw, op: str) -> Case:
    rank, (group, inner, outer) = draw.randint(1, 3), draw.sizes(3, 1, 3)
    kernel, sizes = draw.sizes(rank, 1, 3), draw.sizes(rank, 1, 5)
    attrs = window(draw, kernel) | {"group": group} | draw.some(kernel_shape=kernel)
    axes = strides_and_spans(attrs, kernel)
    attrs |= draw.some(output_padding=[draw.randrange(stride) for stride, _ in axes])
    if draw.random() < 0.2:
        attrs["output_shape"] = [(n - 1) * stride + draw.randint(1, span) for n, (stride, span) in zip(sizes, axes)]
    x, w = draw.floats([draw.randint(1, 2), group * inner, *sizes]), draw.floats([group * inner, outer, *kernel])
    case = Case(draw.choice([9, 11, 22]), [x, w, draw.maybe(draw.floats([group * outer]))], attrs)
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
    return Case(22, [x, w, draw.floats([n, 2 * taps, *output]), draw.maybe(bias), draw.maybe(mask)], attrs)


def col2im(draw: Draw, op: str) -> Case:
    rank, (n, channels) = draw.randint(2, 3), draw.sizes(2, 1, 2)
    kernel, sizes = draw.sizes(rank, 1, 3), draw.sizes(rank, 5, 7)
    attrs = window(draw, kernel, automatic=False)
    x = draw.floats([n, channels * math.prod(kernel), math.prod(places(attrs, kernel, sizes))])
    dilated = rank > 2 and max(attrs.get("dilations", [1])) > 1
    return Case(18, [x, ints(sizes), ints(kernel)], attrs, departure="dilations on three axes" if dilated else None)


def pool(draw: Draw, op: str) -> Case:
    kernel = draw.sizes(draw.randint(1, 3), 1, 3)
    own = {"MaxPool": "storage_order", "AveragePool": "count_include_pad", "LpPool": "p"}[op]
    attrs = draw.some(ceil_mode=draw.flag(), **{own: draw.randint(1, 3) if op == "LpPool" else draw.flag()})
    attrs |= window(draw, kernel) | {"kernel_shape": kernel}
    x = draw.floats(draw.sizes(2, 1, 2) + draw.sizes(len(kernel), 5, 9))
    case = Case(draw.choice([19, 22]), [x], attrs, draw.randint(1, 2) if op == "MaxPool" else 1)
    for size, taps, (stride, span) in zip(x.shape[2:], kernel, strides_and_spans(attrs, kernel)):
        if is_same(attrs) and span > taps:
            case.departure = "SAME with dilations"
        elif is_same(attrs) and span < (size - 1) % stride:
            case.departure = "SAME with windows that end early"
    if attrs.get("count_include_pad") and attrs.get("ceil_mode") and not is_same(attrs):
        case.departure = "an overhang that counts"
    return case


def global_pool(draw: Draw, op: str) -> Case:
    attrs = draw.some(p=draw.randint(1, 3)) if op == "GlobalLpPool" else {}
    return Case(21, [draw.floats(draw.sizes(draw.randint(3, 5), 1, 4))], attrs)


GENERATORS = {
    **dict.fromkeys(["Conv", "ConvInteger", "QLinearConv"], conv),
    **dict.fromkeys(["MaxPool", "AveragePool", "LpPool"], pool),
    **dict.fromkeys(["GlobalMaxPool", "GlobalAveragePool", "GlobalLpPool"], global_pool),
    "ConvTranspose": conv_transpose,
    "DeformConv": deform_conv,
    "Col2Im": col2im,
}
