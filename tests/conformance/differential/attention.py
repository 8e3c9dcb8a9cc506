"""Attention and rotary embeddings."""

import numpy as np
from draw import Case, Draw


def packed(x: np.ndarray) -> np.ndarray:
    return x.transpose(0, 2, 1, 3).reshape(x.shape[0], x.shape[2], -1)


def attention(draw: Draw, op: str) -> Case:
    (batch, kv_heads, sharing), (queries, new, depth, width) = draw.sizes(3, 1, 2), draw.sizes(4, 1, 4)
    heads, past = kv_heads * sharing, draw.choice([0, 0, 1, 3])
    q = draw.floats([batch, heads, queries, depth])
    k, v = (draw.floats([batch, kv_heads, new, size]) for size in (depth, width))
    cache = [draw.floats([batch, kv_heads, past, size]) if past else None for size in (depth, width)]
    attrs = draw.some(is_causal=draw.flag(), scale=0.25, softcap=1.5, qk_matmul_output_mode=draw.randint(0, 3))
    attrs |= draw.some(left_window_size=draw.randint(-1, 2), right_window_size=draw.randint(-1, 2))
    if draw.flag():
        q, k, v = map(packed, (q, k, v))
        attrs |= {"q_num_heads": heads, "kv_num_heads": kv_heads}
    mask = draw.floats([draw.choice([1, batch]), draw.choice([1, heads]), queries, past + new][draw.randint(0, 2) :])
    mask = draw.choice([None, mask, mask > -1])
    draw.types["U"] = draw.types["T2"] = draw.dtype()
    if not past and draw.has("nonpad_kv_seqlen") and draw.flag():
        return Case([q, k, v, mask, *cache, draw.integers([batch], 1, new + 1)], attrs)
    case = Case([q, k, v, mask, *cache], attrs, draw.randint(3, 4) if past else 1)
    if attrs.get("is_causal") and past and queries == 1 < new:
        case.departure = "one causal query with several new keys"
    elif case.outputs == 4 and attrs.get("qk_matmul_output_mode") == 2:
        case.departure = "hidden scores"
    return case


def rotary(draw: Draw, op: str) -> Case:
    (batch, heads, length, pairs), spare = draw.sizes(4, 1, 3), draw.choice([0, 2])
    x = draw.floats([batch, heads, length, 2 * pairs + spare])
    attrs = draw.some(interleaved=draw.flag()) | {"rotary_embedding_dim": 2 * pairs if spare else 0}
    if draw.flag():
        x, attrs = packed(x), attrs | {"num_heads": heads}
    positions = draw.maybe(draw.integers([batch, length], 0, 5))
    cos, sin = draw.floats([2, batch, length, pairs] if positions is None else [2, 5, pairs])
    return Case([x, cos, sin, positions], attrs)


def linear(draw: Draw, op: str) -> Case:
    (batch, heads, sharing), (length, depth, width) = draw.sizes(3, 1, 2), draw.sizes(3, 1, 4)
    q, k, v = (draw.floats([batch, length, heads * size]) / 2 for size in (sharing * depth, depth, width))
    rule, past = draw.choice(["linear", "gated", "delta", "gated_delta"]), draw.floats([batch, heads, depth, width])
    decay = -abs(draw.floats([batch, length, heads * draw.choice([1, depth])])) if "gated" in rule else None
    beta = abs(draw.floats([batch, length, draw.choice([1, heads])])) / 2 if "delta" in rule else None
    attrs = {"q_num_heads": heads * sharing, "kv_num_heads": heads, "update_rule": rule} | draw.some(scale=0.5)
    return Case([q, k, v, draw.maybe(past), decay, beta], attrs, 2)


GENERATORS = {"Attention": attention, "LinearAttention": linear, "RotaryEmbedding": rotary}
