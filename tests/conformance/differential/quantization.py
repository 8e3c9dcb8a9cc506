"""Linear quantization and packing."""

import math
import re

import numpy as np
from draw import Case, Draw, ints, singles
from onnx.reference.ops.op_dequantize_packed import GGUF_BLOCK_SIZES, GGUF_FORMATS
from products import sides


def codes(draw: Draw, shape, index: int) -> np.ndarray:
    # onnxruntime's products of full-range bytes saturate on some processors.
    return draw.integers(shape, max(np.iinfo(draw.dtype(index)).min, -60), 61, draw.dtype(index))


def scales(draw: Draw, shape) -> np.ndarray:
    """Powers of two, so that the precision of a product does not decide how it is rounded."""
    return singles(2.0 ** draw.integers(shape, -4, 2))


def linear(draw: Draw, op: str) -> Case:
    shape, attrs, spread = draw.shape(), {}, []
    if draw.has("axis") and draw.flag():
        attrs["axis"] = axis = draw.axis(len(shape))
        spread = [shape[axis]]
        if draw.has("block_size") and draw.flag():
            attrs["block_size"] = block = draw.randint(1, 3)
            spread = list(shape)
            spread[axis] = math.ceil(shape[axis] / block)
    scale = scales(draw, spread)
    if op == "DequantizeLinear":
        zero = None if draw.dtype() == np.int32 else draw.maybe(codes(draw, spread, 2))
        return Case([codes(draw, shape, 0), scale, zero], attrs)
    x = np.asarray(np.round(40 * draw.floats(shape)) / 4, draw.dtype())
    return Case(
        [
            x,
            np.ceil(scale).astype(np.int32) if draw.dtype(1) == np.int32 else scale,
            draw.maybe(codes(draw, spread, 2)),
        ],
        attrs,
    )


def dynamic(draw: Draw, op: str) -> Case:
    x = draw.data(0, 1, odd=0)
    return Case([draw.choice([x, x, np.abs(x), -np.abs(x), 0 * x])], outputs=3)


def product(draw: Draw, op: str) -> Case:
    # onnxruntime leaves a sum of no products unwritten.
    left, right = ([max(size, 1) for size in side] for side in sides(draw))
    columns = draw.choice([[], right[-1:]]) if len(right) == 2 else []
    if op == "MatMulInteger":
        zeros = [draw.maybe(codes(draw, [], 0)), draw.maybe(codes(draw, columns, 1))]
        return Case([codes(draw, left, 0), codes(draw, right, 1), *zeros])
    a = [codes(draw, left, 0), scales(draw, []), codes(draw, [], 0)]
    b = [codes(draw, right, 3), scales(draw, columns), codes(draw, columns, 3)]
    return Case([*a, *b, singles(16), codes(draw, [], 7)])


def packing(draw: Draw, op: str) -> Case:
    shape, bits = draw.shape(), draw.randint(1, 8)
    axis, count = draw.axis(len(shape)), draw.randint(1, 12)
    radix, digits = (2**bits, 1) if draw.flag() else (draw.randint(2, 9), draw.randint(1, 5))
    attrs = {"axis": axis} | (
        {"bits": bits} if (radix, digits) == (2**bits, 1) else {"radix": radix, "group_size": digits}
    )
    if op == "Pack":
        shape[axis] = count
        return Case([draw.integers(shape, 0, radix, np.uint8)], attrs | draw.some(output_type=draw.output_type()))
    word = 8 * draw.dtype().itemsize
    shape[axis] = math.ceil(count * bits / word)
    return Case([draw.integers(shape, 0, 2**word, draw.dtype()), ints(count)], {"axis": axis, "bits": bits})


def packed(draw: Draw, op: str) -> Case:
    """Any bytes make a block. The formats that need tables are left out."""
    name = draw.choice([name for name in GGUF_FORMATS if not re.match("gguf:iq[123]", name)])
    elements, size = GGUF_BLOCK_SIZES[GGUF_FORMATS[name]]
    rows, blocks = draw.sizes(2, 1, 2)
    attrs = {"format": name, "shape": [rows, blocks * elements], "output_dtype": draw.output_type()}
    return Case([draw.integers([rows * blocks * size], 0, 256, np.uint8)], attrs)


GENERATORS = {
    **dict.fromkeys(["QuantizeLinear", "DequantizeLinear"], linear),
    **dict.fromkeys(["MatMulInteger", "QLinearMatMul"], product),
    **dict.fromkeys(["Pack", "Unpack"], packing),
    "DequantizePacked": packed,
    "DynamicQuantizeLinear": dynamic,
}
