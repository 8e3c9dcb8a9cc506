"""A graph that grows node by node, with each tensor's value in onnxruntime at several input sizes."""

import math
import random

import numpy as np
import onnx
from onnx import helper, numpy_helper
from tool import session

SYMBOLS = "abc"
SIZES = [0, 1, 1, 2, 2, 3, 4, 4, 5, 6, 7, 8, 9, 12]
RUNS = 10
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


def declared(name: str, value: np.ndarray, dims=None) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(value.dtype), dims)


class Graph(random.Random):
    def __init__(self, seed: str):
        super().__init__(seed)
        self.runs = [Run({symbol: self.choice(SIZES) for symbol in SYMBOLS}) for _ in range(RUNS)]
        self.inputs: list[onnx.ValueInfoProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.nodes: list[onnx.NodeProto] = []
        for index in range(2):
            dims = [self.choice([*SYMBOLS, *SYMBOLS, 1, 2, 3, 4]) for _ in range(self.randint(1, 4))]
            for run in self.runs:
                shape = [run.binding.get(dim, dim) for dim in dims]
                run.values[f"x{index}"] = (np.arange(math.prod(shape)) * 7 % 11 - 3).astype("f").reshape(shape)
            self.inputs.append(declared(f"x{index}", self.value(f"x{index}"), dims))

    def value(self, name: str) -> np.ndarray:
        """A tensor in one run. Its element type and rank are the same in all."""
        return self.runs[0].values[name]

    def computed(self) -> list[str]:
        return [name for node in self.nodes for name in node.output]

    def constant(self, value, dtype="int64") -> str:
        name, array = f"k{len(self.constants)}", np.array(value, dtype)
        self.constants.append(numpy_helper.from_array(array, name))
        for run in self.runs:
            run.values[name] = array
        return name

    def add(self, op: str, *inputs: str, outputs: int = 1, **attributes) -> str:
        """Add a node, drop the runs that it fails in, and return one of its outputs."""
        names = [f"t{len(self.nodes)}_{index}" for index in range(outputs)]
        node = helper.make_node(op, inputs, names, **attributes)
        used = sorted(set(inputs) - {""})
        alone = helper.make_graph(
            [node],
            op,
            [declared(name, self.value(name)) for name in used],
            [onnx.ValueInfoProto(name=n) for n in names],
        )
        results = []
        try:
            peer = session(helper.make_model(alone, opset_imports=OPSETS, ir_version=IR_VERSION).SerializeToString())
        except Exception as refusal:  # onnxruntime's errors share no narrower base.
            raise Unfit from refusal
        for run in self.runs:
            try:
                values = peer.run(None, {name: run.values[name] for name in used})
            except Exception:  # noqa: BLE001, S112
                continue
            if all(value.size <= MOST_ELEMENTS for value in values):
                results.append((run, values))
        if len(results) < max(FEWEST_RUNS, len(self.runs) - 3) or len({v[0].ndim for _, v in results}) > 1:
            raise Unfit
        for run, values in results:
            run.values.update(zip(names, values))
        self.runs = [run for run, _ in results]
        self.nodes.append(node)
        return self.choice(names)

    def require(self, holds, *names: str):
        """Give up the step unless the tensors' values meet a condition in every run."""
        if not all(holds(*(run.values[name] for name in names)) for run in self.runs):
            raise Unfit

    def model(self) -> onnx.ModelProto:
        outputs = [declared(name, self.value(name)) for name in self.computed()]
        graph = helper.make_graph(self.nodes, "random", self.inputs, outputs, self.constants)
        return helper.make_model(graph, opset_imports=OPSETS, ir_version=IR_VERSION)
