"""What the peers compute for a case."""

import numpy as np
import onnx
from draw import Case, Draw, is_float
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator
from tool import Refused, session

ONNXRUNTIME, REFERENCE = "onnxruntime", "onnx's reference"
# What onnxruntime says when it has no kernel, and not that the arguments are wrong.
LACKING = (
    "NOT_IMPLEMENTED",
    "under development",
    "official support for domain",
    "No Op registered",
    "Numpy",
    "bfloat16",
    "not support",
    "Type Error",
    "Tensor type mismatch",
)


def model(draw: Draw, case: Case, floats=None) -> onnx.ModelProto:
    """One node on constants. `floats` replaces the type of those that are floats."""
    names = ["" if value is None else f"x{index}" for index, value in enumerate(case.inputs)]
    while names and not names[-1]:
        names.pop()
    constants = [
        numpy_helper.from_array(value.astype(floats) if floats and is_float(value.dtype) else value, name)
        for name, value in zip(names, case.inputs)
        if name
    ]
    outputs = [f"y{index}" for index in range(case.outputs)]
    node = helper.make_node(draw.schema.name, names, outputs, domain=draw.schema.domain, **case.attrs)
    graph = helper.make_graph([node], "case", [], [onnx.ValueInfoProto(name=name) for name in outputs], constants)
    opsets = {"": 18} | {draw.schema.domain: draw.opset}
    return helper.make_model(
        graph, ir_version=10, opset_imports=[helper.make_opsetid(*opset) for opset in opsets.items()]
    )


def by_onnxruntime(proto: onnx.ModelProto) -> list[np.ndarray]:
    return session(proto.SerializeToString()).run(None, {})


def by_reference(proto: onnx.ModelProto) -> list[np.ndarray]:
    return ReferenceEvaluator(proto).run(None, {})


def expected(draw: Draw, case: Case, peers=(ONNXRUNTIME, REFERENCE)) -> tuple[str, list[np.ndarray]]:
    """The first of the peers that has a kernel for the case, and its outputs.

    onnxruntime computes in `f32` if it lacks the case's float type, and so does the reference for
    16-bit floats, which it would round at each step.
    """
    exact, in_singles = model(draw, case), model(draw, case, np.float32)
    has_halves = any(value is not None and value.itemsize == 2 and is_float(value.dtype) for value in case.inputs)
    attempts = [(ONNXRUNTIME, by_onnxruntime, exact), (ONNXRUNTIME, by_onnxruntime, in_singles)]
    attempts += [(REFERENCE, by_reference, in_singles if has_halves else exact)]
    for peer, run, proto in attempts:
        if peer not in peers or (proto is in_singles and draw.schema.name == "BitCast"):
            continue
        try:
            outputs = run(proto)
        except Exception as error:  # the peers' errors have no common base
            if peer == ONNXRUNTIME and any(sign in str(error) for sign in LACKING):
                continue
            raise Refused(f"{peer}: {error}") from error
        infos = onnx.shape_inference.infer_shapes(exact).graph.output
        types = [info.type.tensor_type.elem_type for info in infos]
        return peer, [
            np.asarray(value, ty and helper.tensor_dtype_to_np_dtype(ty) or None) for value, ty in zip(outputs, types)
        ]
    raise Refused("no peer has a kernel")
