"""Usage: coreml_package.py CONVERTER [MODEL.onnx [INPUT=TYPE]...]

Convert the model with examples/onnx_to_coreml, and have coremltools read the package into its own MIL program.
For every output of every op it must infer the type that was written, and it must find the weights unchanged.
With no model, this checks a small one of its own, and that a conversion that fails leaves nothing behind.

It needs coremltools and not onnx, so it reads and writes the few fields of ONNX's files by itself.
"""

import logging
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

# Off a Mac, the import warns of each native library that it lacks.
logging.getLogger("coremltools").setLevel(logging.ERROR)

import coremltools
from coremltools.converters.mil.frontend.milproto import helper, load
from coremltools.converters.mil.mil import types

ONNX_TYPES = {1: np.float32, 2: np.uint8, 3: np.int8, 6: np.int32, 7: np.int64, 10: np.float16}
CODES = {dtype: code for code, dtype in ONNX_TYPES.items()}


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def message(*fields: tuple[int, int | str | bytes]) -> bytes:
    encoded = b""
    for tag, value in fields:
        if isinstance(value, int):
            encoded += varint(tag << 3) + varint(value)
        else:
            value = value.encode() if isinstance(value, str) else value
            encoded += varint(tag << 3 | 2) + varint(len(value)) + value
    return encoded


def field(data: bytes, tag: int) -> list:
    """Each value of one field of a message."""
    at, found = 0, []

    def number() -> int:
        nonlocal at
        at += 1
        return data[at - 1] if data[at - 1] < 128 else data[at - 1] & 127 | number() << 7

    while at < len(data):
        key = number()
        value = number() if key & 7 in (0, 2) else {1: 8, 5: 4}[key & 7]
        if key & 7:
            value, at = data[at : at + value], at + value
        if key >> 3 == tag:
            found.append(value)
    return found


def weights_of(model: Path) -> dict[str, np.ndarray]:
    """The flat elements of the initializers that are raw bytes, by the names that a package gives them."""
    weights = {}
    for tensor in field(field(model.read_bytes(), 7)[0], 5):
        (code,), (name,), raw = field(tensor, 2), field(tensor, 8), field(tensor, 9)
        if raw and code in ONNX_TYPES:
            weights[re.sub("[^A-Za-z0-9]", "_", name.decode())] = np.frombuffer(raw[0], ONNX_TYPES[code])
    return weights


def small_model(activation: str = "Relu", ids: tuple[int, ...] = (2,)) -> bytes:
    """Has weights of several types, names that MIL cannot hold, and outputs that are an input or one another."""
    random = np.random.default_rng(0)
    weights = {
        "conv.weight": random.standard_normal((4, 3, 3, 3)).astype(np.float32),
        "conv.bias": random.standard_normal(4).astype(np.float32),
        "table": random.standard_normal((6, 4)).astype(np.float16),
        "codes": random.integers(-128, 128, (6, 4)).astype(np.int8),
        "offsets": np.arange(12).reshape(12, 1, 1),
    }

    def tensor(name: str, array: np.ndarray) -> bytes:
        return message(*((1, n) for n in array.shape), (2, CODES[array.dtype.type]), (8, name), (9, array.tobytes()))

    def node(op: str, inputs: str, output: str, **ints: int) -> bytes:
        attributes = [(5, message((1, name), (3, value), (20, 2))) for name, value in ints.items()]
        return message(*((1, name) for name in inputs.split()), (2, output), (4, op), *attributes)

    def declared(name: str, dtype: type, *dims: int | str) -> bytes:
        shape = message(*((1, message((1 if isinstance(dim, int) else 2, dim))) for dim in dims))
        return message((1, name), (2, message((1, message((1, CODES[dtype]), (2, shape))))))

    nodes = [
        node("Conv", "pixels conv.weight conv.bias", "a/b"),
        node(activation, "a/b", "a.b"),
        node("GlobalAveragePool", "a.b", "0"),
        node("Flatten", "0", "tensor"),
        node("Gather", "table ids", "rows"),
        node("Gather", "codes ids", "picked"),
        node("Cast", "rows", "wide_rows", to=1),
        node("Cast", "picked", "wide_picked", to=1),
        node("Sum", "tensor wide_rows wide_picked", "scores"),
        node("ArgMax", "scores", "best", axis=1, keepdims=0),
        node("Add", "best offsets", "moved"),
        node("NonZero", "moved", "places"),
        node("Identity", "scores", "scores_again"),
        node("Identity", "ids", "ids_again"),
    ]
    graph = message(
        *((1, each) for each in nodes),
        *((5, tensor(name, array)) for name, array in weights.items()),
        (11, declared("pixels", np.float32, "n", 3, 8, 8)),
        (11, declared("ids", np.int64, *ids)),
        *((12, message((1, name))) for name in ("scores", "places", "scores_again", "ids_again")),
    )
    return message((1, 8), (7, graph), (8, message((2, 17))))


