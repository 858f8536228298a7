"""The pair encoder as a Thinc model."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from thinc.api import Model, PyTorchShim
from thinc.model import empty_init
from torch import Tensor

from ..nn.adapters import AdaptedEncoder
from ..nn.alignment import Alignment
from ..nn.batch import EncodedBatch
from ..problems.problem import Problem
from .base import load_base
from .compiled import Compiled
from .pickling import PickledWhole
from .threads import torch_on
from .windows import Window, Windower, joined

_PIECES_AT_ONCE = 2048
"""When answering. It bounds the memory that a long document takes."""
_SMALLEST_WINDOW = 32
_SAMPLE = (
    "How many more tonnes did the harbour handle in 2019 than in the year of the strike?",
    "The harbour opened on 3 March 1921, after the Treaty of Ostmark ended a seven-year war. It "
    "handled 48,250 tonnes in 2019, up 12.5% on 2018, but only 9,400 during the strike of "
    "1984-85. Of its 1,310 workers, 61.2% were under the age of 45, and the median income was "
    "$38,900. In the third quarter the port's team, the Gulls, replied with a 42-yard field goal "
    "and a 7-yard touchdown run, and won 24-17 (their first win since October).",
)
"""Typical text, from which the int8 layers take their scales."""


@dataclass(frozen=True, eq=False)
class Encoded:
    alignment: Alignment
    hidden: Tensor
    """(T, width)"""

    def as_batch(self) -> EncodedBatch:
        return EncodedBatch(self.hidden[None], [self.alignment])


class PairEncoder(PickledWhole, Model[Any, Any]):
    """Has no weights until `load`, since only initialising or deserialising knows which base."""

    def __init__(
        self, name: str, rank: int, frozen_layers: int, window: int, overlap: int, fast: bool
    ) -> None:
        super().__init__("pair_encoder", _forward, init=empty_init)
        self.base_name, self.rank, self.frozen_layers = name, rank, frozen_layers
        self.window, self.overlap, self.fast = window, overlap, fast

    def load(self, source: Path | None = None) -> None:
        _guard_forks()
        tokenizer, base = load_base(source or self.base_name)
        # RoBERTa counts positions on from its padding.
        first = getattr(base.base_model.embeddings, "padding_idx", -1) + 1
        longest = min(tokenizer.model_max_length, base.config.max_position_embeddings - first)
        if not _SMALLEST_WINDOW <= self.window <= longest or self.overlap < 0:
            raise ValueError(
                f"The window of drop_encoder must be from {_SMALLEST_WINDOW} to {longest} word "
                f"pieces, and its overlap at least 0, not {self.window} and {self.overlap}."
            )
        self.windower = Windower(tokenizer, self.window, self.overlap)
        sample = tokenizer(*_SAMPLE, truncation=True, max_length=self.window)["input_ids"]
        network = AdaptedEncoder(base, self.rank, self.frozen_layers, self.fast, sample)
        self.compiled = Compiled(network)
        # The same base weights, with every layer frozen: no adapters and no hints.
        self.plain = Compiled(AdaptedEncoder(base, 0, len(network.layers), self.fast, sample))
        self.shims[:] = [PyTorchShim(network)]
        self.home = network.hint_offsets.device

    def offload(self, device: torch.device) -> None:
        """Encode on `device`. The results come back to where the heads are."""
        self.network.to(device)

    def read(self, problems: Sequence[Problem]) -> list[Encoded]:
        return self.start(problems)()

    @torch.no_grad()
    def read_plainly(self, problem: Problem) -> Tensor:
        """(T, 2): the start and end logits of the base model, as it was before our training."""
        _, windows = self.windower(problem)
        states = self.start_passes(windows, plain=True)()
        logits: Tensor = self.network.base.qa_outputs(joined(windows, states))
        return logits

    def start(
        self, problems: Sequence[Problem], is_train: bool = False
    ) -> Callable[[], list[Encoded]]:
        """Encode problems, in the background if it can. The result waits for them."""
        _ = self.network  # raises if there are no weights
        laid_out = [self.windower(problem) for problem in problems]
        wait = self.start_passes([window for _, own in laid_out for window in own], is_train)

        def finish() -> list[Encoded]:
            with nullcontext() if is_train else self.answering():
                states = iter(wait())
                return [
                    Encoded(alignment, joined(own, [next(states) for _ in own]))
                    for alignment, own in laid_out
                ]

        return finish

    def start_passes(
        self, windows: Sequence[Window], is_train: bool = False, plain: bool = False
    ) -> Callable[[], list[Tensor]]:
        """The encoder passes themselves, for the states of each window's pieces."""
        if windows and self._compiles and not is_train:
            return (self.plain if plain else self.compiled).start(windows)
        return partial(self._in_torch, windows, self.network.hint_offsets.device, is_train, plain)

    def answering(self) -> AbstractContextManager[None]:
        """The heads are too small to gain from threads, whose spinning would slow the encoder."""
        return torch_on(1) if self._compiles else nullcontext()

    @property
    def _compiles(self) -> bool:
        on_cpu = self.network.hint_offsets.device.type == "cpu"
        return self.fast and on_cpu and bool(self.network.base.config.hidden_act == "gelu")

    def _in_torch(
        self, windows: Sequence[Window], device: torch.device, is_train: bool, plain: bool
    ) -> list[Tensor]:
        step = max(len(windows), 1) if is_train else max(_PIECES_AT_ONCE // self.window, 1)
        states: list[Tensor] = []
        for at in range(0, len(windows), step):
            batch = windows[at : at + step]
            with torch.set_grad_enabled(is_train):
                packed = (self.plain.network if plain else self.network)(*_packed(batch, device))
            states += packed.to(self.home).split([len(window.ids) for window in batch])
        return states

    @property
    def network(self) -> AdaptedEncoder:
        if not self.shims:
            raise ValueError(
                "drop_encoder has no weights. Use spacy_drop.add_to(nlp) for the trained "
                "components, or call nlp.initialize() to train new ones."
            )
        network: AdaptedEncoder = self.shims[0]._model
        return network


@cache
def _guard_forks() -> None:
    """OpenMP hangs in a forked process that asks for threads after its parent has used them.

    One thread each is also the fastest way to run `nlp.pipe(n_process=...)`.
    """
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


def _forward(
    model: PairEncoder, problems: Sequence[Problem], is_train: bool
) -> tuple[list[Encoded], Callable[[Sequence[Tensor]], None]]:
    encoded = model.start(problems, is_train)()

    def backprop(gradients: Sequence[Tensor]) -> None:
        torch.autograd.backward([item.hidden for item in encoded], gradients)

    return encoded, backprop


def _packed(windows: Sequence[Window], device: torch.device) -> tuple[Any, ...]:
    columns = zip(*((w.ids, w.types, w.hints) for w in windows), strict=True)
    tensors = [torch.from_numpy(np.concatenate(column)).to(device) for column in columns]
    return *tensors, [len(window.ids) for window in windows]
