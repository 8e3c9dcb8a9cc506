"""Cases as requests to `opspec eval --batch`, and its answers as arrays."""

import json
import math

import numpy as np
from draw import DTYPES, Case, Draw, is_float, singles
from notation import NUMPY_DTYPES
from onnx import TensorProto, helper, numpy_helper
from schemas import DIALECTS

TYPE_ATTRIBUTES = {"to", "dtype", "output_dtype", "output_datatype", "output_type"}


def written(value: np.ndarray) -> dict:
    elements = (value.astype(float) if is_float(value.dtype) else value).ravel().tolist()
    data = [element if isinstance(element, str) or math.isfinite(element) else str(element) for element in elements]
    return {"type": f"{NUMPY_DTYPES[value.dtype.name]}{list(value.shape)}", "data": data}


def array(tensor: dict) -> np.ndarray:
    name, dims = tensor["type"].split("[")
    dtype = DTYPES[name]
    return np.array(tensor["data"], float if is_float(dtype) else dtype).astype(dtype).reshape(json.loads(f"[{dims}"))


def attribute(name: str, value):
    if name in TYPE_ATTRIBUTES:
        return NUMPY_DTYPES[helper.tensor_dtype_to_np_dtype(value).name]
    if isinstance(value, TensorProto):
        return written(numpy_helper.to_array(value))
    # A model holds float attributes in single precision.
    if isinstance(value, list):
        return [attribute(name, item) for item in value]
    return written(singles(value))["data"][0] if isinstance(value, float) else value


def request(draw: Draw, case: Case, write=written) -> dict:
    given = {name: attribute(name, value) for name, value in case.attrs.items()}
    formals = draw.schema.inputs
    if draw.schema.max_input > len(formals):
        given[formals[0].name] = [write(value) for value in case.inputs]
    else:
        given |= {formal.name: write(value) for formal, value in zip(formals, case.inputs) if value is not None}
    return {
        "op": f"{DIALECTS[draw.schema.domain]}.{draw.schema.name}",
        "version": draw.opset,
        "outputs": case.outputs,
        "given": given,
    }


class Blur:
    """Writes tensors with symbols for some dims and elements, and keeps what each symbol stands for."""

    def __init__(self, draw: Draw):
        self.draw, self.binding = draw, {}

    def symbol(self, size: int) -> str:
        if self.draw.random() < 0.2:
            return str(size)
        name = f"d{len(self.binding)}" if self.draw.flag() else f"n{size}"
        self.binding[name] = size
        return name

    def __call__(self, value: np.ndarray) -> dict | str:
        if value.ndim > 1 or value.size > 8 or self.draw.random() < 0.2:
            return f"{NUMPY_DTYPES[value.dtype.name]}[{','.join(map(self.symbol, value.shape))}]"
        tensor = written(value)
        if value.dtype.kind == "i" and self.draw.flag():
            # Only positive elements: a rule may presume that a symbol is none of the special values.
            tensor["data"] = [self.symbol(element) if 0 < element < 1000 else element for element in tensor["data"]]
        return tensor
