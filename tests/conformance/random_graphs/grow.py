"""A graph that grows node by node, with each tensor's value in onnxruntime at several input sizes."""

import functools
import math
import random

import numpy as np
import onnx
from onnx import helper, numpy_helper
from tool import session

SYMBOLS = "abc"
SIZES = [0, 0, 1, 1, 2, 2, 3, 4, 4, 5, 6, 7, 8, 9, 12]
RUNS = 6
FEWEST_RUNS = 3
MOST_ELEMENTS = 50_000
OPSETS = [helper.make_opsetid("", 22)]
IR_VERSION = 10


class Unfit(Exception):
    """A step that the graph's tensors do not allow."""


class Run:
    """One binding of the symbols, under which every node so far succeeds."""

    def __init__(self, binding: dict[str, int]):
        self.binding = binding
        self.values: dict[str, np.ndarray] = {}


def declared(name: str, dtype: np.dtype, dims=None) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(dtype), dims)


def identical(a: np.ndarray, b: np.ndarray) -> bool:
    """Whether two tensors are equal, down to the sign of each zero."""
    if (a.dtype, a.shape) != (b.dtype, b.shape):
        return False
    return a.tobytes() == b.tobytes() or a.dtype.kind == "f" and repr(a.tolist()) == repr(b.tolist())


@functools.lru_cache(maxsize=4096)
def alone(node: bytes, dtypes: tuple[np.dtype | None, ...]):
    """A session for one node whose inputs are named by their places, or None if onnxruntime has none."""
    parsed = onnx.NodeProto.FromString(node)
    inputs = [declared(name, dtype) for name, dtype in zip(parsed.input, dtypes) if name]
    graph = helper.make_graph([parsed], "alone", inputs, [onnx.ValueInfoProto(name=name) for name in parsed.output])
    try:
        return session(helper.make_model(graph, opset_imports=OPSETS, ir_version=IR_VERSION).SerializeToString())
    except Exception:  # noqa: BLE001  onnxruntime's errors share no narrower base.
        return None


class Graph(random.Random):
    def __init__(self, seed: str):
        super().__init__(seed)
        self.runs = [Run({symbol: self.choice(SIZES) for symbol in SYMBOLS}) for _ in range(RUNS)]
        self.inputs: list[onnx.ValueInfoProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.nodes: list[onnx.NodeProto] = []
        # The tensors that may hold any value of their type, and that must be computed to the last bit.
        self.extreme: list[str] = []
        for index in range(2):
            dims = [self.choice([*SYMBOLS, *SYMBOLS, 1, 2, 3, 4]) for _ in range(self.randint(1, 4))]
            for run in self.runs:
                shape = [run.binding.get(dim, dim) for dim in dims]
                run.values[f"x{index}"] = (np.arange(math.prod(shape)) * 7 % 11 - 3).astype("f").reshape(shape)
            self.inputs.append(declared(f"x{index}", self.value(f"x{index}").dtype, dims))

    def value(self, name: str) -> np.ndarray:
        """A tensor in one run. Its element type and rank are the same in all."""
        return self.runs[0].values[name]

    def computed(self) -> list[str]:
        return [name for node in self.nodes for name in node.output if name in self.runs[0].values]

    def constant(self, value, dtype="int64") -> str:
        name, array = f"k{len(self.constants)}", np.array(value, dtype)
        self.constants.append(numpy_helper.from_array(array, name))
        for run in self.runs:
            run.values[name] = array
        return name

    def input(self, dtype, dims: list[int | str], element) -> str:
        """Add an input, whose elements are drawn anew for each run."""
        name = f"x{len(self.inputs)}"
        for run in self.runs:
            shape = [run.binding.get(dim, dim) for dim in dims]
            run.values[name] = np.array([element() for _ in range(math.prod(shape))], dtype).reshape(shape)
        self.inputs.append(declared(name, np.dtype(dtype), dims))
        return name

    def add(self, op: str, *inputs: str, outputs: int = 1, reference=None, **attributes) -> str:
        """Add a node, drop the runs that it fails in, and return one of its outputs.

        With a `reference` function, give up the step where onnxruntime departs from it.
        """
        places = [name and f"i{place}" for place, name in enumerate(inputs)]
        node = helper.make_node(op, places, [f"o{index}" for index in range(outputs)], **attributes)
        peer = alone(node.SerializeToString(), tuple(self.value(name).dtype if name else None for name in inputs))
        if peer is None:
            raise Unfit
        results = []
        for run in self.runs:
            feed = {place: run.values[name] for place, name in zip(places, inputs) if name}
            try:
                values = peer.run(None, feed)
            except Exception:  # noqa: BLE001, S112
                continue
            if reference and not identical(values[0], np.asarray(reference(*feed.values()))):
                raise Unfit
            if all(value.size <= MOST_ELEMENTS for value in values):
                results.append((run, values))
        names = [f"t{len(self.nodes)}_{index}" for index in range(outputs)]
        node.input[:], node.output[:] = inputs, names
        if len(results) < max(FEWEST_RUNS, len(self.runs) - 2) or len({v[0].ndim for _, v in results}) > 1:
            raise Unfit
        for run, values in results:
            run.values.update(zip(names, values))
        self.runs = [run for run, _ in results]
        self.nodes.append(node)
        floats = {name for name in (*inputs, *names) if name and self.value(name).dtype.kind == "f"}
        if names[0] in floats and floats.intersection(self.extreme):
            self.extreme += names
        return self.choice(names)

    def require(self, holds, *names: str):
        """Give up the step unless the tensors' values meet a condition in every run."""
        if not all(holds(*(run.values[name] for name in names)) for run in self.runs):
            raise Unfit

    def model(self) -> onnx.ModelProto:
        """The graph. Some inner tensors are outputs too, and an optimizer is free to do away with the rest."""
        used, share = {name for node in self.nodes for name in node.input}, self.choice([0.2, 1])
        names = [name for name in self.computed() if name not in used or self.random() < share]
        outputs = [declared(name, self.value(name).dtype) for name in names]
        graph = helper.make_graph(self.nodes, "random", self.inputs, outputs, self.constants)
        return helper.make_model(graph, opset_imports=OPSETS, ir_version=IR_VERSION)
