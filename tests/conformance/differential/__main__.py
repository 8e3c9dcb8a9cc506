"""Evaluate ops on random versions, element types, shapes and attributes in opspec and in a peer.

The peer is onnxruntime, or onnx's reference evaluator where onnxruntime has no kernel. The values
must agree, and the shapes inferred from symbolic inputs must not be wrong at the real sizes. Cases
that the peer refuses are skipped. A difference passes only if its case names one of the departures
that the op's doc explains.
"""

import argparse
import collections
import json
import sys
import warnings
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))

import attention
import classical
import convolution
import elementwise
import generator
import image
import indexing
import layout
import normalization
import numpy as np
import onnxruntime
import products
import quantization
import recurrent
import reduction
import text
from draw import Case, Draw
from notation import grade
from oracle import REFERENCE, expected
from subject import Blur, array, request
from tool import Opspec, Refused, difference

FAMILIES = [
    attention, classical, convolution, elementwise, generator, image, indexing, layout, normalization, products,
    quantization, recurrent, reduction, text,
]  # fmt: skip
GENERATORS = {op: generate for family in FAMILIES for op, generate in family.GENERATORS.items()}
BLURS = 2


def misinference(got: list[np.ndarray], answer: dict, binding: dict[str, int]) -> str | None:
    if "outputs" not in answer:
        return str(answer)
    for tensor, value in zip(answer["outputs"], got):
        ty = tensor if isinstance(tensor, str) else tensor["type"]
        if grade(ty, value.dtype.name, [(binding, value.shape)]) == "wrong":
            return f"{ty} is inferred for shape {list(value.shape)} with {binding}"
    return None


def has_second_opinion(draw: Draw, case: Case, got: list[np.ndarray]) -> bool:
    """Whether onnx's reference gives the outputs that onnxruntime does not."""
    try:
        return not difference(got, expected(draw, case, [REFERENCE])[1])
    except Refused:
        return False


def judge(draw: Draw, case: Case, want: list[np.ndarray], answer: dict, blurred) -> tuple[str, str | None]:
    """The verdict, and what is wrong if anything is."""
    got, fault = [], str(answer)
    if "outputs" in answer and all("data" in tensor for tensor in answer["outputs"]):
        got = [array(tensor) for tensor in answer["outputs"]]
        for (asked, binding), symbolic in blurred:
            if fault := misinference(got, symbolic, binding):
                return "differ", f"{fault} for {asked['given']}"
        fault = difference(got, want)
    if fault and case.departure:
        verdict = "explained and backed by the reference" if has_second_opinion(draw, case, got) else "explained"
        return f"{verdict} ({case.departure})", None
    return "differ" if fault else "agree", fault


def compare(opspec: Opspec, op: str, seeds: list[str], verbose: bool) -> collections.Counter:
    served, requests = [], []
    for seed in seeds:
        draw = Draw(op, seed)
        case = draw.fitted(GENERATORS[op](draw, op))
        name = f"{seed}, opset {draw.opset}"
        try:
            peer, want = expected(draw, case)
        except Refused as refusal:
            if verbose:
                print(f"{name} is refused by {' '.join(str(refusal).split())}\n    {case}")
            continue
        blurs = [(request(draw, case, blur), blur.binding) for blur in (Blur(draw) for _ in range(BLURS))]
        requests += [request(draw, case), *(asked for asked, _ in blurs)]
        served.append((name, draw, case, peer, want, blurs))
    answers = map(json.loads, opspec("eval", "--batch", stdin="\n".join(map(json.dumps, requests))).splitlines())
    counts = collections.Counter({"refused by the peer": len(seeds) - len(served)})
    for name, draw, case, peer, want, blurs in served:
        verdict, fault = judge(draw, case, want, next(answers), [(blur, next(answers)) for blur in blurs])
        counts[f"agree with {peer}" if verdict == "agree" else verdict] += 1
        if fault:
            print(f"{name}, against {peer}: {fault}\n    {case}")
    return +counts


def summary(counts: collections.Counter) -> str:
    return ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())


def main() -> bool:
    parser = argparse.ArgumentParser("differential", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opspec", type=Opspec, help="the binary")
    parser.add_argument("ops", nargs="*", default=sorted(GENERATORS), help="by default, all that have a generator")
    parser.add_argument("--cases", type=int, default=100, help="for each op")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="also show the cases that the peer refuses")
    args = parser.parse_intermixed_args()
    if unknown := sorted(set(args.ops) - set(GENERATORS)):
        parser.error(f"no generator draws {', '.join(unknown)}")

    warnings.simplefilter("ignore")
    onnxruntime.set_default_logger_severity(4)
    total, passed = collections.Counter(), True
    for op in args.ops:
        counts = compare(args.opspec, op, [f"{op}/{args.seed}/{number}" for number in range(args.cases)], args.verbose)
        print(f"{op}: {summary(counts)}", flush=True)
        passed &= any(verdict.startswith("agree") for verdict in counts) and not counts["differ"]
        for verdict, count in counts.items():
            total[verdict.split(" (")[0]] += count
    print(f"{total.total()} cases of {len(args.ops)} ops: {summary(total)}")
    return passed


if __name__ == "__main__":
    sys.exit(not main())
