"""ResNet-50 with random weights, in the form that an exporter writes it."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

# The width of each stage, and how many blocks it has.
STAGES = [(64, 3), (128, 4), (256, 6), (512, 3)]


class Network:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[onnx.TensorProto] = []
        self.random = np.random.default_rng(0)

    def node(self, op: str, *inputs: str, **attributes: Any) -> str:
        name = f"{op}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(op, list(inputs), [name], **attributes))
        return name

    def weight(self, *shape: int) -> str:
        """Scaled so that the activations neither grow nor vanish."""
        spread = np.float32(np.prod(shape[1:]) ** -0.5 if len(shape) > 1 else 0.1)
        name = f"weight_{len(self.weights)}"
        self.weights.append(numpy_helper.from_array(self.random.standard_normal(shape, np.float32) * spread, name))
        return name

    def conv(self, x: str, inputs: int, outputs: int, side: int, stride: int = 1) -> str:
        filters, bias = self.weight(outputs, inputs, side, side), self.weight(outputs)
        return self.node("Conv", x, filters, bias, strides=[stride] * 2, pads=[side // 2] * 4)


def resnet50(folder: Path) -> Path:
    net = Network()
    x, channels = net.node("Relu", net.conv("image", 3, 64, 7, 2)), 64
    x = net.node("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    for width, blocks in STAGES:
        for block in range(blocks):
            stride = 2 if block == 0 and width > 64 else 1
            inner = net.node("Relu", net.conv(x, channels, width, 1))
            inner = net.node("Relu", net.conv(inner, width, width, 3, stride))
            shortcut = x if block else net.conv(x, channels, 4 * width, 1, stride)
            x, channels = net.node("Relu", net.node("Add", net.conv(inner, width, 4 * width, 1), shortcut)), 4 * width
    x = net.node("Flatten", net.node("GlobalAveragePool", x))
    x = net.node("Gemm", x, net.weight(1000, channels), net.weight(1000), transB=1)
    image = helper.make_tensor_value_info("image", onnx.TensorProto.FLOAT, [1, 3, 224, 224])
    scores = helper.make_tensor_value_info(x, onnx.TensorProto.FLOAT, [1, 1000])
    graph = helper.make_graph(net.nodes, "resnet50", [image], [scores], net.weights)
    path = folder / "resnet50.onnx"
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), path)
    return path
