"""The ways in which opspec can be wrong about a graph."""

import collections
import json
import math
import re
from collections.abc import Iterator
from pathlib import Path

import onnx
from grow import Graph, Run, identical
from notation import bounds, grade, holds, parse_type
from tool import Opspec, difference, session

EMPTY_RESHAPE = re.compile("size != 0|Product cannot be 0")


def conditions(report: str, heading: str) -> list[str]:
    section = report.partition(heading)[2].partition("\n\n")[0]
    return re.findall(r"^  (.*?)  +\(onnx\.", section, re.MULTILINE)


def allows(element: str, number: int, binding: dict[str, int]) -> bool:
    if element in ("false", "true"):
        return number == (element == "true")
    if match := re.fullmatch(r"(-?\d+)?\.\.(?:=(-?\d+))?", element):
        return (int(match[1]) if match[1] else -math.inf) <= number <= (int(match[2]) if match[2] else math.inf)
    low, high = bounds(element, binding)
    return low != high or low == number


def misinferences(rows: list[tuple[str, str, str]], run: Run, counts: collections.Counter) -> Iterator[str]:
    for name, ty, elements in rows:
        value = run.values[name]
        verdict = grade(ty, value.dtype.name, [(run.binding, value.shape)])
        counts[f"{verdict} types"] += 1
        if verdict == "wrong":
            yield f"{name} is {ty}, but has shape {list(value.shape)}"
        if elements and value.dtype.kind in "biu" and "..." not in elements:
            claims = zip(parse_type(f"[{elements.strip('[]')}]")[1], value.flat)
            if not all(allows(element, int(number), run.binding) for element, number in claims):
                yield f"{name} is {elements}, but holds {value}"


def inference_faults(report: str, graph: Graph, counts: collections.Counter) -> Iterator[str]:
    assumed, required = conditions(report, "These types assume"), conditions(report, "The model requires")
    rows = re.findall(r"^\S* +(t\d+_\d+) +(\S+)(?: = (.*))?$", report, re.MULTILINE)
    for run in graph.runs:
        if not all(holds(condition, run.binding) for condition in assumed):
            counts["runs outside the assumptions"] += 1
            continue
        counts["runs"] += 1
        for condition in required:
            if holds(condition, run.binding) is False:
                yield f"{condition} is required, but the model runs with {run.binding}"
        yield from (f"{fault} with {run.binding}" for fault in misinferences(rows, run, counts))


def stray_symbols(inferred: dict) -> Iterator[str]:
    invented = re.compile(r"\b[a-z]+_\d+\b")
    reported = set(invented.findall(" ".join(inferred["tensors"].values())))
    for assumption in inferred["assumptions"]:
        if not reported.issuperset(invented.findall(assumption)):
            yield f"{assumption} names a symbol that is in no type"


class Trial:
    """A graph as a file, and what each of its runs must give."""

    def __init__(self, graph: Graph, path: Path):
        model = graph.model()
        onnx.save(model, path)
        self.graph, self.path = graph, path
        self.outputs = [output.name for output in model.graph.output]

    def inputs(self, run: Run) -> dict:
        return {declared.name: run.values[declared.name] for declared in self.graph.inputs}

    def mismatch(self, got: list, run: Run, to_the_bit: bool = True) -> str | None:
        want = [run.values[name] for name in self.outputs]
        if len(got) != len(want):
            return difference(got, want)
        for name, a, b in zip(self.outputs, got, want):
            if not identical(a, b) and (to_the_bit and name in self.graph.extreme or difference([a], [b])):
                return f"{name} is {a!r}, expected {b!r} with {run.binding}"
        return None

    def in_onnxruntime(self, path: Path, optimized: bool, without: tuple[str, ...] = ()) -> str | None:
        try:
            peer = session(path, optimized, without)
            # The optimizer drops an added 0, and with it the change from -0 to 0.
            found = (self.mismatch(peer.run(None, self.inputs(run)), run, not optimized) for run in self.graph.runs)
            return next(filter(None, found), None)
        except Exception as refusal:  # noqa: BLE001  onnxruntime's errors share no narrower base.
            return str(refusal)

    def file_faults(self, path: Path, counts: collections.Counter) -> Iterator[str]:
        for optimized in (False, True):
            if not (fault := self.in_onnxruntime(path, optimized)):
                continue
            if self.in_onnxruntime(self.path, optimized):
                counts["files whose original onnxruntime gets wrong"] += 1
            elif EMPTY_RESHAPE.search(fault) and not self.in_onnxruntime(path, optimized, ("ReshapeFusion",)):
                # That pass puts -1 for the one entry of a shape that is no constant, even beside an empty axis.
                counts["files that onnxruntime's ReshapeFusion breaks"] += 1
            else:
                yield f"once {path.stem}{' and optimized' * optimized}, {fault}"


def faults(opspec: Opspec, graph: Graph, model: Path, counts: collections.Counter) -> Iterator[str]:
    trial, folded, annotated = Trial(graph, model), model.with_stem("folded"), model.with_stem("annotated")
    yield from inference_faults(opspec("infer", model), graph, counts)
    for run in graph.runs[:2]:
        if fault := trial.mismatch(opspec.run(model, trial.inputs(run), model.parent), run):
            yield f"when run, {fault}"
    opspec("fold", model, "-o", folded)
    yield from trial.file_faults(folded, counts)
    yield from stray_symbols(json.loads(opspec("infer", model, "--json", "-o", annotated)))
    yield from trial.file_faults(annotated, counts)
    rewritten = model.with_stem("rewritten")
    opspec("rewrite", model, "--set", "simplify", "--set", "fuse", "-o", rewritten)
    yield from trial.file_faults(rewritten, counts)
