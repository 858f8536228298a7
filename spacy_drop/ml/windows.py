"""Cuts a problem into (question, passage) windows, and joins the encoder's output again."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..nn.alignment import Alignment, align
from ..nn.hints import Ints
from ..problems.problem import Problem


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

    def __call__(self, problem: Problem) -> tuple[Alignment, list[Window]]:
        asked, asked_at = self._pieces(problem.asked, problem.question.start)
        # What a rambling question asks for is at its end.
        asked, asked_at = asked[-self.size // 2 :], asked_at[-self.size // 2 :]
        body, body_at = self._body(problem)
        alignment = align(problem, [(0, 0), *body_at, *asked_at], 1 + len(body))
        head = [*self._before, *asked, *self._between]
        question = slice(len(self._before), len(self._before) + len(asked))
        room = self.size - len(head) - len(self._after)
        windows = []
        for start, stop, own_start, own_stop in _cuts(
            len(body), room, min(self.overlap, room // 2)
        ):
            ids = np.array([*head, *body[start:stop], *self._after])
            hints = np.zeros((len(ids), alignment.hints.shape[1]), dtype=np.int64)
            hints[question] = alignment.hints[alignment.first_of_question :]
            hints[len(head) : len(head) + stop - start] = alignment.hints[1 + start : 1 + stop]
            types = (np.arange(len(ids)) >= len(head)) * self._passage_type
            owned = slice(len(head) + own_start - start, len(head) + own_stop - start)
            wording = np.intersect1d(
                alignment.stems[1 + start : 1 + stop],
                alignment.stems[alignment.first_of_question :],
            )
            windows.append(Window(ids, types, hints, question, owned, float(len(wording))))
        return alignment, windows

    def _body(self, problem: Problem) -> tuple[list[int], list[tuple[int, int]]]:
        """Each run of segments comes with the space or line break that is before it."""
        ids, offsets, segments = list[int](), list[tuple[int, int]](), problem.document.segments
        for _, run in groupby(enumerate(problem.shown), lambda pair: pair[1] - pair[0]):
            indices = [index for _, index in run]
            start = segments[indices[0] - 1].end if ids else segments[indices[0]].start
            own = self._pieces(problem.text[start : segments[indices[-1]].end], start)
            ids, offsets = ids + own[0], offsets + own[1]
        return ids, offsets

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
    """One row for each piece of the alignment. The question's are averaged, by relevance."""
    weights = states[0].new_tensor([2 * window.relevance for window in windows]).softmax(0)
    pairs = list(zip(windows, states, strict=True))
    repeated = torch.stack([torch.cat([rows[:1], rows[w.question]]) for w, rows in pairs])
    mean = (weights[:, None, None] * repeated).sum(0)
    return torch.cat([mean[:1], *(rows[w.owned] for w, rows in pairs), mean[1:]])


def _cuts(length: int, room: int, overlap: int) -> list[tuple[int, int, int, int]]:
    """Equal windows that cover `length` pieces, each with the part that it owns."""
    count = max(-((overlap - length) // (room - overlap)), 1)
    size = -((-length - (count - 1) * overlap) // count)
    starts = [min(i * (size - overlap), length - size) for i in range(count)]
    borders = [0, *((starts[i - 1] + size + starts[i]) // 2 for i in range(1, count)), length]
    return [(start, start + size, borders[i], borders[i + 1]) for i, start in enumerate(starts)]
