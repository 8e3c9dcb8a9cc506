"""Hold opspec against onnxruntime on random graphs that compute with their own shapes.

`run` and `fold` must give onnxruntime's values at every input size. At those that meet what the types
assume, no inferred type or element may be wrong, and what the model is said to require must hold.
"""

import argparse
import collections
import contextlib
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))

import onnx
from grow import Graph, Run, Unfit
from notation import bounds, grade, holds, parse_type
from onnxruntime.capi.onnxruntime_pybind11_state import Fail
from steps import STEPS
from tool import Opspec, Refused, difference, session

STEPS_A_GRAPH = 8


def grown(seed: str) -> Graph:
    graph, steps = Graph(seed), 0
    while steps < STEPS_A_GRAPH:
        with contextlib.suppress(Unfit):
            graph.choice(STEPS)(graph)
            steps += 1
    return graph


def conditions(report: str, heading: str) -> list[str]:
    section = report.partition(heading)[2].partition("\n\n")[0]
    return re.findall(r"^  (.*?)  +\(onnx\.", section, re.MULTILINE)


def misinferences(report: str, run: Run, counts: collections.Counter) -> Iterator[str]:
    for name, ty, elements in re.findall(r"^\S* +(t\d+_\d+) +(\S+)(?: = (.*))?$", report, re.MULTILINE):
        value = run.values[name]
        verdict = grade(ty, value.dtype.name, [(run.binding, value.shape)])
        counts[f"{verdict} types"] += 1
        if verdict == "wrong":
            yield f"{name} is {ty}, but has shape {list(value.shape)}"
        if elements and value.dtype.kind == "i" and value.ndim <= 1 and "..." not in elements:
            for element, number in zip(parse_type(f"[{elements.strip('[]')}]")[1], value.flat):
                low, high = bounds(element, run.binding)
                if low == high != number:
                    yield f"{name} is {elements}, but holds {value}"


def faults(opspec: Opspec, graph: Graph, folder: Path, counts: collections.Counter) -> Iterator[str]:
    model, folded = folder / "model.onnx", folder / "folded.onnx"
    onnx.save(graph.model(), model)
    report = opspec("infer", model)
    opspec("fold", model, "-o", folded)
    peer = session(folded)
    for number, run in enumerate(graph.runs):
        inputs = {declared.name: run.values[declared.name] for declared in graph.inputs}
        want = [run.values[name] for name in graph.computed()]
        if fault := difference(peer.run(None, inputs), want):
            yield f"once folded, {fault} with {run.binding}"
        if number < 2 and (fault := difference(opspec.run(model, inputs, folder), want)):
            yield f"when run, {fault} with {run.binding}"
        if not all(holds(condition, run.binding) for condition in conditions(report, "These types assume")):
            counts["runs outside the assumptions"] += 1
            continue
        counts["runs"] += 1
        for condition in conditions(report, "The model requires"):
            if holds(condition, run.binding) is False:
                yield f"{condition} is required, but the model runs with {run.binding}"
        yield from (f"{fault} with {run.binding}" for fault in misinferences(report, run, counts))


def main() -> bool:
    parser = argparse.ArgumentParser("random_graphs", description=__doc__)
    parser.add_argument("opspec", type=Opspec, help="the binary")
    parser.add_argument("--graphs", type=int, default=300)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first graph")
    parser.add_argument("--keep", type=Path, help="a folder for the graphs with faults")
    args = parser.parse_args()

    counts = collections.Counter()
    for seed in range(args.first, args.first + args.graphs):
        graph = grown(str(seed))
        counts["nodes"] += len(graph.nodes)
        with tempfile.TemporaryDirectory() as folder:
            try:
                fault = next(faults(args.opspec, graph, Path(folder), counts), None)
            except (Refused, Fail) as refusal:
                fault = str(refusal)
        if fault:
            counts["faults"] += 1
            print(f"graph {seed}: {fault}", flush=True)
            if args.keep:
                onnx.save(graph.model(), args.keep / f"{seed}.onnx")
    print(f"{args.graphs} graphs: " + ", ".join(f"{count} {what}" for what, count in sorted(counts.items())))
    return not counts["faults"]


if __name__ == "__main__":
    sys.exit(not main())
