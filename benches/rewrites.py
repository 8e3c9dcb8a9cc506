"""Rewrites ONNX models with the built-in sets, and counts their nodes beside other optimizers.

    python benches/rewrites.py OPSPEC MODEL.onnx...

onnxslim and onnxscript each get a column if they are installed. Times are CPU seconds, and include reading and
writing the file. For opspec they also include starting the command; the others are imported beforehand.
With no model, it times chains of 10,000 and 100,000 nodes, to show how the time grows.
"""

import importlib
import importlib.util
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import onnx

Optimizer = Callable[[Path, Path], object]


def count(graph: onnx.GraphProto) -> int:
    inner = (attribute.g for node in graph.node for attribute in node.attribute)
    return len(graph.node) + sum(map(count, inner))


def cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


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
    nodes: Counter[str] = Counter()
    seconds, failed = dict.fromkeys(tools, 0.0), set()
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder) / "out.onnx"
        for source in map(Path, models):
            before, cells = count(onnx.load(source).graph), []
            nodes["before"] += before
            for name, optimize in tools.items():
                start = cpu_seconds()
                try:
                    optimize(source, target)
                except Exception as error:  # noqa: BLE001 - each tool has errors of its own
                    cells.append(f"fails ({type(error).__name__})")
                    failed.add(name)
                    continue
                taken, left = cpu_seconds() - start, count(onnx.load(target).graph)
                cells.append(f"{left} in {taken:.2f} s")
                nodes[name] += left
                seconds[name] += taken
            print(f"| {source.stem} | {before} |", " | ".join(cells), "|", flush=True)
    totals = ("incomplete" if name in failed else f"{nodes[name]} in {seconds[name]:.1f} s" for name in tools)
    print(f"| total | {nodes['before']} |", " | ".join(totals), "|")


def chain(length: int) -> onnx.ModelProto:
    """Of each four nodes, only the Relu is needed."""
    ops = ["Transpose", "Identity", "Transpose", "Relu"]
    nodes = [onnx.helper.make_node(ops[at % 4], [f"t{at}"], [f"t{at + 1}"]) for at in range(length)]
    for node in nodes[::2]:
        node.attribute.append(onnx.helper.make_attribute("perm", [1, 0]))
    first, last = (
        onnx.helper.make_tensor_value_info(f"t{at}", onnx.TensorProto.FLOAT, ["m", "n"]) for at in (0, length)
    )
    return onnx.helper.make_model(onnx.helper.make_graph(nodes, "chain", [first], [last]))


def scaling(opspec: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder) / "in.onnx", Path(folder) / "out.onnx"
        for length in (10_000, 100_000):
            onnx.save(chain(length), source)
            start = cpu_seconds()
            ours(opspec, "simplify")(source, target)
            taken = cpu_seconds() - start
            print(f"{length} nodes: {count(onnx.load(target).graph)} left in {taken:.2f} s")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    (main if len(sys.argv) > 2 else scaling)(*sys.argv[1:])
