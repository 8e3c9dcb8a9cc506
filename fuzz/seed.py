"""Fill fuzz/corpus from the project's own specs: their files, their types, and a model for each example.

Needs `pip install onnx pyyaml`.
"""

import copy
import hashlib
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import yaml
from onnx import helper, numpy_helper

ROOT = Path(__file__).resolve().parent.parent
TYPE = re.compile(r"\b(bool|[iuf]\d+)\[([^\]]*)\]")
KINDS = {"i": "int", "u": "uint", "f": "float"}
EXTREMES = [0, -1, 2**31, 2**40, 2**62, 2**63 - 1, -(2**63)]


def save(target: str, content: bytes) -> None:
    folder = ROOT / "fuzz" / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / hashlib.sha1(content).hexdigest()).write_bytes(content)


def parse_type(text: str) -> tuple[np.dtype[Any], list[Any]]:
    match = TYPE.fullmatch(text)
    if not match:
        raise ValueError(text)
    name = "bool" if match[1] == "bool" else KINDS[match[1][0]] + match[1][1:]
    return np.dtype(name), [int(dim) if dim.isdigit() else dim for dim in match[2].split(",") if dim]


def add_input(graph: onnx.GraphProto, name: str, given: Any) -> str:
    if isinstance(given, str):
        dtype, dims = parse_type(given)
        element = helper.np_dtype_to_tensor_dtype(dtype)
        graph.input.append(helper.make_tensor_value_info(name, element, None if dims == ["*"] else dims))
        return name
    if isinstance(given, dict):
        dtype, dims = parse_type(given["type"])
        given = np.array(given["data"], dtype).reshape(dims)
    graph.initializer.append(numpy_helper.from_array(np.array(given), name))
    return name


def model(op: str, example: dict[str, Any]) -> onnx.ModelProto:
    version, given = example.get("version", 29), example["given"]
    schema, graph = onnx.defs.get_schema(op, version), helper.make_graph([], "seed", [], [])
    inputs: list[str] = []
    for formal in schema.inputs:
        if formal.name not in given:
            inputs.append("")
        elif formal.option == onnx.defs.OpSchema.FormalParameterOption.Variadic:
            inputs += [add_input(graph, f"{formal.name}{i}", one) for i, one in enumerate(given[formal.name])]
        else:
            inputs.append(add_input(graph, formal.name, given[formal.name]))
    outputs = [f"y{i}" for i in range(example.get("outputs", 1))]
    attrs = {name: value for name, value in given.items() if name in schema.attributes}
    graph.node.append(helper.make_node(op, inputs, outputs, **attrs))
    graph.node.append(helper.make_node("Shape", ["y0"], ["dims"]))
    graph.node.append(helper.make_node("Reshape", ["y0", "dims"], ["out"]))
    graph.output.append(helper.make_empty_tensor_value_info("out"))
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", version)])


def nested(inner: onnx.ModelProto) -> onnx.ModelProto:
    """The same nodes in a function, which is called in both branches of an If."""
    graph = inner.graph
    names = [value.name for value in graph.input] + [tensor.name for tensor in graph.initializer]
    function = helper.make_function("local", "f", names, ["out"], graph.node, inner.opset_import)
    call = helper.make_node("f", names, ["result"], domain="local")
    branch = helper.make_graph([call], "branch", [], [helper.make_empty_tensor_value_info("result")])
    choice = helper.make_node("If", ["flag"], ["out"], then_branch=branch, else_branch=branch)
    outer = helper.make_graph([choice], "seed", graph.input, graph.output, graph.initializer)
    add_input(outer, "flag", "bool[]")
    opsets = [*inner.opset_import, helper.make_opsetid("local", 1)]
    return helper.make_model(outer, opset_imports=opsets, functions=[function])


def stretched(seed: onnx.ModelProto, rng: random.Random) -> onnx.ModelProto:
    """A copy with some extreme numbers. Mutating bytes seldom makes one, since it changes the lengths around it."""
    model = copy.deepcopy(seed)

    def stretch(number: int) -> int:
        return rng.choice(EXTREMES) if rng.random() < 0.3 else number

    for attribute in model.graph.node[0].attribute:
        attribute.ints[:] = [stretch(number) for number in attribute.ints]
        if attribute.type == attribute.INT:
            attribute.i = stretch(attribute.i)
    for value in model.graph.input:
        for dim in value.type.tensor_type.shape.dim:
            if dim.HasField("dim_value"):
                dim.dim_value = stretch(dim.dim_value)
    for tensor in model.graph.initializer:
        if tensor.data_type == tensor.INT64:
            numbers = np.frombuffer(tensor.raw_data, "<i8")
            tensor.raw_data = np.array([stretch(number) for number in numbers], "<i8").tobytes()
    return model


def models(text: str) -> Iterator[onnx.ModelProto]:
    for spec in yaml.safe_load_all(text):
        for number, example in enumerate(spec.get("examples", [])):
            try:
                yield nested(model(spec["op"], example)) if number == 2 else model(spec["op"], example)
            except (TypeError, ValueError, KeyError, OverflowError):
                continue  # An example that numpy or onnx cannot hold makes no seed.


def main() -> None:
    for folder in ("op-specs", "compiler/tests/diagnostics", "tests"):
        for path in (ROOT / folder).rglob("*.yaml"):
            text, common = path.read_text(), path.with_name("common.yaml")
            shared = "#: common.yaml\n" + common.read_text() if common.exists() else ""
            header = "# onnx\n" if path.is_relative_to(ROOT / "op-specs" / "onnx") else ""
            for document in text.split("\n---\n"):
                save("spec", f"{header}{document}\n{shared}".encode())
            for match in TYPE.finditer(text):
                save("notation", match[0].encode())
    rng = random.Random(0)
    for path in sorted((ROOT / "op-specs" / "onnx").rglob("*.yaml")):
        for seed in models(path.read_text()):
            for variant in (seed, *(stretched(seed, rng) for _ in range(12))):
                save("model", variant.SerializeToString())


if __name__ == "__main__":
    main()
