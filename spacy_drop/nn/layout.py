"""Where a case's words, sentences and mentions fall among its word pieces."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..mentions import NUMBER_KINDS, Extent
from ..text.case import Case
from ..text.periods import OVERTIME, asked_period, named_periods, told_periods
from ..text.units import UNITS
from ..text.words import STOP_WORDS, stem

Ints = NDArray[np.int64]
_RANKS = 4
_SPACING = 3
_BREAKS = frozenset({",", ";", "and", "but", "while"})
HINTS = (4, len(NUMBER_KINDS) + 1, _RANKS + 1, _RANKS + 1, 9, OVERTIME + 1, 3)
"""How many values each hint takes: side and word match, kind of number, rank from the top and
from the bottom among numbers in the same unit, place among the dates, the quarter that a report
has reached, and whether that is one that the question asks about."""


@dataclass(frozen=True, eq=False)
class Layout:
    """Piece 0, the classification token, stands for "nothing". The rest follow `case.text`."""

    case: Case
    starts: Ints
    ends: Ints
    first_of_question: int
    sentences: Ints
    runs: Ints
    """Equal for pieces with no gap in the text between them. No span leaves its run."""
    stems: Ints
    """Equal for pieces of the same content word, and 0 for other pieces."""
    passed: Ints
    """(T, 2): how many mentions have begun by each piece, and how many clauses."""
    opens_word: NDArray[np.bool_]
    closes_word: NDArray[np.bool_]
    numbers: Ints
    """(numbers + 1, 2): first and last piece. Row 0 is the null mention."""
    dates: Ints
    hints: Ints
    """(T, len(HINTS))"""

    def __len__(self) -> int:
        return len(self.starts)

    def pieces(self, extent: Extent) -> tuple[int, int]:
        """The first and last piece of an extent."""
        first, last = _pieces(self.starts, self.ends, [extent])[0]
        return int(first), int(last)

    def extent(self, first: int, last: int) -> Extent:
        return Extent(int(self.starts[first]), int(self.ends[last]))


def lay_out(case: Case, offsets: Sequence[tuple[int, int]], first_of_question: int) -> Layout:
    """`offsets` are the pieces' characters in `case.text`, with (0, 0) for piece 0."""
    starts, ends = np.array(offsets, dtype=np.int64).T
    words = np.array([(w.start, w.end) for w in case.words], dtype=np.int64)
    word = np.maximum(np.searchsorted(words[:, 0], starts, side="right") - 1, 0)
    real = ends > starts
    stems = _stem_ids(case)[word] * real
    sentences = np.searchsorted([s.start for s in case.sentences], starts, side="right")
    sentences[0] = 0
    gaps = np.concatenate([[False], starts[1:] - ends[:-1] > _SPACING])
    gaps[[1, first_of_question]] = True
    null = np.zeros((1, 2), dtype=np.int64)
    numbers, dates = (_pieces(starts, ends, found) for found in (case.numbers, case.dates))
    hints = _hints(case, stems, first_of_question, numbers, dates)
    _hint_periods(hints[1:first_of_question], case, starts[1:first_of_question])
    return Layout(
        case=case,
        starts=starts,
        ends=ends,
        first_of_question=first_of_question,
        sentences=sentences,
        runs=gaps.cumsum(),
        stems=stems,
        passed=_passed(case, starts),
        opens_word=real & (starts <= words[word, 0]),
        closes_word=real & np.isin(ends, words[:, 1]),
        numbers=np.concatenate([null, numbers]),
        dates=np.concatenate([null, dates]),
        hints=hints,
    )


def _pieces(starts: Ints, ends: Ints, extents: Sequence[Extent]) -> Ints:
    first = np.searchsorted(ends, [e.start for e in extents], side="right")
    last = np.searchsorted(starts, [e.end for e in extents], side="left") - 1
    first = np.minimum(first, len(starts) - 1)
    return np.stack([first, np.maximum(first, last)], axis=1)


def _passed(case: Case, starts: Ints) -> Ints:
    numbers = [m.start for m in case.numbers if m.kind == "amount"]
    mentions = sorted([*numbers, *(date.start for date in case.dates)])
    words = [word.of(case.text) in _BREAKS for word in case.words]
    # ", and" is one break.
    breaks = [w.start for i, w in enumerate(case.words) if words[i] and not words[i - 1]]
    clauses = sorted([*breaks, *(sentence.start for sentence in case.sentences)])
    return np.stack([np.searchsorted(at, starts, side="right") for at in (mentions, clauses)], 1)


def _stem_ids(case: Case) -> Ints:
    ids: dict[str, int] = {}
    words = (word.of(case.text).lower() for word in case.words)
    return np.array(
        [
            ids.setdefault(stem(w), len(ids) + 1) if w[0].isalnum() and w not in STOP_WORDS else 0
            for w in words
        ]
    )


def _hints(case: Case, stems: Ints, question: int, numbers: Ints, dates: Ints) -> Ints:
    """Facts that are free to compute and slow for a small encoder to learn."""
    hints = np.zeros((len(stems), len(HINTS)), dtype=np.int64)
    shared = np.setdiff1d(np.intersect1d(stems[:question], stems[question:]), [0])
    hints[:, 0] = np.isin(stems, shared)
    hints[question:, 0] += 2
    peers = defaultdict(list)
    for mention, (first, last) in zip(case.numbers, numbers, strict=True):
        hints[first : last + 1, 1] = NUMBER_KINDS.index(mention.kind) + 1
        if mention.kind == "amount" and first < question:
            peers[mention.unit in UNITS and mention.unit].append((mention.value, first, last))
    for group in peers.values():
        places = {value: i for i, value in enumerate(sorted({value for value, _, _ in group}))}
        for value, first, last in group:
            hints[first : last + 1, 2] = min(len(places) - places[value], _RANKS)
            hints[first : last + 1, 3] = min(places[value] + 1, _RANKS)
    days = [(d.year or d.implied_year or 0, d.month or 0, d.day or 0) for d in case.dates]
    order = {day: i for i, day in enumerate(sorted(set(days)))}
    for day, (first, last) in zip(days, dates, strict=True):
        hints[first : last + 1, 4] = 1 + order[day] * (HINTS[4] - 2) // max(len(order) - 1, 1)
    return hints


def _hint_periods(hints: Ints, case: Case, starts: Ints) -> None:
    """`hints` and `starts` are those of the passage's pieces."""
    asked = asked_period(case)
    for told in told_periods(case) if named_periods(case.asked) else ():
        first, stop = np.searchsorted(starts, [told.start, told.end])
        hints[first:stop, 5] = min(told.quarters)
        if asked:
            hints[first:stop, 6] = 1 if told.quarters <= asked.quarters else 2