def described(ty) -> tuple:
    if not types.is_tensor(ty):
        return types.builtin_to_string(ty), []
    dims = [int(dim) if isinstance(dim, int | np.integer) else "?" for dim in ty.get_shape()]
    return types.builtin_to_string(ty.get_primitive()), dims


def is_vaguer(theirs: tuple, ours: tuple) -> bool:
    """After a size that depends on data, coremltools loses track of sizes that opspec still knows."""
    is_alike = theirs[0] == ours[0] and len(theirs[1]) == len(ours[1]) and "?" in ours[1]
    return is_alike and all(dim in ("?", known) for dim, known in zip(theirs[1], ours[1], strict=True))


def check(converter: str, model: Path, inputs: list[str], folder: Path) -> list[str]:
    package = folder / "model.mlpackage"
    subprocess.run([converter, model, package, *inputs], check=True)
    read = coremltools.models.MLModel(str(package), skip_model_load=True)
    spec = read.get_spec()
    program = load.load(spec, spec.specificationVersion, read.weights_dir).functions["main"]
    variables = {var.name: var for op in program.operations for var in op.outputs}

    function = spec.mlProgram.functions["main"]
    block = function.block_specializations[function.opset]
    outputs = [(op, output) for op in block.operations for output in op.outputs]
    faults, vaguer = [], 0
    for op, output in outputs:
        ours, theirs = described(helper.proto_to_types(output.type)), described(variables[output.name].sym_type)
        if ours != theirs and is_vaguer(theirs, ours):
            vaguer += 1
        elif ours != theirs:
            faults.append(f"{op.type} {output.name} is {ours}, and for coremltools {theirs}")
        if op.type != "const" and (left_out := set(variables[output.name].op.inputs) - set(op.inputs)):
            faults.append(f"{op.type} {output.name} lacks {sorted(left_out)}, which coremltools would write")
    if len({output.name for _, output in outputs}) < len(outputs):
        faults.append("two values have one name")
    names = [name.decode() for info in field(field(model.read_bytes(), 7)[0], 12) for name in field(info, 1)]
    if len(names) != len(block.outputs) or list(block.outputs) != [each.name for each in spec.description.output]:
        faults.append(f"the outputs {names} have become {block.outputs}")

    # A weight that the rules have rearranged or folded has lost its name.
    weights = weights_of(model)
    kept = {name: weight for name, weight in weights.items() if name in variables}
    for name, weight in kept.items():
        if not np.array_equal(np.ravel(variables[name].val), weight, equal_nan=True):
            faults.append(f"the weight {name} has changed")
    if not kept:
        faults.append("no weight was found")
    share = sum(each.size for each in kept.values()) / max(sum(each.size for each in weights.values()), 1)
    ops = sum(op.type != "const" for op in block.operations)
    print(f"{model.name}: {ops} ops, {len(outputs)} types ({vaguer} vaguer in coremltools)", end=", ")
    print(f"{len(kept)} weights ({share:.1%} of the elements)")
    return faults


def check_refusals(converter: str, folder: Path) -> list[str]:
    folder.mkdir()
    (folder / "good.onnx").write_bytes(small_model())
    (folder / "no_rule.onnx").write_bytes(small_model("Det"))
    (folder / "six_axes.onnx").write_bytes(small_model(ids=(1,) * 5))
    (folder / "taken.mlpackage").mkdir()
    before, pixels, faults = set(folder.rglob("*")), "pixels=f32[2,3,8,8]", []
    for arguments, expected in [
        ("good.onnx new.mlpackage", "give it a type with fixed sizes"),
        ("good.onnx new.mlpackage pixels", "expected INPUT=TYPE"),
        (f"good.onnx new.mlpackage {pixels} other=f32[1]", "other"),
        (f"good.onnx new.mlmodel {pixels}", "must end in .mlpackage"),
        (f"good.onnx taken.mlpackage {pixels}", "exists"),
        (f"good.onnx missing/new.mlpackage {pixels}", "cannot write"),
        (f"missing.onnx new.mlpackage {pixels}", "missing.onnx"),
        (f"no_rule.onnx new.mlpackage {pixels}", "onnx.Det"),
        (f"six_axes.onnx new.mlpackage {pixels}", "at most 5 axes"),
    ]:
        done = subprocess.run([converter, *arguments.split()], cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode != 1 or expected not in done.stderr:
            faults.append(f"`{arguments}` exits {done.returncode} with: {done.stderr}")
        if set(folder.rglob("*")) != before:
            faults.append(f"`{arguments}` leaves files behind")
    return faults


def main(converter: str, model: str | None = None, *inputs: str) -> bool:
    converter = str(Path(converter).resolve())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if model:
            faults = check(converter, Path(model), list(inputs), folder)
        else:
            (folder / "small.onnx").write_bytes(small_model())
            faults = check(converter, folder / "small.onnx", ["pixels=f32[2,3,8,8]"], folder)
            faults += check_refusals(converter, folder / "refusals")
    print(*faults, f"{len(faults)} faults", sep="\n")
    return not faults


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
