"""Hold opspec against onnxruntime on whole models.

shapes: each inferred type is exact, as judged by the shapes of runs at several sizes. Those come from
        NAME.truth.json.gz beside the model if there is one, and otherwise from onnxruntime.
write:  the file from `infer -o` passes onnx's full checker, and loads in onnxruntime.
run:    `opspec run` gives onnxruntime's values, to rtol 1e-3 and atol 1e-4.
fold:   the file from `fold` passes the checker, and gives those values in onnxruntime and in opspec.

Models named *_light have no weights, so they are not run.
"""

import argparse
import collections
import gzip
import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from notation import grade
from peers import PEERS
from tool import Opspec, Refused, difference, session


def open_inputs(model: onnx.ModelProto) -> list[onnx.ValueInfoProto]:
    constants = {tensor.name for tensor in model.graph.initializer}
    return [info for info in model.graph.input if info.name not in constants]


def random_inputs(model: onnx.ModelProto, sizes: dict[str, int]) -> dict[str, np.ndarray]:
    generator = np.random.default_rng(0)
    inputs = {}
    for info in open_inputs(model):
        tensor = info.type.tensor_type
        shape = [sizes[dim.dim_param] if dim.dim_param else dim.dim_value for dim in tensor.shape.dim]
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        if dtype.kind == "f":
            values = generator.standard_normal(shape)
        elif "mask" in info.name:
            values = np.ones(shape)
        else:
            values = generator.integers(2 if "type" in info.name else 16, size=shape)
        inputs[info.name] = values.astype(dtype)
    return inputs


def observe(path: Path) -> dict:
    """The sizes of the symbols in some runs, and each tensor's element type and shape in each."""
    recorded = path.with_suffix(".truth.json.gz")
    if recorded.exists():
        return json.loads(gzip.decompress(recorded.read_bytes()))
    model = onnx.load(path)
    dims = [dim for info in open_inputs(model) for dim in info.type.tensor_type.shape.dim]
    symbols = list(dict.fromkeys(dim.dim_param for dim in dims if dim.dim_param))
    bindings = [{symbol: first + step * i for i, symbol in enumerate(symbols)} for first, step in [(2, 35), (1, 64)]]
    names = [name for node in model.graph.node for name in node.output if name]
    del model.graph.output[:]
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    runtime = session(model.SerializeToString())
    runs = [runtime.run(names, random_inputs(model, sizes)) for sizes in bindings]
    tensors = {
        name: {"dtype": values[0].dtype.name, "shapes": [value.shape for value in values]}
        for name, values in zip(names, zip(*runs))
    }
    return {"bindings": bindings, "tensors": tensors}


def score_shapes(infer, path: Path, truth: dict) -> tuple[bool, str]:
    """Tensors whose shapes depend on data count only if they are wrong."""
    try:
        types = infer(path)
    except Refused as refusal:
        return False, f"failed: {str(refusal)[:200]}"
    counts = collections.Counter()
    for name, tensor in truth["tensors"].items():
        verdict = grade(types.get(name), tensor["dtype"], list(zip(truth["bindings"], tensor["shapes"])))
        counts[verdict] += verdict == "wrong" or not tensor.get("data_dependent")
    total = counts.total()
    return counts["exact"] == total, f"{counts['exact']} of {total} exact, {counts['wrong']} wrong"


def faults(opspec: Opspec, path: Path, sizes: dict[str, int], folder: Path):
    """Yield the name of each check after the shapes, and what is wrong, or None."""
    written, folded = folder / "inferred.onnx", folder / "folded.onnx"
    opspec("infer", path, "-o", written)
    yield "write", onnx.checker.check_model(written, full_check=True)
    # A model whose outputs declare no shape passes the checker only once `infer` has written them.
    opspec("fold", written, "-o", folded)
    yield "fold", onnx.checker.check_model(folded, full_check=True)
    opspec("fold", path, "-o", folded)
    if path.stem.endswith("_light"):
        session(written)
        yield "written, loads in onnxruntime", None
        return
    inputs = random_inputs(onnx.load(path), sizes)
    want = session(path).run(None, inputs)
    yield "written, in onnxruntime", difference(session(written).run(None, inputs), want)
    yield "folded, in onnxruntime", difference(session(folded).run(None, inputs), want)
    yield "run", difference(opspec.run(path, inputs, folder), want)
    yield "folded, run", difference(opspec.run(folded, inputs, folder), want)


def check(opspec: Opspec, path: Path, with_peers: bool) -> bool:
    truth = observe(path)
    passed, shapes = score_shapes(opspec.infer, path, truth)
    print(f"{path.stem}\n    shapes: {shapes}")
    for name, infer in PEERS.items() if with_peers else ():
        print(f"    shapes by {name}: {score_shapes(infer, path, truth)[1]}")
    with tempfile.TemporaryDirectory() as folder:
        try:
            for name, fault in faults(opspec, path, truth["bindings"][0], Path(folder)):
                print(f"    {name}: {fault or 'ok'}", flush=True)
                passed &= not fault
        except (Refused, onnx.checker.ValidationError, onnx.shape_inference.InferenceError) as error:
            print(f"    failed: {error}")
            return False
    return passed


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opspec", type=Opspec, help="the binary")
    parser.add_argument("paths", type=Path, nargs="*", help="models, or folders of them")
    parser.add_argument("--minilm", action="store_true", help="download and add Xenova/all-MiniLM-L6-v2")
    parser.add_argument("--peers", action="store_true", help="also score the shapes that other tools infer")
    args = parser.parse_args()

    models = [model for path in args.paths for model in (sorted(path.glob("*.onnx")) if path.is_dir() else [path])]
    if args.minilm:
        models.append(Path(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")))
    results = [check(args.opspec, model, args.peers) for model in models]
    print(f"{sum(results)} of {len(results)} models pass")
    return bool(results) and all(results)


if __name__ == "__main__":
    sys.exit(not main())
