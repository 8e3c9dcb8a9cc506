"""The whole `opspec infer --json` process against three peers that load and infer in this one."""

import logging
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path

import onnx
import onnx_ir
from onnx_shape_inference import infer_symbolic_shapes  # type: ignore
from onnxruntime.tools.symbolic_shape_infer import SymbolicShapeInference  # type: ignore

from .common import build, minilm, show_head, show_row

MAX_TOTAL_OVER_ONNX = 0.5
# From this many nodes on, no model may take longer than in onnx.
LARGE_NODES = 400
MAX_MEMORY_OVER_FILE = 1.2
MEMORY_ALLOWANCE_MB = 50
ROUNDS = 21

Infer = Callable[[Path], object]


def with_opspec(opspec: str, model: Path, wrapper: tuple[str, ...] = ()) -> bytes:
    command = [*wrapper, opspec, "infer", "--json", os.fspath(model)]
    return subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE).stderr


def with_onnx(model: Path) -> object:
    return onnx.shape_inference.infer_shapes(onnx.load(model), data_prop=True)


# These two take seconds, so they run once.
SYMBOLIC_PEERS: dict[str, Infer] = {
    "onnxruntime": lambda model: SymbolicShapeInference.infer_shapes(onnx.load(model), auto_merge=True),
    "onnx-shape-inference": lambda model: infer_symbolic_shapes(onnx_ir.load(model)),
}


def milliseconds(infer: Infer, model: Path) -> float:
    start = time.perf_counter()
    infer(model)
    return (time.perf_counter() - start) * 1e3


def measure(opspec: str, model: Path) -> dict[str, float]:
    """The time of each contender that gets through the model."""
    fast: dict[str, Infer] = {"opspec": partial(with_opspec, opspec), "onnx": with_onnx}
    rounds = [{name: milliseconds(infer, model) for name, infer in fast.items()} for _ in range(ROUNDS)]
    times = {name: min(each[name] for each in rounds) for name in fast}
    for name, infer in SYMBOLIC_PEERS.items():
        # Where onnxruntime's tool gives up, it raises a bare Exception and leaves a model in the current folder.
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch), suppress(Exception):
            times[name] = milliseconds(infer, model)
    return times


def check_memory(opspec: str) -> list[str]:
    # A child of this process would inherit its peak, so GNU time starts it.
    peak = int(with_opspec(opspec, minilm(), ("time", "--format=%M")).split()[-1]) * 1024 / 1e6
    size = minilm().stat().st_size / 1e6
    limit = MAX_MEMORY_OVER_FILE * size + MEMORY_ALLOWANCE_MB
    print(f"peak memory on all-MiniLM-L6-v2: {peak:.1f} MB, {peak / size:.2f} times the file (limit {limit:.1f} MB)")
    return [f"the peak memory is {peak:.1f} MB, over {limit:.1f}"] if peak > limit else []


def run(folder: Path, opspec: str | None) -> list[str]:
    models = sorted(folder.resolve().glob("*.onnx"))
    if not models:
        raise SystemExit(f"{folder} has no .onnx file")
    opspec = opspec or build("-p", "opspec-cli")
    logging.disable(logging.ERROR)
    for peer in ("onnx", *SYMBOLIC_PEERS):
        print(peer, version(peer))
    columns = ["opspec", "onnx", *SYMBOLIC_PEERS]
    print("\nwall time in milliseconds\n")
    show_head("model", ["nodes", *columns])
    rows, misses = [], []
    for model in models:
        rows.append(measure(opspec, model))
        cells = [f"{rows[-1][name]:.1f}" if name in rows[-1] else "fails" for name in columns]
        nodes, ratio = len(onnx.load(model).graph.node), rows[-1]["opspec"] / rows[-1]["onnx"]
        show_row(model.stem, [str(nodes), *cells])
        if nodes >= LARGE_NODES and ratio > 1:
            misses.append(f"{model.stem} takes {ratio:.2f} times as long as in onnx")
    print()
    misses += check_memory(opspec)
    for peer in reversed(columns[1:]):
        both = [times for times in rows if peer in times]
        if not both:
            continue
        ours, theirs = (sum(times[name] for times in both) for name in ("opspec", peer))
        print(f"opspec / {peer}, over {len(both)} models: {ours:.1f} ms / {theirs:.1f} ms = {ours / theirs:.3f}")
        if peer == "onnx" and ours > MAX_TOTAL_OVER_ONNX * theirs:
            misses.append(f"inference takes {ours / theirs:.2f} times as long as onnx's")
    return misses
