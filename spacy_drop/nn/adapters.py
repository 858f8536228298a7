"""A frozen BERT-style encoder with low-rank adapters beside it."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from .hints import HINTS
from .int8 import Int8Linear, int8_available

LINEARS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "merge": "attention.output.dense",
    "expand": "intermediate.dense",
    "contract": "output.dense",
}
_SCALE = 2.0
_LENGTHS_MULTIPLE = 32
"""oneDNN builds a kernel for each shape, so lengths are rounded up."""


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
    If `fast`, training uses bfloat16 where the hardware has it, and else on an x86 CPU runs the
    base in int8, scaled for the word pieces of `sample`.
    """

    def __init__(self, base: Any, rank: int, frozen: int, fast: bool, sample: list[int]) -> None:
        super().__init__()
        self.base = base.requires_grad_(False).eval()
        self.frozen = frozen
        self.trained = Trained(self.layers[frozen:], base.config.hidden_size, rank)
        self.hint_offsets = nn.Buffer(torch.tensor((0, *HINTS[:-1])).cumsum(0), persistent=False)
        self.fast, self.sample = fast, sample

    @property
    def layers(self) -> Any:
        return self.base.base_model.encoder.layer

    def merged(self, depth: int, name: str) -> tuple[Tensor, Tensor]:
        """A linear layer's weight with its adapter added in, and its bias."""
        linear, adapters = _linear(self.layers[depth], name), self._adapters(depth)
        if adapters is None:
            return linear.weight, linear.bias
        return linear.weight.addmm(
            adapters[name].up, adapters[name].down, alpha=_SCALE
        ), linear.bias

    @torch.no_grad()
    def samples(self, adapted: bool = True) -> list[dict[str, Tensor]]:
        """By layer and name, what each linear layer is given for the word pieces of `sample`."""
        ids = torch.tensor(self.sample)
        states = self.embed(ids, torch.zeros_like(ids))
        given: list[dict[str, Tensor]] = []

        def project(depth: int, name: str, inputs: Tensor) -> Any:
            given[depth][name] = inputs
            linear = _linear(self.layers[depth], name)
            weight, bias = self.merged(depth, name) if adapted else (linear.weight, linear.bias)
            # A mapped weight's alignment differs from file to file, and would change the rounding.
            return functional.linear(inputs, weight.clone(), bias)

        for depth, layer in enumerate(self.layers):
            given.append({})
            states = self._layer(layer, partial(project, depth), states, [len(ids)])
        return given

    @cached_property
    def _int8(self) -> dict[nn.Module, Int8Linear]:
        return {
            (linear := _linear(layer, name)): Int8Linear(linear.weight, linear.bias, sample)
            for layer, samples in zip(self.layers, self.samples(adapted=False), strict=True)
            for name, sample in samples.items()
        }

    @cached_property
    def _bfloat16(self) -> dict[nn.Module, tuple[Tensor, Tensor]]:
        linears = (_linear(layer, name) for layer in self.layers for name in LINEARS)
        return {one: (one.weight.bfloat16(), one.bias.bfloat16()) for one in linears}

    def __getstate__(self) -> dict[str, Any]:
        # oneDNN's packed weights cannot be pickled, and are made again when needed.
        return {
            name: value for name, value in vars(self).items() if name not in ("_int8", "_bfloat16")
        }

    def train(self, mode: bool = True) -> "AdaptedEncoder":
        # Nothing here uses dropout: runs are too short to overfit, and it is slow on a CPU.
        return super().train(False)

    def embed(self, ids: Tensor, types: Tensor) -> Tensor:
        """For one window."""
        embeddings = self.base.base_model.embeddings
        result: Tensor = embeddings(input_ids=ids[None], token_type_ids=types[None])[0]
        return result

    def hint(self, hints: Tensor) -> Tensor:
        return functional.embedding_bag(hints + self.hint_offsets, self.trained.hints, mode="sum")

    def forward(self, ids: Tensor, types: Tensor, hints: Tensor, lengths: list[int]) -> Tensor:
        """`ids` and `types` are (pieces,) and `hints` (pieces, len(HINTS)), for all windows."""
        states = torch.cat(list(map(self.embed, ids.split(lengths), types.split(lengths))))
        fast = self.fast and torch.is_grad_enabled()
        bfloat16 = fast and _has_bfloat16(ids.device)
        int8 = fast and not bfloat16 and int8_available(ids.device)

        def project(depth: int, name: str, inputs: Tensor) -> Any:
            linear, adapters = _linear(self.layers[depth], name), self._adapters(depth)
            if bfloat16:
                result = functional.linear(inputs := inputs.bfloat16(), *self._bfloat16[linear])
            else:
                result = (self._int8[linear] if int8 else linear)(inputs)
            return result if adapters is None else adapters[name](result, inputs)

        if bfloat16 and (extra := -len(ids) % _LENGTHS_MULTIPLE):
            states, hints = (functional.pad(own, (0, 0, 0, extra)) for own in (states, hints))
            lengths = [*lengths, extra]
        with torch.autocast(ids.device.type, torch.bfloat16, enabled=bfloat16):
            for depth, layer in enumerate(self.layers):
                if depth == self.frozen:
                    states = states + self.hint(hints)
                states = self._layer(layer, partial(project, depth), states, lengths)
        return states[: len(ids)].float()

    def _adapters(self, depth: int) -> Any:
        return self.trained.adapters[depth - self.frozen] if depth >= self.frozen else None

    def _layer(
        self, layer: Any, project: Callable[[str, Tensor], Any], states: Tensor, lengths: list[int]
    ) -> Tensor:
        heads = self.base.config.num_attention_heads
        by_window = (
            project(name, states).unflatten(1, (heads, -1)).split(lengths)
            for name in ("query", "key", "value")
        )
        attended = torch.cat([_attend(*window) for window in zip(*by_window, strict=True)])
        states = layer.attention.output.LayerNorm(states + project("merge", attended.flatten(1)))
        inner = layer.intermediate.intermediate_act_fn(project("expand", states))
        result: Tensor = layer.output.LayerNorm(states + project("contract", inner))
        return result


def _attend(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """Each is (pieces, heads, width of a head)."""
    q, k, v = (part.transpose(0, 1) for part in (query, key, value))
    if query.dtype is not torch.bfloat16 or query.is_cuda:
        return functional.scaled_dot_product_attention(q[None], k[None], v[None])[0].transpose(0, 1)
    # On a CPU the fused kernel works in float32, and takes several times as long.
    length, extra = len(query), -len(query) % _LENGTHS_MULTIPLE
    q, k, v = (functional.pad(part, (0, 0, 0, extra)) for part in (q * q.shape[-1] ** -0.5, k, v))
    mask = functional.pad(q.new_zeros(length), (0, extra), value=-torch.inf)
    return (torch.baddbmm(mask, q, k.mT).softmax(-1) @ v)[:, :length].transpose(0, 1)


def _linear(layer: nn.Module, name: str) -> Any:
    return layer.get_submodule(LINEARS[name])


def _has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware has it. Emulated, it is several times slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())
