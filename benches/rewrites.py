"""Rewrites ONNX models with the built-in sets, and counts their nodes beside other optimizers.

    python benches/rewrites.py OPSPEC MODEL.onnx...

onnxslim and onnxscript each get a column if they are installed. Times include reading and writing the file.
"""

import importlib
import importlib.util
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import onnx

Optimizer = Callable[[Path, Path], object]


def count(graph: onnx.GraphProto) -> int:
    inner = (attribute.g for node in graph.node for attribute in node.attribute)
    return len(graph.node) + sum(map(count, inner))


def ours(opspec: str, *sets: str) -> Optimizer:
    flags = [word for name in sets for word in ("--set", name)]
    return lambda source, target: subprocess.run(
        [opspec, "rewrite", str(source), *flags, "-o", str(target)], check=True, capture_output=True
    )


def peers() -> dict[str, Optimizer]:
    found: dict[str, Optimizer] = {}
    if importlib.util.find_spec("onnxslim"):
        slim = importlib.import_module("onnxslim").slim
        found["onnxslim"] = lambda source, target: onnx.save(slim(onnx.load(source)), target)
    if importlib.util.find_spec("onnxscript"):
        optimize = importlib.import_module("onnxscript.optimizer").optimize
        found["onnxscript"] = lambda source, target: onnx.save(optimize(onnx.load(source)), target)
    return found


def main(opspec: str, *models: str) -> None:
    tools = {"simplify": ours(opspec, "simplify"), "and fuse": ours(opspec, "simplify", "fuse"), **peers()}
    print("| model | nodes |", " | ".join(tools), "|")
    print("|---" * (len(tools) + 2) + "|")
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder) / "out.onnx"
        for source in map(Path, models):
            cells = []
            for optimize in tools.values():
                start = time.perf_counter()
                try:
                    optimize(source, target)
                except Exception as error:  # noqa: BLE001 - each tool has errors of its own
                    cells.append(f"fails ({type(error).__name__})")
                    continue
                seconds = time.perf_counter() - start
                cells.append(f"{count(onnx.load(target).graph)} in {seconds:.2f} s")
            print(f"| {source.stem} | {count(onnx.load(source).graph)} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
