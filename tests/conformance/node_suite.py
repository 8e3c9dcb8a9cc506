"""Put the node test cases of the installed onnx package through opspec.

infer: with the output shapes removed, a case passes when they are inferred exactly from constant
       inputs, and no wrong shape comes back once the inputs' dims are symbols instead.
run:   a case passes when `opspec run` gives the expected values.

A refusal is a miss; a wrong answer or a crash is wrong. The check fails if any case is wrong.
"""

import argparse
import collections
import copy
import os
import sys
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx
from notation import grade
from onnx import numpy_helper
from onnx.backend.test.case.node import collect_testcases
from peers import PEERS
from schemas import DIALECTS
from tool import Opspec, Refused, difference

LEFT_OUT = {"Loop", "Scan", "SequenceMap", "ImageDecoder"}
RANDOM = ("training_dropout", "bernoulli", "random")


def array(value) -> np.ndarray:
    elements = numpy_helper.to_array(value) if isinstance(value, onnx.TensorProto) else np.asarray(value)
    return elements.astype(object) if elements.dtype.kind == "U" else elements


def data(case) -> list[list[np.ndarray]]:
    """The inputs and the expected outputs."""
    return [[array(value) for value in side] for side in case.data_sets[0]]


def in_scope(case) -> bool:
    graph = case.model.graph
    return (
        not any(word in case.name for word in ("_expanded", *RANDOM))
        and all(node.domain in DIALECTS and node.op_type not in LEFT_OUT for node in graph.node)
        and all(end.type.HasField("tensor_type") for end in [*graph.input, *graph.output])
    )


def infer(infer_types, case, folder: Path) -> tuple[str, str]:
    inputs, outputs = data(case)
    bare = copy.deepcopy(case.model)
    for output in bare.graph.output:
        output.type.tensor_type.ClearField("shape")

    constant = copy.deepcopy(bare)
    for info, value in zip(bare.graph.input, inputs):
        constant.graph.initializer.append(numpy_helper.from_array(value, info.name))
    del constant.graph.input[:]

    symbolic, binding = copy.deepcopy(bare), {}
    for info, value in zip(symbolic.graph.input, inputs):
        for dim, size in zip(info.type.tensor_type.shape.dim, value.shape):
            dim.dim_param = f"d{len(binding)}"
            binding[dim.dim_param] = size

    result = "pass", ""
    for model in (constant, symbolic):
        onnx.save(model, folder / "model.onnx")
        types = infer_types(folder / "model.onnx")
        for info, value in zip(bare.graph.output, outputs):
            inferred = types.get(info.name)
            verdict = grade(inferred, value.dtype.name, [(binding, value.shape)])
            detail = f"{info.name} is {inferred}, expected {value.dtype}{list(value.shape)}"
            if verdict == "wrong":
                return "wrong", f"{detail} with {binding}"
            if verdict != "exact" and model is constant:
                result = "miss", detail
    return result


def run(opspec: Opspec, case, folder: Path) -> tuple[str, str]:
    inputs, outputs = data(case)
    onnx.save(case.model, folder / "model.onnx")
    names = [info.name for info in case.model.graph.input]
    got = opspec.run(folder / "model.onnx", dict(zip(names, inputs)), folder)
    detail = difference(got, outputs, case.rtol, max(case.atol, 1e-5))
    return ("wrong", detail) if detail else ("pass", "")


def score(title: str, check, subject, cases, show: bool) -> collections.Counter:
    def judge(case) -> tuple[str, str]:
        with tempfile.TemporaryDirectory() as folder:
            try:
                return check(subject, case, Path(folder))
            except Refused as refusal:
                return "miss", str(refusal)
            except RuntimeError as crash:
                return "wrong", str(crash)

    counts = collections.Counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for case, (result, detail) in zip(cases, pool.map(judge, cases)):
            counts[result] += 1
            if show and result != "pass":
                print(f"{result} {case.name}: {' '.join(detail.split())[:300]}")
    print(f"{title}: {counts['pass']} of {len(cases)} cases pass, {counts['wrong']} wrong")
    return counts


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opspec", type=Opspec, help="the binary")
    parser.add_argument("--only", choices=["infer", "run"])
    parser.add_argument("--least", type=float, default=100, help="the percentage of cases that must pass")
    parser.add_argument("--name", default="", help="a part of the names of the cases to try")
    parser.add_argument("--peers", action="store_true", help="also score onnx's own inference")
    args = parser.parse_args()

    warnings.simplefilter("ignore")
    cases = [case for case in collect_testcases(None) if args.name in case.name and in_scope(case)]
    if args.peers:
        score("infer, by onnx", infer, PEERS["onnx"], cases, show=False)
    modes = {"infer": (infer, args.opspec.infer), "run": (run, args.opspec)}
    scores = [score(mode, *modes[mode], cases, show=True) for mode in modes if args.only in (None, mode)]
    return bool(cases) and all(not s["wrong"] and 100 * s["pass"] >= args.least * len(cases) for s in scores)


if __name__ == "__main__":
    sys.exit(not main())
