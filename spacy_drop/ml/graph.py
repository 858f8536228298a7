"""The encoder's layers as an ONNX graph, with the adapters merged in and the weights in int8."""

from collections.abc import Mapping
from typing import Any

import torch
from onnx import NodeProto, TensorProto, helper, numpy_helper
from torch import Tensor, nn

from ..nn.adapters import AdaptedEncoder
from ..nn.int8 import Smoothed, quantised

_RUNTIME = "com.microsoft"
_FUSED = {"DynamicQuantizeMatMul", "MultiHeadAttention"}
_OPSET, _IR_VERSION = 20, 10


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def __call__(self, operator: str, *inputs: str | Tensor, **attributes: Any) -> str:
        """Add a node, and give the name of its output."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output, domain = f"node{len(self.nodes)}", _RUNTIME if operator in _FUSED else ""
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _constant(self, value: Tensor) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value.detach().contiguous().numpy(), name))
        return name

    def linear(self, states: str, weight: Tensor, bias: Tensor) -> str:
        steps, scales = quantised(weight)
        return self("DynamicQuantizeMatMul", states, steps.T, scales, "", bias)

    def smoothed(self, states: str, smooth: Smoothed) -> str:
        return self("Add", self("Mul", states, smooth.gain), smooth.shift)

    def normalise(self, states: str, added: str, norm: nn.LayerNorm) -> str:
        inputs = (self("Add", states, added), norm.weight, norm.bias)
        return self("LayerNormalization", *inputs, epsilon=norm.eps)


@torch.no_grad()
def build_graph(encoder: AdaptedEncoder) -> bytes:
    """From a window's inputs, as `Compiled` makes them, to its (1, T, width) states."""
    graph, samples, width = _Graph(), encoder.samples(), encoder.base.config.hidden_size
    states = _embedded(graph, encoder.base.base_model.embeddings)
    for depth in range(len(encoder.layers)):
        if depth == encoder.frozen:
            states = graph("Add", states, graph("MatMul", "hints", encoder.trained.hints))
        states = _layer(graph, encoder, depth, states, samples[depth])
    real, whole, declare = TensorProto.FLOAT, TensorProto.INT64, helper.make_tensor_value_info
    inputs = [
        declare("words", real, [1, "pieces", width]),
        declare("hints", real, ["pieces", len(encoder.trained.hints)]),
        declare("types", whole, ["pieces"]),
        declare("positions", whole, ["pieces"]),
    ]
    output = declare(states, real, [1, "pieces", width])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", _OPSET), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=_IR_VERSION,
    )
    return bytes(model.SerializeToString())


def _embedded(graph: _Graph, embeddings: Any) -> str:
    """The table of words is too large to copy, so their vectors are an input."""
    first = getattr(embeddings, "padding_idx", -1) + 1  # RoBERTa counts on from its padding
    types = graph("Gather", embeddings.token_type_embeddings.weight, "types")
    positions = graph("Gather", embeddings.position_embeddings.weight[first:], "positions")
    return graph.normalise(graph("Add", "words", types), positions, embeddings.LayerNorm)


def _layer(
    graph: _Graph, encoder: AdaptedEncoder, depth: int, states: str, samples: Mapping[str, Tensor]
) -> str:
    def smooth(*names: str) -> Smoothed:
        weights, biases = zip(*(encoder.merged(depth, name) for name in names), strict=True)
        return Smoothed.of(torch.cat(weights), torch.cat(biases), samples[names[0]])

    def project(inputs: str, name: str) -> str:
        linear = smooth(name)
        return graph.linear(graph.smoothed(inputs, linear), linear.weight, linear.bias)

    layer, heads = encoder.layers[depth], encoder.base.config.num_attention_heads
    entry, merge = smooth("query", "key", "value"), smooth("merge")
    query, key, (weight, bias) = zip(entry.weight.chunk(3), entry.bias.chunk(3), strict=True)
    # Attention takes a mean of the values, so they can be smoothed for `merge` at no cost.
    value = (weight * merge.gain[:, None], bias * merge.gain + merge.shift)
    inputs = graph.smoothed(states, entry)
    projected = (graph.linear(inputs, *linear) for linear in (query, key, value))
    attended = graph("MultiHeadAttention", *projected, num_heads=heads)
    merged = graph.linear(attended, merge.weight, merge.bias)
    states = graph.normalise(merged, states, layer.attention.output.LayerNorm)
    inner = graph("Gelu", project(states, "expand"))
    return graph.normalise(project(inner, "contract"), states, layer.output.LayerNorm)
