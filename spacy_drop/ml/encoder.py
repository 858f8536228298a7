"""The pair encoder as a Thinc model, built on spacy-transformers' `HFWrapper`."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy.util import registry
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_wrapper import HFWrapper
from thinc.api import ArgsKwargs, Model
from torch import Tensor

from ..mentions import Extent
from ..nn.adapters import AdaptedEncoder
from ..nn.layout import Layout
from ..nn.relevance import by_sentence
from ..text.case import Case
from ..text.focus import focused
from .base import load_base
from .compiled import Compiled
from .threads import torch_on
from .windows import Window, Windower, joined

_PIECES_AT_ONCE = 2048
"""When answering. It bounds the memory that a long document takes."""
_WINDOWS_AT_ONCE = 16
"""Of a long passage's first reading, whose states are dropped as soon as they are scored."""
_LONG = 900
"""In word pieces: past two windows, and past nearly every passage that training saw."""
_SURE_PLACES = 2
"""How many of a long passage's likeliest sentences are shortlisted whatever their words."""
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
    layout: Layout
    hidden: Tensor
    """(T, width)"""


class PairEncoder(Model[Any, Any]):
    """Has no layers until `load`, since only initialising or deserialising knows which base."""

    def __init__(
        self, name: str, rank: int, frozen_layers: int, window: int, overlap: int, fast: bool
    ) -> None:
        super().__init__("pair_encoder", _forward)
        self.base_name, self.rank, self.frozen_layers = name, rank, frozen_layers
        self.window, self.overlap, self.fast = window, overlap, fast

    def load(self, source: Path | None = None) -> None:
        _guard_forks()
        tokenizer, base = load_base(source or self.base_name)
        self.windower = Windower(tokenizer, self.window, self.overlap)
        sample = tokenizer(*_SAMPLE, truncation=True, max_length=self.window)["input_ids"]
        network = AdaptedEncoder(base, self.rank, self.frozen_layers, self.fast, sample)
        self.compiled = Compiled(network)
        # The same base weights, with every layer frozen: no adapters and no hints.
        self.plain = Compiled(AdaptedEncoder(base, 0, len(network.layers), self.fast, sample))
        self.layers[:] = [HFWrapper(HFObjects(tokenizer, network, None), _to_torch, _from_torch)]

    def read(self, cases: Sequence[Case]) -> list[Encoded]:
        return self.start_reading(cases)()

    def start_reading(self, cases: Sequence[Case]) -> Callable[[], list[Encoded]]:
        """Encode cases for answering, in the background if it can. The result waits for them.

        A long case is read whole, and then its relevant sentences together, so that operands that
        were pages apart meet in one window.
        """
        laid_out = [self.windower(case) for case in cases]
        wait = self._start([own for own in laid_out if len(own[0]) <= _LONG])

        def finish() -> list[Encoded]:
            with self.answering():
                short = iter(wait())
                return [
                    self._narrowed(layout, windows) if len(layout) > _LONG else next(short)
                    for layout, windows in laid_out
                ]

        return finish

    @torch.no_grad()
    def read_plainly(self, case: Case) -> Tensor:
        """(T, 2): the start and end logits of the base model, as it was before our training."""
        _, windows = self.windower(case)
        states = self.start_passes(windows, plain=True)()
        logits: Tensor = self.network.base.qa_outputs(joined(windows, states))
        return logits

    def start(self, cases: Sequence[Case], is_train: bool = False) -> Callable[[], list[Encoded]]:
        return self._start([self.windower(case) for case in cases], is_train)

    def _start(
        self, laid_out: Sequence[tuple[Layout, Sequence[Window]]], is_train: bool = False
    ) -> Callable[[], list[Encoded]]:
        wait = self.start_passes([window for _, own in laid_out for window in own], is_train)

        def finish() -> list[Encoded]:
            states = iter(wait())
            return [
                Encoded(layout, joined(own, [next(states) for _ in own]))
                for layout, own in laid_out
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
            if plain:
                packed = self.plain.network(*_packed(batch, device))
            else:
                packed, _ = self.layers[0]((batch, device), is_train)
            states += packed.split([len(window.ids) for window in batch])
        return states

    @torch.no_grad()
    def _narrowed(self, whole: Layout, windows: Sequence[Window]) -> Encoded:
        """A sentence is judged better beside its rivals, so a shortlist is read and judged anew."""
        case, relevance = whole.case, self.network.trained.relevance
        scores = [
            relevance.of_pieces(states)
            for at in range(0, len(windows), _WINDOWS_AT_ONCE)
            for states in self.start_passes(windows[at : at + _WINDOWS_AT_ONCE])()
        ]
        chances = _chances(by_sentence(joined(windows, scores), whole), case)
        (shortlist,) = self.start([focused(case, list(chances.values()), _SURE_PLACES)])()
        chances |= _chances(relevance(shortlist.hidden, shortlist.layout), shortlist.layout.case)
        final = focused(case, list(chances.values()))
        if final.sentences == shortlist.layout.case.sentences:
            return shortlist
        return self.start([final])()[0]

    @property
    def network(self) -> AdaptedEncoder:
        if not self.layers:
            raise ValueError(
                "drop_encoder has no weights. Use spacy_drop.add_to(nlp) for the trained "
                "components, or call nlp.initialize() to train new ones."
            )
        network: AdaptedEncoder = self.layers[0].shims[0]._model
        return network


@registry.architectures("spacy_drop.PairEncoder.v1")
def build_pair_encoder(
    name: str,
    rank: int = 32,
    frozen_layers: int = 1,
    window: int = 512,
    overlap: int = 128,
    fast: bool = True,
) -> Model[Any, Any]:
    return PairEncoder(name, rank, frozen_layers, window, overlap, fast)


def _chances(logits: Tensor, case: Case) -> dict[Extent, float]:
    return dict(zip(case.sentences[:-1], logits.sigmoid().tolist(), strict=True))


@cache
def _guard_forks() -> None:
    """OpenMP hangs in a forked process that asks for threads after its parent has used them.

    One thread each is also the fastest way to run `nlp.pipe(n_process=...)`.
    """
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


def _forward(
    model: PairEncoder, cases: Sequence[Case], is_train: bool
) -> tuple[list[Encoded], Callable[[Sequence[Tensor]], None]]:
    encoded = model.start(cases, is_train)()

    def backprop(gradients: Sequence[Tensor]) -> None:
        torch.autograd.backward([item.hidden for item in encoded], gradients)

    return encoded, backprop


def _to_torch(
    model: Model[Any, Any], inputs: tuple[Sequence[Window], torch.device], is_train: bool
) -> tuple[ArgsKwargs, None]:
    return ArgsKwargs(_packed(*inputs), {}), None


def _packed(windows: Sequence[Window], device: torch.device) -> tuple[Any, ...]:
    columns = zip(*((w.ids, w.types, w.hints) for w in windows), strict=True)
    tensors = [torch.from_numpy(np.concatenate(column)).to(device) for column in columns]
    return *tensors, [len(window.ids) for window in windows]


def _from_torch(
    model: Model[Any, Any], pair: tuple[Any, Tensor], is_train: bool
) -> tuple[Tensor, None]:
    # The heads are torch too, so the output stays a tensor in torch's graph.
    return pair[1], None
