"""The differences between a spec and onnxruntime's schema."""

import numpy as np
import onnx
from onnxruntime.capi.onnxruntime_pybind11_state import get_all_operator_schema
from schemas import ATTRIBUTE_TYPES, compare_sets, dtype_name, element_type

DIALECT = "com_microsoft"
IN_DEFAULT_DOMAIN = {("", "LayerNormalization", 1), ("", "SimplifiedLayerNormalization", 1)}
SCHEMAS = {
    schema.name: schema
    for schema in get_all_operator_schema()
    if schema.domain == "com.microsoft" or (schema.domain, schema.name, schema.since_version) in IN_DEFAULT_DOMAIN
}


def parameter_differences(version: dict, kind: str, schema):
    ours, theirs = version[kind], getattr(schema, kind)
    if (names := [our["name"] for our in ours]) != [their.name for their in theirs]:
        yield f"the {kind} are {names}, and in onnxruntime {[their.name for their in theirs]}"
        return
    variables = {variable.type_param_str: variable.allowed_type_strs for variable in schema.type_constraints}
    for our, their in zip(ours, theirs):
        option = "Variadic" if our["variadic"] else "Optional" if our["optional"] else "Single"
        if option != their.option.name:
            yield f"{their.name} is {option}, and in onnxruntime {their.option.name}"
        written = element_type(our)
        if allowed := our.get("dtypes") or version["types"].get(written) or (written.isalnum() and [written]):
            wanted = {dtype_name(name[7:-1]) for name in variables.get(their.typeStr, [their.typeStr])}
            yield from compare_sets(f"the types of {their.name}", set(allowed), wanted)


def attribute_differences(version: dict, schema):
    ours = {attribute["name"]: attribute for attribute in version["attrs"]}
    yield from compare_sets("the attributes", set(ours), set(schema.attributes))
    for name in sorted(ours.keys() & schema.attributes.keys()):
        our, their = ours[name], schema.attributes[name]
        if our["type"] not in ATTRIBUTE_TYPES[their.type.name]:
            yield f"{name} is of type {our['type']}, and in onnxruntime {their.type.name}"
        if their.required != (not our["optional"] and our["default"] is None):
            yield f"{name} is {'' if their.required else 'not '}required in onnxruntime"
        # Many defaults are in the kernel alone, and the comparison of values checks those.
        if (stated := onnx.AttributeProto.FromString(their._default_value)).type:
            got, want = our["default"], onnx.helper.get_attribute_value(stated)
            if our["type"] == "float":
                got = float(np.float32(got))
            elif our["type"] == "dtype":
                want = dtype_name(onnx.TensorProto.DataType.Name(want).lower())
            if got != (want.decode() if isinstance(want, bytes) else want):
                yield f"the default of {name} is {got}, and in onnxruntime {want}"


def differences(op: dict):
    """`op` is an entry of `opspec list --json`."""
    (version,), schema = op["versions"], SCHEMAS[op["name"].removeprefix(f"{DIALECT}.")]
    yield from parameter_differences(version, "inputs", schema)
    yield from parameter_differences(version, "outputs", schema)
    yield from attribute_differences(version, schema)
