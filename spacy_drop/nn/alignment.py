"""Where a problem's words, sentences and mentions fall among its word pieces."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..mentions import Extent
from ..problems.problem import Problem
from .hints import Ints, hints_of
from .structure import Labels, Structure

Floats = NDArray[np.float32]
LABEL_KINDS = 3
"""A mention's row, its column, and the headings above it."""
_SPACING = 3
_BREAKS = frozenset({",", ";", "and", "but", "while"})


@dataclass(frozen=True, eq=False)
class MentionPieces:
    """The numbers or the dates. Row 0 of each array is the null mention."""

    bounds: Ints
    """(M + 1, 2): first and last piece."""
    labels: Ints
    """(M + 1, LABEL_KINDS): rows of `Alignment.labels`."""
    asked: NDArray[np.bool_]
    """(M + 1, LABEL_KINDS + 1, Q): the question's pieces that each label has, and its sentence."""


@dataclass(frozen=True, eq=False)
class Alignment:
    """Piece 0, the classification token, stands for "nothing". The rest follow `problem.text`."""

    structure: Structure
    starts: Ints
    ends: Ints
    first_of_question: int
    sentences: Ints
    runs: Ints
    """Equal for pieces with no gap in the text or border of a cell between. No span leaves one."""
    stems: Ints
    """Equal for pieces of the same content word, and 0 for other pieces."""
    passed: Ints
    """(T, 2): how many mentions have begun by each piece, and how many clauses."""
    opens_word: NDArray[np.bool_]
    closes_word: NDArray[np.bool_]
    numbers: MentionPieces
    dates: MentionPieces
    labels: Floats
    """(labels, T): weights that average the pieces of each. Row 0 is "no label"."""
    hints: Ints
    """(T, len(HINTS))"""

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def problem(self) -> Problem:
        return self.structure.problem

    def pieces(self, extent: Extent) -> tuple[int, int]:
        """The first and last piece of an extent."""
        first, last = _pieces(self.starts, self.ends, [extent])[0]
        return int(first), int(last)

    def within(self, extents: Sequence[Extent]) -> NDArray[np.bool_]:
        return _within(self.starts, self.ends, extents)

    def extent(self, first: int, last: int) -> Extent:
        """Less the punctuation of a last piece such as "%," or ")."."""
        start, end = int(self.starts[first]), int(self.ends[last])
        piece = self.problem.text[self.starts[last] : end]
        return Extent(start, end - (len(piece) > 1 and piece[0] in "%)" and piece[-1] in ".,;:"))


def align(problem: Problem, offsets: Sequence[tuple[int, int]], question: int) -> Alignment:
    """`offsets` are the pieces' characters in `problem.text`, with (0, 0) for piece 0.

    `question` is the question's first piece.
    """
    structure, (starts, ends) = Structure(problem), np.array(offsets, dtype=np.int64).T
    words = np.array([(w.start, w.end) for w in problem.words], dtype=np.int64)
    word = np.maximum(np.searchsorted(words[:, 0], starts, side="right") - 1, 0)
    real = ends > starts
    sentences = np.searchsorted([s.start for s in problem.sentences], starts, side="right")
    sentences[0] = 0
    gaps = np.concatenate([[False], starts[1:] - ends[:-1] > _SPACING])
    gaps[[1, question]] = True
    gaps[_pieces(starts, ends, structure.cells)[:, 0]] = True
    labels: dict[Labels, int] = {(): 0}
    asked_words = np.maximum(word[question:] - structure.matches.passage, 0)

    def table(mentions: Sequence[Extent]) -> MentionPieces:
        own = [structure.labels(mention) for mention in mentions]
        lines = [(problem.sentences[problem.sentence_of(mention)],) for mention in mentions]
        places = [((),) * 4, *((*kinds, line) for kinds, line in zip(own, lines, strict=True))]
        asked = {key: structure.asked_in(key) for key in {key for row in places for key in row}}
        return MentionPieces(
            bounds=np.concatenate([[(0, 0)], _pieces(starts, ends, mentions)]),
            labels=np.array([[labels.setdefault(k, len(labels)) for k in p[:-1]] for p in places]),
            asked=np.array([[asked[key] for key in row] for row in places])[..., asked_words],
        )

    numbers, dates = table(problem.numbers), table(problem.dates)
    members = np.stack([_within(starts, ends, label) for label in labels]).astype(np.float32)
    return Alignment(
        structure=structure,
        starts=starts,
        ends=ends,
        first_of_question=question,
        sentences=sentences,
        runs=gaps.cumsum(),
        stems=structure.matches.stems[word] * real,
        passed=_passed(problem, starts),
        opens_word=real & (starts <= words[word, 0]),
        closes_word=real & np.isin(ends, words[:, 1]),
        numbers=numbers,
        dates=dates,
        labels=members / np.maximum(members.sum(1, keepdims=True), 1),
        hints=hints_of(structure, starts, ends, word),
    )


def _pieces(starts: Ints, ends: Ints, extents: Sequence[Extent]) -> Ints:
    first = np.searchsorted(ends, [e.start for e in extents], side="right")
    last = np.searchsorted(starts, [e.end for e in extents], side="left") - 1
    first = np.minimum(first, len(starts) - 1)
    return np.stack([first, np.maximum(first, last)], axis=1)


def _within(starts: Ints, ends: Ints, extents: Sequence[Extent]) -> NDArray[np.bool_]:
    inside = np.zeros(len(starts), dtype=bool)
    for extent in extents:
        inside |= (starts < extent.end) & (ends > extent.start)
    return inside


def _passed(problem: Problem, starts: Ints) -> Ints:
    numbers = [m.start for m in problem.numbers if m.kind == "amount"]
    mentions = sorted([*numbers, *(date.start for date in problem.dates)])
    words = [word.of(problem.text) in _BREAKS for word in problem.words]
    # ", and" is one break.
    breaks = [w.start for i, w in enumerate(problem.words) if words[i] and not words[i - 1]]
    clauses = sorted([*breaks, *(sentence.start for sentence in problem.sentences)])
    return np.stack([np.searchsorted(at, starts, side="right") for at in (mentions, clauses)], 1)
