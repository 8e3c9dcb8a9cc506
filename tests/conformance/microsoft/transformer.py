"""Attention and rotary embeddings."""

import numpy as np
from choices import Choices
from draw import Case


def key_mask(draw: Choices, batch: int, length: int, total: int, has_starts: bool) -> np.ndarray | None:
    """Every query keeps a key, since a softmax of masked scores alone is mostly rounding error."""
    ends, full = draw.integers([batch], 1, total + 1), draw.integers([batch, length, total], 0, 2)
    full[..., 0] = 1
    forms = [ends, full, full[:, 0], *[np.concatenate([ends, draw.integers([batch], 0, ends)])] * has_starts]
    return draw.choice([None, *(form.astype(np.int32) for form in forms)])


def score_bias(draw: Choices, batch: int, heads: int, length: int, total: int) -> np.ndarray | None:
    return draw.maybe(draw.reals(draw.choice([1, batch]), draw.choice([1, heads]), length, total))


def attention(draw: Choices, op: str) -> Case:
    draw.float_type = np.float32
    batch, length, heads, size, features = draw.sizes(5, 1, 3)
    past = draw.maybe(draw.reals(2, batch, heads, draw.randint(1, 3), size))
    total, widths = length + (0 if past is None else past.shape[3]), [heads * size] * 3
    attrs = {"num_heads": heads} | draw.some(unidirectional=draw.flag(), scale=0.7, mask_filter_value=-50.0)
    mask = key_mask(draw, batch, length, total, not attrs.get("unidirectional"))
    if op == "QAttention":
        x, x_scale, x_zero = draw.quantized([batch, length, features], np.uint8, True)
        dtype, each = draw.byte_type(), draw.choice([(), (sum(widths),)])
        weights = draw.codes([features, sum(widths)], dtype) // 2
        inputs = [x, weights, draw.reals(sum(widths)), x_scale, draw.scales(each) / 4, mask, x_zero]
        return Case([*inputs, draw.maybe(draw.codes(each, dtype)), past], attrs, 1 + (past is not None))
    if past is None and draw.flag():
        widths[2] = heads * draw.randint(1, 3)
        attrs["qkv_hidden_sizes"] = widths
    inputs = [
        draw.reals(batch, length, features),
        draw.reals(features, sum(widths)),
        draw.reals(sum(widths)),
        mask,
        past,
    ]
    bias = score_bias(draw, batch, heads, length, total) if past is None else None
    return Case([*inputs, bias], attrs, 1 + (past is not None))


def multi_head(draw: Choices, op: str) -> Case:
    draw.float_type = np.float32
    batch, length, heads, size, value_size, added, earlier = draw.sizes(7, 1, 3)
    layout = draw.choice(["flat", "cached", "by heads"])
    attrs = {"num_heads": heads} | draw.some(scale=0.7, mask_filter_value=-50.0)
    if draw.flag():
        attrs["unidirectional"], added = 1, length
    value_size, earlier = value_size if layout == "flat" else size, earlier if layout == "cached" else 0
    shapes = [(heads, added, each) if layout == "by heads" else (added, heads * each) for each in (size, value_size)]
    inputs = [draw.reals(batch, length, heads * size), *(draw.reals(batch, *shape) for shape in shapes)]
    inputs += [
        draw.maybe(draw.reals(heads * (2 * size + value_size))),
        key_mask(draw, batch, length, earlier + added, False),
    ]
    inputs += [score_bias(draw, batch, heads, length, earlier + added)]
    inputs += [draw.reals(batch, heads, earlier, size) for _ in range(2 * bool(earlier))]
    return Case(inputs, attrs, {"flat": draw.choice([1, 3, 4]), "cached": draw.randint(3, 4), "by heads": 1}[layout])


def angles(draw: Choices, pairs: int) -> list[np.ndarray]:
    turns = draw.floats([12, pairs])
    return [np.cos(turns).astype(draw.float_type), np.sin(turns).astype(draw.float_type)]


def rotary(draw: Choices, op: str) -> Case:
    batch, length, heads, pairs = draw.sizes(4, 1, 3)
    size, attrs = 2 * pairs, draw.some(interleaved=draw.flag(), num_heads=heads, scale=2.0)
    if draw.flag():
        size, attrs = size + 2 * draw.flag(), attrs | {"num_heads": heads, "rotary_embedding_dim": size}
    x = draw.reals(*draw.choice([(batch, length, heads * size), (batch, heads, length, size)]))
    return Case(
        [x, draw.integers(draw.choice([[1], [batch, length]]), 0, 8), *angles(draw, draw.choice([pairs, size // 2]))],
        attrs,
    )


def group_query(draw: Choices, op: str) -> Case:
    (batch, length, shared, group), size = draw.sizes(4, 1, 3), draw.choice([16, 32])
    heads, earlier, counts = shared * group, draw.choice([0, draw.randint(1, 4)]), None
    batch = 1 if earlier and length > 1 else batch
    total, room = earlier + length, earlier + draw.choice([0, 0, length + 1])
    ends = np.array([total, *(draw.randint(length, total) for _ in range(batch - 1))], np.int32)
    attrs = {"num_heads": heads, "kv_num_heads": shared}
    attrs |= draw.some(scale=0.3, softcap=draw.choice([0.0, 0.5]), smooth_softmax=draw.flag())
    attrs |= draw.choice([{}, {}, {"local_window_size": draw.randint(1, 3)}, {"causal": 0}])
    if "local_window_size" in attrs and (window := attrs["local_window_size"]) <= total and draw.flag():
        # The cache ends full, since rows past its end are unspecified.
        room = draw.choice([rows for rows in range(window, total + 1) if (total - rows) % (rows - window + 1) == 0])
        attrs["sliding_window_cache"], ends = 1, np.full(batch, total, np.int32)
    tokens = [draw.reals(batch, length, count * size) for count in (heads, shared, shared)]
    tokens = draw.choice([tokens, [np.concatenate(tokens, 2), None, None]])
    past = [draw.reals(batch, shared, room, size) for _ in range(2)] if room or draw.flag() else [None, None]
    rotation, scales = [None] * 3, [None] * 2
    if room and draw.float_type is np.float32 and draw.random() < 0.3:
        mode, shape = draw.choice([("PER_TENSOR", [1]), ("PER_CHANNEL", [1, shared, 1, size])])
        past, scales = [draw.codes(each.shape, np.int8) // 4 for each in past], [draw.scales(shape) for _ in past]
        attrs |= {"k_quant_type": mode, "v_quant_type": mode, "kv_cache_bit_width": 8}
    if draw.flag():
        attrs |= {"do_rotary": 1} | draw.some(rotary_interleaved=draw.flag())
        rotation = [*angles(draw, draw.choice([8, size // 2])), draw.maybe(draw.integers([batch, length], 0, 8))]
    if room > total and "causal" not in attrs and draw.flag():
        counts = np.full(batch, length, np.int32)
    if draw.random() < 0.3 and "sliding_window_cache" not in attrs:
        attrs["qk_output"] = draw.randint(1, 2)
    inputs = [*tokens, *past, ends - 1, np.array(total, np.int32), *rotation]
    inputs += [
        score_bias(draw, batch, heads, length, total),
        draw.maybe(draw.reals(heads)),
        *scales,
        None,
        None,
        counts,
    ]
    return Case(inputs, attrs, 3 + ("qk_output" in attrs))


GENERATORS = {
    "Attention": attention,
    "QAttention": attention,
    "MultiHeadAttention": multi_head,
    "RotaryEmbedding": rotary,
    "GroupQueryAttention": group_query,
}
