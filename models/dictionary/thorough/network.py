"""The lower layers of a BERT-like encoder, as an ONNX graph with 8-bit weights.

Built straight from the weights, it loads in a second and runs much faster than the same layers in torch.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = Callable[[str], NDArray[np.float32]]

_FUSED = "com.microsoft"
# Seven bits, because the 8-bit multiplication of most x86 processors overflows with eight.
_LARGEST_WEIGHT = 64
_OUTLIERS = 8


class _Graph:
    def __init__(self, weights: Weights, epsilon: float) -> None:
        self.weights, self.epsilon = weights, epsilon
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, kind: str, *inputs: str | NDArray[Any], outputs: int = 1, **attributes: Any) -> str:
        """Append an operation, and name its last output."""
        names = [f"v{len(self.nodes)}.{number}" for number in range(outputs)]
        self.nodes.append(helper.make_node(kind, list(map(self._name, inputs)), names, **attributes))
        return names[-1]

    def _name(self, value: str | NDArray[Any]) -> str:
        if isinstance(value, str):
            return value
        self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
        return str(self.constants[-1].name)

    def normalise(self, states: str, name: str) -> str:
        scale, shift = self.weights(f"{name}.weight"), self.weights(f"{name}.bias")
        return self.add("LayerNormalization", states, scale, shift, epsilon=self.epsilon)

    def linear(self, states: str, *names: str, has_outliers: bool = False) -> str:
        """One or more dense layers side by side. Each subword is rounded on a scale of its own."""
        weight = np.concatenate([self.weights(f"{name}.weight") for name in names]).T
        bias: str | NDArray[Any] = np.concatenate([self.weights(f"{name}.bias") for name in names])
        scales = np.maximum(np.abs(weight).max(0), 1e-8) / _LARGEST_WEIGHT
        rounded = np.rint(weight / scales).astype(np.int8)
        if has_outliers:
            # A few dimensions are fifty times the rest and would use up all the bits, so they stay floats.
            sizes = self.add("ReduceL1", states, axes=[0, 1], keepdims=0)
            largest = self.add("TopK", sizes, np.array([_OUTLIERS]), outputs=2)
            rows = self.add("Mul", self.add("Cast", self.add("Gather", rounded, largest), to=1), scales)
            bias = self.add(
                "Add", self.add("MatMul", self.add("Gather", states, largest, axis=2), rows), bias
            )
            ones, zeros = np.ones(len(weight), np.float32), np.zeros(_OUTLIERS, np.float32)
            states = self.add("Mul", states, self.add("ScatterElements", ones, largest, zeros))
        peaks = self.add("ReduceMax", self.add("Abs", states), axes=[2])
        product = self.add(
            "DynamicQuantizeMatMul", self.add("Div", states, peaks), rounded, scales, domain=_FUSED
        )
        return self.add("Add", self.add("Mul", product, peaks), bias)

    def layer(self, states: str, name: str, heads: int) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        joint = self.add("Split", self.linear(states, *parts, has_outliers=True), axis=2, outputs=3)
        query, key, value = (f"{joint[:-1]}{number}" for number in range(3))
        attended = self.add(
            "MultiHeadAttention", query, key, value, "", "", "mask", num_heads=heads, domain=_FUSED
        )
        states = self.add("Add", states, self.linear(attended, f"{name}.attention.output.dense"))
        states = self.normalise(states, f"{name}.attention.output.LayerNorm")
        inner = self.linear(states, f"{name}.intermediate.dense", has_outliers=True)
        outer = self.linear(self.add("Gelu", inner, domain=_FUSED), f"{name}.output.dense")
        return self.normalise(self.add("Add", states, outer), f"{name}.output.LayerNorm")


def build_network(weights: Weights, layers: int, heads: int, epsilon: float) -> Any:
    """A session from `embeddings` (1, n, width) and an additive `mask` (1, 1, n, n) to the last states."""
    graph = _Graph(weights, epsilon)
    states = graph.normalise("embeddings", "embeddings.LayerNorm")
    for number in range(layers):
        states = graph.layer(states, f"encoder.layer.{number}", heads)
    inputs, outputs = (
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names]
        for names in (["embeddings", "mask"], [states])
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        ir_version=9,
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a window on each core scales better than all cores on one window
    return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
