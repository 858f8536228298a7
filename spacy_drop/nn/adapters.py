"""A frozen BERT-style encoder with low-rank adapters beside it."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from itertools import product
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from .int8 import Int8Linear, int8_available
from .layout import HINTS

LINEARS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "merge": "attention.output.dense",
    "expand": "intermediate.dense",
    "contract": "output.dense",
}
_SCALE = 2.0


class Adapter(nn.Module):
    def __init__(self, linear: nn.Linear, rank: int) -> None:
        super().__init__()
        bound = linear.in_features**-0.5
        self.down = nn.Parameter(torch.empty(rank, linear.in_features).uniform_(-bound, bound))
        self.up = nn.Parameter(torch.zeros(linear.out_features, rank))

    def forward(self, result: Tensor, states: Tensor) -> Tensor:
        """Add to the `result` that the base layer gave for `states`."""
        low = functional.linear(states, self.down)
        return result.addmm_(low, self.up.T.to(low.dtype), alpha=_SCALE)


class Trained(nn.Module):
    """All that is ours in the encoder, kept apart from the base so that it is saved alone."""

    def __init__(self, layers: Sequence[nn.Module], width: int, rank: int) -> None:
        super().__init__()
        self.hints = nn.Parameter(torch.zeros(sum(HINTS), width))
        self.adapters = nn.ModuleList(
            nn.ModuleDict({name: Adapter(_linear(layer, name), rank) for name in LINEARS})
            for layer in layers
        )


class AdaptedEncoder(nn.Module):
    """Runs windows end to end in one matrix, so that no time goes to padding.

    The lowest `frozen` layers have no adapters and need no backward pass. Hints enter above them.
    If `fast`, the base runs in int8 on an x86 CPU, scaled for the word pieces of `sample`; but
    training uses bfloat16 where the hardware has it.
    """

    def __init__(self, base: Any, rank: int, frozen: int, fast: bool, sample: list[int]) -> None:
        super().__init__()
        self.base = base.requires_grad_(False).eval()
        self.frozen = frozen
        self.trained = Trained(self.layers[frozen:], base.config.hidden_size, rank)
        self.hint_offsets = nn.Buffer(torch.tensor((0, *HINTS[:-1])).cumsum(0), persistent=False)
        self.fast, self._sample = fast, sample

    @property
    def layers(self) -> Any:
        return self.base.base_model.encoder.layer

    @cached_property
    def _int8(self) -> dict[nn.Module, Int8Linear]:
        quantised = {}

        def quantise(linear: Any, inputs: tuple[Tensor, ...]) -> None:
            quantised[linear] = Int8Linear(linear.weight, linear.bias, inputs[0][0])

        with ExitStack() as hooks:
            for layer, name in product(self.layers, LINEARS):
                hooks.enter_context(_linear(layer, name).register_forward_pre_hook(quantise))
            self.base(torch.tensor([self._sample]))
        return quantised

    def __getstate__(self) -> dict[str, Any]:
        # oneDNN's packed weights cannot be pickled, and are made again when needed.
        return {name: value for name, value in vars(self).items() if name != "_int8"}

    def train(self, mode: bool = True) -> "AdaptedEncoder":
        # Nothing here uses dropout: runs are too short to overfit, and it is slow on a CPU.
        return super().train(False)

    def forward(self, ids: Tensor, types: Tensor, hints: Tensor, lengths: list[int]) -> Tensor:
        """`ids` and `types` are (pieces,) and `hints` (pieces, len(HINTS)), for all windows."""
        embed = self.base.base_model.embeddings
        windows = zip(ids.split(lengths), types.split(lengths), strict=True)
        states = torch.cat(
            [embed(input_ids=i[None], token_type_ids=t[None])[0] for i, t in windows]
        )
        bfloat16 = self.fast and torch.is_grad_enabled() and _has_bfloat16(ids.device)
        int8 = self.fast and not bfloat16 and int8_available(ids.device)
        with torch.autocast(ids.device.type, torch.bfloat16, enabled=bfloat16):
            for depth, layer in enumerate(self.layers):
                if depth == self.frozen:
                    hinted = functional.embedding(hints + self.hint_offsets, self.trained.hints)
                    states = states + hinted.sum(1)
                states = self._layer(layer, depth, states, lengths, int8)
        return states.float()

    def _layer(
        self, layer: Any, depth: int, states: Tensor, lengths: list[int], int8: bool
    ) -> Tensor:
        adapters: Any = self.trained.adapters[depth - self.frozen] if depth >= self.frozen else None

        def project(name: str, inputs: Tensor) -> Any:
            linear = _linear(layer, name)
            if int8:
                linear = self._int8[linear]
            return linear(inputs) if adapters is None else adapters[name](linear(inputs), inputs)

        heads = self.base.config.num_attention_heads
        by_window = (
            project(name, states).unflatten(1, (heads, -1)).split(lengths)
            for name in ("query", "key", "value")
        )
        attended = torch.cat([_attend(*window) for window in zip(*by_window, strict=True)])
        states = layer.attention.output.LayerNorm(states + project("merge", attended))
        inner = layer.intermediate.intermediate_act_fn(project("expand", states))
        result: Tensor = layer.output.LayerNorm(states + project("contract", inner))
        return result


def _attend(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """Each is (pieces, heads, width of a head)."""
    q, k, v = (part.transpose(0, 1)[None] for part in (query, key, value))
    return functional.scaled_dot_product_attention(q, k, v)[0].transpose(0, 1).flatten(1)


def _linear(layer: nn.Module, name: str) -> Any:
    return layer.get_submodule(LINEARS[name])


def _has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware has it. Emulated, it is several times slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())
