"""Other tools' shape inference, with their answers in our notation."""

import functools
import logging
import re
from pathlib import Path

import onnx
import onnx_ir
import sympy
from notation import NUMPY_DTYPES
from onnx_shape_inference import infer_symbolic_shapes
from onnxruntime.tools.symbolic_shape_infer import SymbolicShapeInference
from tool import Refused


def by_onnx(model: onnx.ModelProto) -> onnx.ModelProto:
    return onnx.shape_inference.infer_shapes(model, data_prop=True)


def by_onnxruntime(model: onnx.ModelProto) -> onnx.ModelProto:
    return SymbolicShapeInference.infer_shapes(model, auto_merge=True)


def by_onnx_shape_inference(model: onnx.ModelProto) -> onnx.ModelProto:
    return onnx_ir.to_proto(infer_symbolic_shapes(onnx_ir.from_proto(model)))


def translate(term: sympy.Expr) -> str:
    """In sympy a division is exact until it is rounded; in our notation it rounds down."""
    if isinstance(term, sympy.ceiling):
        return f"(-{translate(sympy.floor(-term.args[0], evaluate=False))})"
    if isinstance(term, sympy.floor):
        return translate(term.args[0])
    numerator, denominator = term.as_numer_denom()
    if denominator != 1:
        return f"({translate(numerator)}/{translate(denominator)})"
    if isinstance(term, sympy.Float):
        return translate(sympy.nsimplify(term, rational=True))
    parts = [translate(part) for part in term.args]
    if isinstance(term, (sympy.Min, sympy.Max)):
        return f"{type(term).__name__.lower()}({','.join(parts)})"
    if isinstance(term, sympy.Pow):
        return f"({'*'.join(parts[:1] * int(term.exp))})"
    operator = {sympy.Add: "+", sympy.Mul: "*", sympy.Mod: "%"}.get(type(term))
    return f"({operator.join(parts) if operator else term})"


@functools.cache
def named_dim(name: str) -> str:
    if re.fullmatch(r"\w*", name):
        return name or "?"
    symbols = {word: sympy.Symbol(word) for word in re.findall(r"[A-Za-z_]\w*\b(?!\()", name)}
    try:
        return translate(sympy.parse_expr(name, symbols))
    except (SyntaxError, TypeError):
        return "?"


def dim_text(dim) -> str:
    return str(dim.dim_value) if dim.HasField("dim_value") else named_dim(dim.dim_param)


def type_text(tensor) -> str:
    dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type).name if tensor.elem_type else None
    dims = ",".join(map(dim_text, tensor.shape.dim)) if tensor.HasField("shape") else "*"
    return f"{NUMPY_DTYPES.get(dtype, '?')}[{dims}]"


def peer(infer):
    def types(path: Path) -> dict[str, str]:
        logging.disable(logging.WARNING)
        try:
            graph = infer(onnx.load(path)).graph
        except Exception as error:
            raise Refused(f"{type(error).__name__}: {error}") from error
        return {info.name: type_text(info.type.tensor_type) for info in [*graph.value_info, *graph.output]}

    return types


PEERS = {
    "onnx": peer(by_onnx),
    "onnxruntime": peer(by_onnxruntime),
    "onnx-shape-inference": peer(by_onnx_shape_inference),
}
