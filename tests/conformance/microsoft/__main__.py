"""Hold the dialect com_microsoft against the installed onnxruntime.

Each op's signature must be that of onnxruntime's schema. On seeded random arguments its values must be those
of onnxruntime's CPU kernel, and the shapes inferred from symbolic inputs must not be wrong at the real sizes.
Cases that onnxruntime refuses are skipped, but at least half of an op's cases must run.
"""

import argparse
import json
import sys
from pathlib import Path

sys.path += [str(Path(__file__).parent.parent), str(Path(__file__).parent.parent / "differential")]

import fused
import numpy as np
import onnx
import onnxruntime
import quantized
import transformer
from choices import Choices
from draw import Case
from notation import NUMPY_DTYPES, grade
from onnx import helper, numpy_helper
from signatures import DIALECT, SCHEMAS, differences
from subject import Blur, array, attribute, written
from tool import Opspec, Refused, difference, session

GENERATORS = fused.GENERATORS | quantized.GENERATORS | transformer.GENERATORS
NUMPY_DTYPES.update(int4="i4", uint4="u4")


def expected(op: str, case: Case) -> list[np.ndarray]:
    names = ["" if value is None else f"x{index}" for index, value in enumerate(case.inputs)]
    constants = [numpy_helper.from_array(value, name) for name, value in zip(names, case.inputs) if name]
    outputs = [f"y{index}" for index in range(case.outputs)]
    node = helper.make_node(op, names, outputs, domain=SCHEMAS[op].domain, **case.attrs)
    infos = [onnx.ValueInfoProto(name=name) for name in outputs]
    if op == "MultiHeadAttention":  # onnxruntime does not infer the type of `qk`
        infos = [helper.make_tensor_value_info(name, constants[0].data_type, None) for name in outputs]
    graph = helper.make_graph([node], "case", [], infos, constants)
    opsets = [helper.make_opsetid("", 16), helper.make_opsetid("com.microsoft", 1)]
    try:
        return session(helper.make_model(graph, ir_version=10, opset_imports=opsets).SerializeToString()).run(None, {})
    except Exception as error:  # onnxruntime's errors have no common base
        raise Refused(" ".join(str(error).split())) from error


def request(op: str, case: Case, write) -> str:
    given = {name: attribute(name, value) for name, value in case.attrs.items()}
    for index, (formal, value) in enumerate(zip(SCHEMAS[op].inputs, case.inputs)):
        if formal.option.name == "Variadic":
            given[formal.name] = [write(member) for member in case.inputs[index:]]
        elif value is not None:
            given[formal.name] = write(value)
    return json.dumps({"op": f"{DIALECT}.{op}", "outputs": case.outputs, "given": given})


def fault(case: Case, want: list[np.ndarray], answer: dict, symbolic: dict, binding: dict[str, int]) -> str | None:
    if "outputs" not in answer or any("data" not in tensor for tensor in answer["outputs"]):
        return str(answer)
    if "outputs" not in symbolic:
        return f"with symbols, {symbolic}"
    got = [array(tensor) for tensor in answer["outputs"]]
    for tensor, value in zip(symbolic["outputs"], want):
        ty = tensor if isinstance(tensor, str) else tensor["type"]
        if grade(ty, value.dtype.name, [(binding, value.shape)]) == "wrong":
            return f"{ty} is inferred for shape {list(value.shape)} with {binding}"
    for index, (a, b) in enumerate(zip(got, want)):
        # A number near the middle of two quantized values may round to either.
        if a.shape == b.shape and a.dtype == b.dtype and a.dtype.itemsize == 1:
            is_near = np.abs(a.astype(int) - b) == 1
            if is_near.sum() <= 2 + a.size // 4:
                got[index] = np.where(is_near, b, a)
    return difference(got, want, atol=0.02 if case.departure or want[0].dtype == np.float16 else 1e-4)


def compare(opspec: Opspec, ops: list[str], cases: int, seed: int, verbose: bool) -> bool:
    served, requests, passed = [], [], True
    for op in ops:
        ran = 0
        for name in (f"{op}/{seed}/{number}" for number in range(cases)):
            draw = Choices(name)
            case, blur = GENERATORS[op](draw, op), Blur(draw)
            try:
                want = expected(op, case)
            except Refused as refusal:
                if verbose:
                    print(f"{name} is refused: {refusal}\n    {case}")
                continue
            ran += 1
            requests += [request(op, case, written), request(op, case, blur)]
            served.append((name, case, want, blur.binding))
        if 2 * ran < cases:
            print(f"{op}: onnxruntime runs only {ran} of {cases} cases")
            passed = False
    answers, wrong = map(json.loads, opspec("eval", "--batch", stdin="\n".join(requests)).splitlines()), 0
    for name, case, want, binding in served:
        if found := fault(case, want, next(answers), next(answers), binding):
            print(f"{name}: {found}\n    {case}")
            wrong += 1
    print(f"{len(served)} cases of {len(ops)} ops against onnxruntime {onnxruntime.__version__}: {wrong} differ")
    return passed and not wrong


def main() -> bool:
    parser = argparse.ArgumentParser("microsoft", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opspec", type=Opspec, help="the binary")
    parser.add_argument("ops", nargs="*", default=sorted(GENERATORS), help="by default, all that have a generator")
    parser.add_argument("--cases", type=int, default=40, help="for each op")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="also show the cases that onnxruntime refuses")
    args = parser.parse_intermixed_args()
    if unknown := sorted(set(args.ops) - set(GENERATORS)):
        parser.error(f"no generator draws {', '.join(unknown)}")

    onnxruntime.set_default_logger_severity(4)
    listed = [op for op in json.loads(args.opspec("list", "--json")) if op["name"].startswith(f"{DIALECT}.")]
    faults = [f"{op['name']}: {found}" for op in listed for found in differences(op)]
    print(*faults, f"{len(listed)} signatures: {len(faults)} differences", sep="\n")
    return compare(args.opspec, args.ops, args.cases, args.seed, args.verbose) and not faults


if __name__ == "__main__":
    sys.exit(not main())
