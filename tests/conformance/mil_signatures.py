"""Usage: mil_signatures.py OPSPEC [DIR]

Compare the MIL specs in DIR, by default the repository's, with the ops of the installed coremltools:
which versions have each op, and in each the names, order, flags, defaults and element types of its inputs.
"""

import collections
import json
import logging
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np

# Off a Mac, the import warns of each native library that it lacks.
logging.getLogger("coremltools").setLevel(logging.ERROR)

import coremltools
from coremltools.converters.mil.mil import input_type, types
from coremltools.converters.mil.mil.ops.registry import SSAOpRegistry

SPECS = Path(__file__).parents[2] / "op-specs" / "mil"
TARGETS = {version: coremltools.target[f"iOS{version}"] for version in (15, 16, 17, 18)}
LEFT_OUT = {
    "_const_symbolic": "it is internal to coremltools, and no saved model has it",
    "classify": "it takes a list of i64 or strings, and its result is a dictionary",
    "make_list": "no rule makes a tensor of a given type and shape, as its members would be",
    "read_state": "it takes a state, which is a kind of value that lasts from one run to the next",
}


def dtype_name(builtin) -> str:
    name = types.builtin_to_string(builtin)
    return re.sub(r"^(f)p|^(u)int|^(i)nt", lambda start: start[start.lastindex], name)


def compare_sets(what: str, ours: set, theirs: set):
    if ours - theirs:
        yield f"{what}: coremltools does not have {sorted(ours - theirs)}"
    if theirs - ours:
        yield f"{what}: the specs lack {sorted(theirs - ours)}"


def element_type(parameter: dict) -> str:
    return parameter["patterns"][0].split("[")[0]


def defaults_at_rank(op: type, rank: int) -> dict:
    """coremltools works defaults out from an op's required inputs, so these stand in for them."""
    node = object.__new__(op)
    for name, kind in op.input_spec.input_types.items():
        tensor = SimpleNamespace(rank=rank, shape=(rank,) * rank, dtype=types.fp32)
        setattr(node, name, None if kind.optional else tensor)
    return {name: np.asarray(value) for name, value in node.default_inputs().items() if value is not None}


def fixed_defaults(op: type) -> dict:
    """The defaults that do not depend on other inputs. A spec gives the others by a rule."""
    one, other = defaults_at_rank(op, 4), defaults_at_rank(op, 5)
    return {name: value for name, value in one.items() if np.array_equal(value, other[name])}


def same_default(ours, theirs, domain: set[str]) -> bool:
    if ours is None or theirs is None:
        return ours is None and theirs is None
    ours = np.asarray(ours)
    # Where an input may be an integer or a float, its default chooses.
    if len({name[0] for name in domain}) > 1 and ours.dtype.kind != theirs.dtype.kind:
        return False
    if theirs.dtype.kind == "f":
        return np.array_equal(np.float32(ours), np.float32(theirs))
    return np.array_equal(ours, theirs)


def compare_input(our: dict, their, version: dict, op: type):
    name = our["name"]
    is_tuple = isinstance(their, input_type.TupleInputType)
    flags = {"optional": their.optional, "variadic": is_tuple}
    # coremltools checks the members of a tuple in each op's own code.
    if not is_tuple:
        flags["const"] = their.const
    for flag, expected in flags.items():
        if our[flag] != expected:
            yield f"{name}: {flag} is {our[flag]}, and in coremltools {expected}"
    takes_list = isinstance(their, (input_type.ListInputType, input_type.ListOrTensorOrDictInputType))
    if takes_list != any(pattern.startswith("seq<") for pattern in our["patterns"]):
        yield f"{name}: in coremltools it {'may' if takes_list else 'may not'} be a list"
    domain = set()
    if isinstance(their, input_type.TensorInputType):
        domain = {dtype_name(dtype) for dtype in op.type_domains.get(their.type_domain_id, their.type_domain)}
        variables = {variable["name"]: variable["dtypes"] for variable in version["types"]}
        written = element_type(our)
        yield from compare_sets(f"the types of {name}", set(variables.get(written, [written])), domain)
    default = fixed_defaults(op).get(name)
    if not same_default(our["default"], default, domain):
        yield f"the default of {name} is {our['default']}, and in coremltools {default}"


