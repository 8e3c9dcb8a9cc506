"""Evaluate ops on random shapes and attributes in opspec and in onnxruntime, and compare.

The values must agree, and the shapes inferred when the first input's dims are symbols must not be
wrong. Cases that onnxruntime refuses are skipped. A difference passes only if its case names one
of the departures that the op's doc explains.
"""

import argparse
import collections
import json
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))

import attention
import convolution
import image
import layout
import normalization
import numpy as np
import onnx
import onnxruntime
import recurrent
import reduction
from draw import Case, Draw
from notation import NUMPY_DTYPES, grade
from onnx import helper, numpy_helper
from tool import difference, session

FAMILIES = [attention, convolution, image, layout, normalization, recurrent, reduction]
GENERATORS = {op: generator for family in FAMILIES for op, generator in family.GENERATORS.items()}


def expected(op: str, case: Case) -> list[np.ndarray] | None:
    """What onnxruntime computes, unless it refuses."""
    names = ["" if value is None else f"x{index}" for index, value in enumerate(case.inputs)]
    while not names[-1]:
        names.pop()
    outputs = [f"y{index}" for index in range(case.outputs)]
    graph = helper.make_graph(
        [helper.make_node(op, names, outputs, **case.attrs)],
        op,
        [],
        [onnx.ValueInfoProto(name=name) for name in outputs],
        [numpy_helper.from_array(np.asarray(value), name) for name, value in zip(names, case.inputs) if name],
    )
    model = helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", case.opset)])
    try:
        return session(model.SerializeToString()).run(None, {})
    except Exception:  # noqa: BLE001 (onnxruntime's errors have no common base)
        return None


def binding(case: Case) -> dict[str, int]:
    return {f"d{axis}": size for axis, size in enumerate(case.inputs[0].shape)}


def request(op: str, case: Case, symbolic: bool) -> dict:
    given = dict(case.attrs)
    for index, (formal, value) in enumerate(zip(onnx.defs.get_schema(op, case.opset).inputs, case.inputs)):
        if value is None:
            continue
        dtype = NUMPY_DTYPES[value.dtype.name]
        if symbolic and index == 0:
            given[formal.name] = f"{dtype}[{','.join(binding(case))}]"
        else:
            given[formal.name] = {"type": f"{dtype}{list(value.shape)}", "data": value.ravel().tolist()}
    return {"op": f"onnx.{op}", "version": case.opset, "outputs": case.outputs, "given": given}


def array(tensor: dict) -> np.ndarray:
    dtype, dims = tensor["type"].split("[")
    name = next(name for name, short in NUMPY_DTYPES.items() if short == dtype)
    return np.array(tensor["data"], name).reshape(json.loads(f"[{dims}"))


def misinference(case: Case, got: list[np.ndarray], answer: dict) -> str | None:
    if "outputs" not in answer:
        return f"on symbols: {answer}"
    for tensor, value in zip(answer["outputs"], got):
        ty = tensor if isinstance(tensor, str) else tensor["type"]
        if grade(ty, value.dtype.name, [(binding(case), value.shape)]) == "wrong":
            return f"{ty} is inferred for shape {list(value.shape)}"
    return None


def judge(case: Case, want: list[np.ndarray], answer: dict, symbolic: dict) -> tuple[str, str | None]:
    """The verdict, and what is wrong if anything is."""
    if "outputs" in answer:
        got = [array(tensor) for tensor in answer["outputs"]]
        if fault := misinference(case, got, symbolic):
            return "differ", fault
        fault = difference(got, want)
    else:
        fault = str(answer)
    if fault and case.departure:
        return f"explained ({case.departure})", None
    return "differ" if fault else "agree", fault


def compare(opspec: str, op: str, seeds: list[str]) -> collections.Counter:
    cases = [(seed, GENERATORS[op](Draw(seed), op)) for seed in seeds]
    served = [(seed, case, want) for seed, case in cases if (want := expected(op, case)) is not None]
    lines = [json.dumps(request(op, case, symbolic)) for _, case, _ in served for symbolic in (False, True)]
    done = subprocess.run([opspec, "eval", "--batch"], input="\n".join(lines), stdout=subprocess.PIPE, text=True, check=True)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    counts = collections.Counter({"refused by onnxruntime": len(cases) - len(served)})
    for (seed, case, want), answer, symbolic in zip(served, answers[::2], answers[1::2], strict=True):
        verdict, fault = judge(case, want, answer, symbolic)
        counts[verdict] += 1
        if fault:
            print(f"{seed}: {fault}\n    {case}")
    return +counts


def summary(counts: collections.Counter) -> str:
    return ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())


def main() -> bool:
    parser = argparse.ArgumentParser("differential", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opspec", help="the binary")
    parser.add_argument("ops", nargs="*", default=sorted(GENERATORS), help="by default, all that have a generator")
    parser.add_argument("--cases", type=int, default=100, help="for each op")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_intermixed_args()
    if unknown := sorted(set(args.ops) - set(GENERATORS)):
        parser.error(f"no generator draws {', '.join(unknown)}")

    onnxruntime.set_default_logger_severity(4)
    total, passed = collections.Counter(), True
    for op in args.ops:
        counts = compare(args.opspec, op, [f"{op}/{args.seed}/{number}" for number in range(args.cases)])
        print(f"{op}: {summary(counts)}", flush=True)
        passed &= counts["agree"] > 0 and not counts["differ"]
        for verdict, count in counts.items():
            total[verdict.split(" (")[0]] += count
    print(f"{total.total()} cases of {len(args.ops)} ops: {summary(total)}")
    return passed


if __name__ == "__main__":
    sys.exit(not main())
