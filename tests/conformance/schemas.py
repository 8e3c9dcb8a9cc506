"""Usage: schemas.py OPSPEC [OP...]

Compare every ONNX spec with the schemas of the installed onnx package: the ops and their versions,
and in each version the names, order, optionality, attribute types, defaults and element types.
"""

import collections
import json
import re
import sys

import numpy as np
import onnx
from onnx.defs import OpSchema
from tool import Opspec

# The dialect of each domain, and the first opset that it covers.
DIALECTS = {"": "onnx", "ai.onnx.ml": "ai_onnx_ml"}
FIRST_OPSETS = {"": 7, "ai.onnx.ml": 1}
LEFT_OUT = {"ImageDecoder"}
# Versions that take more element types than onnx lists, as their pages explain.
WIDER = {("Constant", 1)}

ATTRIBUTE_TYPES = {
    "INT": {"int", "bool", "dtype"}, "INTS": {"ints", "bools", "dtypes"},
    "FLOAT": {"float"}, "FLOATS": {"floats"}, "STRING": {"string"}, "STRINGS": {"strings"},
    "TENSOR": {"tensor"}, "SPARSE_TENSOR": {"tensor"}, "GRAPH": {"graph"}, "TYPE_PROTO": {"tensor"},
}  # fmt: skip
SPELLINGS = [
    ("^float$", "f32"), ("^double$", "f64"), ("^bfloat", "bf"), ("^float", "f"),
    ("^uint", "u"), ("^int", "i"), ("^complex", "c"),
]  # fmt: skip


def dtype_name(name: str) -> str:
    for pattern, short in SPELLINGS:
        name = re.sub(pattern, short, name)
    return name


def dtypes(parameter) -> set[str]:
    """The element types of its tensors; if it is never one itself, of those that it holds."""
    names = [name for name in parameter.types if name.startswith("tensor(")] or parameter.types
    return {dtype_name(re.findall(r"\w+", name)[-1]) for name in names}


def compare_sets(what: str, ours: set, theirs: set):
    if ours - theirs:
        yield f"{what}: onnx does not have {sorted(ours - theirs)}"
    if theirs - ours:
        yield f"{what}: the spec lacks {sorted(theirs - ours)}"


def element_type(parameter: dict) -> str:
    return parameter["type"].split("[")[0].split("<")[-1].strip()


def compare_parameters(kind: str, version: dict, theirs: list, least: int):
    ours = version[kind]
    names = [parameter["name"] for parameter in ours], [parameter.name for parameter in theirs]
    if names[0] != names[1]:
        yield f"the {kind} are {names[0]}, and in onnx {names[1]}"
        return
    for index, (our, their) in enumerate(zip(ours, theirs)):
        variadic = their.option == OpSchema.FormalParameterOption.Variadic
        optional = least <= index if variadic else their.option == OpSchema.FormalParameterOption.Optional
        for flag, expected in [("optional", optional), ("variadic", variadic)]:
            if our[flag] != expected:
                yield f"{our['name']}: {flag} is {our[flag]}, and in onnx {expected}"
        # Where a rule works out an output's element type, the node suite checks it.
        written = element_type(our)
        allowed = our.get("dtypes") or version["types"].get(written) or (written.isalnum() and [written])
        if allowed:
            yield from compare_sets(f"the types of {our['name']}", set(allowed), dtypes(their))


def compare_sharing(version: dict, schema):
    """Inputs that share a type variable in onnx share one in the spec, and no others do."""
    pairs = {
        (element_type(our), their.type_str)
        for our, their in zip(version["inputs"], schema.inputs)
        if sum(name.startswith("tensor(") for name in their.types) > 1
    }
    if not len(pairs) == len({ours for ours, _ in pairs}) == len({theirs for _, theirs in pairs}):
        yield f"the inputs share types differently; as (spec, onnx) they are {sorted(pairs)}"


def default(attribute, our_type: str):
    if not attribute.default_value.type:
        return None
    value = onnx.helper.get_attribute_value(attribute.default_value)
    if our_type == "dtype":
        return dtype_name(onnx.TensorProto.DataType.Name(value).lower()) if value else None
    if our_type == "strings":
        return [text.decode() for text in value]
    return value.decode() if isinstance(value, bytes) else value


def compare_attributes(version: dict, schema):
    ours = {attribute["name"]: attribute for attribute in version["attrs"]}
    yield from compare_sets("the attributes", set(ours), set(schema.attributes))
    for name in sorted(ours.keys() & schema.attributes.keys()):
        our, their = ours[name], schema.attributes[name]
        if our["type"] not in ATTRIBUTE_TYPES[their.type.name]:
            yield f"{name} is of type {our['type']}, and in onnx {their.type.name}"
            continue
        if their.required != (not our["optional"] and our["default"] is None):
            yield f"{name} is {'' if their.required else 'not '}required in onnx"
        got, want = our["default"], default(their, our["type"])
        if our["type"].startswith("float") and None not in (got, want):
            got, want = np.float32(got).tolist(), np.float32(want).tolist()
        if got != want:
            yield f"the default of {name} is {got}, and in onnx {want}"


def compare_op(op: dict, history: list):
    """`history` is the op's schemas from the one in force at the first opset."""
    removed = history[-1].since_version - 1 if history[-1].deprecated else None
    if op["until"] != removed:
        yield f"`until` is {op['until']}, and in onnx {removed}"
    # A deprecated version that a later one follows is still in force in its opsets.
    theirs = {schema.since_version: schema for schema in (history[:-1] if removed else history)}
    ours = {version["since"]: version for version in op["versions"]}
    yield from compare_sets("the versions", set(ours), set(theirs))
    versions = collections.defaultdict(list)
    for since in sorted(ours.keys() & theirs.keys()):
        version, schema = ours[since], theirs[since]
        for fault in [
            *compare_parameters("inputs", version, schema.inputs, schema.min_input),
            *compare_parameters("outputs", version, schema.outputs, schema.min_output),
            *compare_sharing(version, schema),
            *compare_attributes(version, schema),
        ]:
            if (schema.name, since) not in WIDER or not re.match("the types .* onnx does not have", fault):
                versions[fault].append(since)
    yield from (f"in {since}, {fault}" for fault, since in versions.items())


def histories() -> dict[str, list]:
    by_name = collections.defaultdict(list)
    for schema in sorted(onnx.defs.get_all_schemas_with_history(), key=lambda schema: schema.since_version):
        if schema.domain in DIALECTS and schema.name not in LEFT_OUT:
            if schema.since_version <= FIRST_OPSETS[schema.domain]:
                by_name[schema.name].clear()
            by_name[schema.name].append(schema)
    return by_name


def main(binary: str, *only: str) -> bool:
    listed = json.loads(Opspec(binary)("list", "--json"))
    ours = {op["name"].split(".")[1]: op for op in listed if op["name"].split(".")[0] in DIALECTS.values()}
    theirs = histories()
    names = set(only) or ours.keys() | theirs.keys()
    faults = list(compare_sets("the ops", names & ours.keys(), names & theirs.keys()))
    faults += [f"{name}: there is no such op" for name in names - ours.keys() - theirs.keys()]
    both = sorted(names & ours.keys() & theirs.keys())
    faults += [f"{name}: {fault}" for name in both for fault in compare_op(ours[name], theirs[name])]
    versions = sum(len(ours[name]["versions"]) for name in both)
    print(
        *faults,
        f"{len(both)} ops in {versions} versions against onnx {onnx.__version__}: {len(faults)} differences",
        sep="\n",
    )
    return not faults


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
