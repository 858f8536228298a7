"""Cuts a case into (question, passage) windows, and joins the encoder's output for them again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..mentions import Extent
from ..nn.layout import Ints, Layout, lay_out
from ..text.case import Case


@dataclass(frozen=True)
class Window:
    ids: Ints
    types: Ints
    hints: Ints
    question: slice
    """Where the question's pieces are."""
    owned: slice
    """The passage's pieces for which this is the most central window."""
    relevance: float
    """How much of the question's wording is here."""


class Windower:
    """Repeats the question in each window, between the tokenizer's own special tokens."""

    def __init__(self, tokenizer: Any, size: int, overlap: int) -> None:
        self.tokenizer, self.size, self.overlap = tokenizer, size, overlap
        sample = tokenizer("a", "a", return_token_type_ids=True)
        ids, types, sides = sample["input_ids"], sample["token_type_ids"], sample.sequence_ids()
        question, passage = sides.index(0), sides.index(1)
        self._before, self._between = ids[:question], ids[question + sides.count(0) : passage]
        self._after = ids[passage + sides.count(1) :]
        self._passage_type = types[passage]

    def __call__(self, case: Case) -> tuple[Layout, list[Window]]:
        asked, asked_at = self._pieces(case.asked, case.question.start)
        # What a rambling question asks for is at its end.
        asked, asked_at = asked[-self.size // 2 :], asked_at[-self.size // 2 :]
        body, body_at = self._pieces(case.passage.of(case.text), 0)
        # A focused case has gaps between its sentences.
        kept = _within(case, [start for start, _ in body_at])
        # No training passage ends in a line break, and one there sways the answer.
        while kept and Extent(*body_at[kept[-1]]).of(case.text).isspace():
            kept.pop()
        body, body_at = [body[i] for i in kept], [body_at[i] for i in kept]
        layout = lay_out(case, [(0, 0), *body_at, *asked_at], 1 + len(body))
        head = [*self._before, *asked, *self._between]
        question = slice(len(self._before), len(self._before) + len(asked))
        room = self.size - len(head) - len(self._after)
        windows = []
        for start, stop, own_start, own_stop in _cuts(
            len(body), room, min(self.overlap, room // 2)
        ):
            ids = np.array([*head, *body[start:stop], *self._after])
            hints = np.zeros((len(ids), layout.hints.shape[1]), dtype=np.int64)
            hints[question] = layout.hints[layout.first_of_question :]
            hints[len(head) : len(head) + stop - start] = layout.hints[1 + start : 1 + stop]
            types = (np.arange(len(ids)) >= len(head)) * self._passage_type
            owned = slice(len(head) + own_start - start, len(head) + own_stop - start)
            wording = np.intersect1d(
                layout.stems[1 + start : 1 + stop], layout.stems[layout.first_of_question :]
            )
            windows.append(Window(ids, types, hints, question, owned, float(len(wording))))
        return layout, windows

    def _pieces(self, text: str, shift: int) -> tuple[list[int], list[tuple[int, int]]]:
        # With split_special_tokens, a "<s>" in the user's text stays text.
        found = self.tokenizer(
            text,
            add_special_tokens=False,
            return_offsets_mapping=True,
            split_special_tokens=True,
            verbose=False,
        )
        return found["input_ids"], [(a + shift, b + shift) for a, b in found["offset_mapping"]]


def joined(windows: Sequence[Window], states: Sequence[Tensor]) -> Tensor:
    """One row for each piece of the layout. The question's are averaged, by relevance."""
    weights = states[0].new_tensor([2 * window.relevance for window in windows]).softmax(0)
    pairs = list(zip(windows, states, strict=True))
    repeated = torch.stack([torch.cat([rows[:1], rows[w.question]]) for w, rows in pairs])
    mean = (weights[:, None, None] * repeated).sum(0)
    return torch.cat([mean[:1], *(rows[w.owned] for w, rows in pairs), mean[1:]])


def _within(case: Case, offsets: Sequence[int]) -> list[int]:
    """The indices of the offsets that lie in one of the case's sentences."""
    starts, ends = np.array([(s.start, s.end) for s in case.sentences]).T
    sentence = np.maximum(np.searchsorted(starts, offsets, side="right") - 1, 0)
    inside = (starts[sentence] <= offsets) & (ends[sentence] >= offsets)
    return list(np.flatnonzero(inside).tolist())


def _cuts(length: int, room: int, overlap: int) -> list[tuple[int, int, int, int]]:
    """Equal windows that cover `length` pieces, each with the part that it owns."""
    count = max(-((overlap - length) // (room - overlap)), 1)
    size = -((-length - (count - 1) * overlap) // count)
    starts = [min(i * (size - overlap), length - size) for i in range(count)]
    borders = [0, *((starts[i - 1] + size + starts[i]) // 2 for i in range(1, count)), length]
    return [(start, start + size, borders[i], borders[i + 1]) for i, start in enumerate(starts)]