def compare_sharing(ours: list[dict], theirs: list, op: type):
    """Inputs that share a type variable in coremltools share one in the spec, and no others do."""
    pairs = {
        (element_type(our), their.type_domain_id or our["name"])
        for our, their in zip(ours, theirs)
        if isinstance(their, input_type.TensorInputType)
        and len(op.type_domains.get(their.type_domain_id, their.type_domain)) > 1
    }
    if not len(pairs) == len({ours for ours, _ in pairs}) == len({theirs for _, theirs in pairs}):
        yield f"the inputs share types differently; as (spec, coremltools) they are {sorted(pairs)}"


def compare_version(version: dict, op: type):
    # Names that start with `_` are not saved as inputs. The functions among them become blocks.
    declared = op.input_spec.input_types
    blocks = [name[1:] for name, kind in declared.items() if isinstance(kind, input_type.PyFunctionInputType)]
    inputs = {name: kind for name, kind in declared.items() if not name.startswith("_")}
    attributes = [(attribute["name"], attribute["type"]) for attribute in version["attrs"]]
    if attributes != [(name, "graph") for name in blocks]:
        yield f"the attributes are {attributes}, and the blocks in coremltools {blocks}"
    names = [parameter["name"] for parameter in version["inputs"]]
    if names != list(inputs):
        yield f"the inputs are {names}, and in coremltools {list(inputs)}"
        return
    for our, their in zip(version["inputs"], inputs.values()):
        yield from compare_input(our, their, version, op)
    yield from compare_sharing(version["inputs"], list(inputs.values()), op)


def in_force(spec: dict) -> dict[int, dict]:
    """The spec's definition in each version of the dialect that has the op."""
    return {
        number: version
        for version in spec["versions"]
        for number in TARGETS
        if version["since"] <= number <= (version["until"] or number)
    }


def compare_op(spec: dict, variants: dict):
    ours = in_force(spec)
    theirs = {number: variants[target] for number, target in TARGETS.items() if target in variants}
    yield from compare_sets("the versions", set(ours), set(theirs))
    faults = collections.defaultdict(list)
    for number in sorted(ours.keys() & theirs.keys()):
        for fault in compare_version(ours[number], theirs[number]):
            faults[fault].append(number)
    yield from (f"in {numbers}, {fault}" for fault, numbers in faults.items())


def read_specs(binary: str, specs: Path | str) -> dict[str, dict]:
    with tempfile.TemporaryDirectory() as out:
        subprocess.run([binary, "doc", specs, "--format", "json", "--out", out], check=True, stdout=subprocess.DEVNULL)
        (dialect,) = json.loads(Path(out, "reference.json").read_text(encoding="utf-8"))["dialects"]
    return {op["name"]: op for op in dialect["ops"]}


def main(binary: str, specs: Path | str = SPECS) -> bool:
    ours, theirs = read_specs(binary, specs), SSAOpRegistry.core_ops
    faults = list(compare_sets("the ops", ours.keys() | LEFT_OUT.keys(), set(theirs)))
    faults += [f"{name}: it has a spec, but is listed as left out" for name in sorted(ours.keys() & LEFT_OUT.keys())]
    both = sorted(ours.keys() & theirs.keys())
    faults += [f"{name}: {fault}" for name in both for fault in compare_op(ours[name], theirs[name])]
    versions = sum(len(in_force(ours[name])) for name in both)
    print(
        *(f"{name} is left out: {reason}" for name, reason in LEFT_OUT.items()),
        *faults,
        f"{len(both)} ops in {versions} versions against coremltools {coremltools.__version__}: "
        f"{len(faults)} differences",
        sep="\n",
    )
    return not faults


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
