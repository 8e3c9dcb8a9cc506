"""Hold the Attention that `fuse` writes against the nodes that it replaces, both in onnxruntime.

A rule's own tests cannot do this: they use opspec's kernels, and do not compare results that are NaN.
"""

import argparse
import itertools
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
from tool import Opspec, difference, session

LEAST = np.finfo(np.float32).min
# Each is the mask of one batch entry. All but the first two mask every key.
ROWS = np.float32(
    [
        [0, LEAST, 0],
        [0, -np.inf, 1],
        [LEAST] * 3,
        [-np.inf] * 3,
        [LEAST, -np.inf, -np.inf],
        [LEAST, LEAST / 2, -np.inf],
        [-1e9] * 3,
    ]
)
SCORES = [
    "scores = MatMul(q, k)",
    "a = MatMul(q, k) scores = Div(a, factor)",
    "a = MatMul(q, k) scores = Mul(a, factor)",
    "a = Mul(q, factor) b = Mul(k, factor) scores = MatMul(a, b)",
]


def written_out(opset: int, scores: str, mask_rows: str) -> onnx.ModelProto:
    return onnx.parser.parse_model(f"""
        <ir_version: 10, opset_import: ["": {opset}]>
        attention(float[n,2,s,8] q, float[n,2,8,t] k, float[n,2,t,5] v, float[n,1,{mask_rows},t] mask)
        => (float[n,2,s,5] y) <float factor = {{0.5}}> {{
            {scores}
            masked = Add(scores, mask)
            weights = Softmax<axis = 3>(masked)
            y = MatMul(weights, v)
        }}""")


def faults(opspec: Opspec, folder: Path) -> Iterator[str | None]:
    before, after, random = folder / "before.onnx", folder / "after.onnx", np.random.default_rng(0)
    shapes = {"q": (2, 4, 8), "k": (2, 8, 3), "v": (2, 3, 5)}
    feed = {name: random.standard_normal((len(ROWS), *shape), np.float32) for name, shape in shapes.items()}
    for opset, scores, mask_rows in itertools.product((11, 17, 23, 24), SCORES, ("1", "s")):
        onnx.save(written_out(opset, scores, mask_rows), before)
        opspec("rewrite", before, "--set", "fuse", "-o", after)
        feed["mask"] = ROWS[:, None, None].repeat(4 if mask_rows == "s" else 1, axis=2)
        if any(node.op_type == "Softmax" for node in onnx.load(after).graph.node):
            fault = "it is not fused"
        else:
            fault = difference(session(after, optimized=True).run(None, feed), session(before).run(None, feed))
        yield fault and f"opset {opset}, {scores}, a mask of {mask_rows} rows: {fault}"


def main() -> bool:
    parser = argparse.ArgumentParser("fused_attention", description=__doc__)
    parser.add_argument("opspec", type=Opspec, help="the binary")
    opspec = parser.parse_args().opspec
    with tempfile.TemporaryDirectory() as folder:
        results = list(faults(opspec, Path(folder)))
    found = list(filter(None, results))
    print(*found, f"{len(results)} models: {len(found)} faults", sep="\n")
    return not found


if __name__ == "__main__":
    sys.exit(not main())
