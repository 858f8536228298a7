"""What a problem's tables and headings say about each of its places, as plain numbers."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..document import Cell, Segment
from ..mentions import DateMention, Extent
from ..problems.matching import Matches, match_words
from ..problems.problem import Problem

Labels = tuple[Extent, ...]


@dataclass(frozen=True, eq=False)
class Structure:
    problem: Problem

    @cached_property
    def matches(self) -> Matches:
        return match_words(self.problem)

    @cached_property
    def segments(self) -> list[Segment]:
        return [self.problem.document.segments[index] for index in self.problem.shown]

    @cached_property
    def cells(self) -> list[Cell]:
        return [cell for segment in self.segments for cell in segment.cells]

    def cell_of(self, extent: Extent) -> Cell | None:
        at = bisect_right(self._cell_ends, extent.start)
        return self.cells[at] if at < len(self.cells) and self.cells[at].overlaps(extent) else None

    def labels(self, extent: Extent) -> tuple[Labels, Labels, Labels]:
        """Those of its row, those of its column, and the headings or caption above."""
        if not self.problem.passage.holds(extent):
            return (), (), ()
        cell = self.cell_of(extent)
        above = self.headings(self.segments[self.problem.sentence_of(extent)])
        return (cell.row_labels, cell.column_labels, above) if cell else ((), (), above)

    def headings(self, segment: Segment) -> Labels:
        """The nearest two, since a title says little about one figure."""
        above = (self.problem.document.segments[index] for index in segment.context)
        return tuple(other for other in above if not other.cells)[-2:]

    def words_in(self, extents: Iterable[Extent]) -> list[int]:
        starts, ends = self._word_bounds
        return [
            index
            for extent in extents
            for index in range(bisect_right(ends, extent.start), bisect_left(starts, extent.end))
        ]

    def asked_in(self, extents: Iterable[Extent]) -> NDArray[np.bool_]:
        """For each word of the question, whether these places have it."""
        return np.asarray(self.matches.alike[self.words_in(extents)].any(0))

    def cover(self, extents: Iterable[Extent]) -> float:
        """The share of their content words that the question has too."""
        words = self.words_in(extents)
        return float(self.repeated[words].sum() / max(self.matches.content[words].sum(), 1))

    @cached_property
    def repeated(self) -> NDArray[np.bool_]:
        """For each word of the passage, whether the question has it."""
        return np.asarray(self.matches.alike.any(1))

    def period(self, cell: Cell | None) -> int:
        """In months, the date that heads a cell's column or row, or 0."""
        if cell is None:
            return 0
        return self._period(cell.column_labels) or self._period(cell.row_labels)

    def _period(self, labels: Labels) -> int:
        if labels not in self._periods:
            dates = [date for label in labels for date in self._dates_in(label)]
            year = next((date.year for date in dates if date.year), 0)
            month = max((date.month or 3 * (date.quarter or 0) for date in dates), default=0)
            self._periods[labels] = 12 * year + month
        return self._periods[labels]

    def _dates_in(self, label: Extent) -> Sequence[DateMention]:
        starts = self._date_starts
        return self.problem.dates[bisect_left(starts, label.start) : bisect_left(starts, label.end)]

    @cached_property
    def _periods(self) -> dict[Labels, int]:
        return {}

    @cached_property
    def _date_starts(self) -> list[int]:
        return [date.start for date in self.problem.dates]

    @cached_property
    def _cell_ends(self) -> list[int]:
        return [cell.end for cell in self.cells]

    @cached_property
    def _word_bounds(self) -> tuple[list[int], list[int]]:
        words = self.problem.words[: self.matches.passage]
        return [word.start for word in words], [word.end for word in words]
