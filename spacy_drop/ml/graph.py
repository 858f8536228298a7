"""The encoder's layers as an ONNX graph, with the adapters merged in and the weights in int8."""

from collections.abc import Mapping
from typing import Any

import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from ..nn.adapters import AdaptedEncoder
from ..nn.int8 import Smoothed, quantised

_RUNTIME = "com.microsoft"
_FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention", "SkipLayerNormalization"}
_OPSET, _IR_VERSION = 20, 10


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def __call__(self, operator: str, *inputs: str | Tensor, **attributes: Any) -> str:
        """Add a node, and give the name of its output."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output, domain = f"node{len(self.nodes)}", _RUNTIME if operator in _FUSED else ""
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _constant(self, value: Tensor) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value.contiguous().numpy(), name))
        return name

    def project(self, states: str, sample: Tensor, *linears: tuple[Tensor, Tensor]) -> list[str]:
        """Each (weight, bias) applied to the same states, of which `sample` is typical."""
        weights, biases = zip(*linears, strict=True)
        smooth = Smoothed.of(torch.cat(weights), torch.cat(biases), sample)
        scaled = self("Add", self("Mul", states, smooth.gain), smooth.shift)
        steps, scales = quantised(smooth.weight)
        parts = (whole.chunk(len(linears)) for whole in (steps, scales, smooth.bias))
        return [
            self("DynamicQuantizeMatMul", scaled, weight.T, scale, "", bias)
            for weight, scale, bias in zip(*parts, strict=True)
        ]

    def normalise(self, states: str, residual: str, norm: nn.LayerNorm) -> str:
        inputs = (states, residual, norm.weight, norm.bias)
        return self("SkipLayerNormalization", *inputs, epsilon=norm.eps)


@torch.no_grad()
def build_graph(encoder: AdaptedEncoder) -> bytes:
    """From a window's `embedded` pieces and `hinted` vectors, each (1, T, width), to its states."""
    graph, states, samples = _Graph(), "embedded", encoder.samples()
    for depth in range(len(encoder.layers)):
        if depth == encoder.frozen:
            states = graph("Add", states, "hinted")
        states = _layer(graph, encoder, depth, states, samples[depth])
    shape: list[int | str] = [1, "pieces", encoder.base.config.hidden_size]
    *inputs, output = (
        helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)
        for name in ("embedded", "hinted", states)
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", _OPSET), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=_IR_VERSION,
    )
    return bytes(model.SerializeToString())


def _layer(
    graph: _Graph, encoder: AdaptedEncoder, depth: int, states: str, samples: Mapping[str, Tensor]
) -> str:
    def project(inputs: str, *names: str) -> list[str]:
        linears = (encoder.merged(depth, name) for name in names)
        return graph.project(inputs, samples[names[0]], *linears)

    layer, heads = encoder.layers[depth], encoder.base.config.num_attention_heads
    projected = project(states, "query", "key", "value")
    attended = graph("MultiHeadAttention", *projected, num_heads=heads)
    states = graph.normalise(
        project(attended, "merge")[0], states, layer.attention.output.LayerNorm
    )
    inner = graph("Gelu", *project(states, "expand"))
    return graph.normalise(project(inner, "contract")[0], states, layer.output.LayerNorm)
