"""Scan a document a stretch at a time, as its parts are asked for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from spacy_drop.document.captions import Captions
from spacy_drop.document.cells import Mentions, within, without_zeros
from spacy_drop.document.entries import find_entry, find_field, measure_entry
from spacy_drop.document.habits import Habits
from spacy_drop.document.layout import Layout
from spacy_drop.document.parts import Cell, Segment
from spacy_drop.document.values import TableValues
from spacy_drop.mentions import Extent

_STRETCH, _LONGEST_STRETCH = 6_000, 24_000
"""Characters. A stretch ends with a block or a row, unless that would make it the longest."""
_BLOCK = attrgetter("block")


class Stretches:
    """Threads may share it: at worst, two of them scan the same stretch to the same result."""

    def __init__(self, layout: Layout, source: str) -> None:
        self._text, self._segments = layout.cleaned.text, layout.segments
        self._markers, self._captions = layout.markers, Captions(layout, source)
        self._scanned: dict[int, Mentions] = {}
        self._tables: dict[int, TableValues] = {}

    def mentions(self, segments: Iterable[int]) -> Mentions:
        found: Mentions = [], []
        for index in sorted(set(segments)):
            if not 0 <= index < len(self._segments):
                raise IndexError(f"Expected a segment below {len(self._segments)}, got {index}.")
            stretch, segment = bisect_right(self._firsts, index) - 1, self._segments[index]
            if stretch not in self._scanned:
                self._scanned[stretch] = self._scan(*self._firsts[stretch : stretch + 2])
            numbers, dates = self._scanned[stretch]
            found[0].extend(numbers[within(numbers, segment)])
            found[1].extend(dates[within(dates, segment)])
        return found

    def field(self, index: int) -> tuple[Extent, Extent] | None:
        """The name and the value of a field, or of a list item that is written as one."""
        listed = self._segments[index].kind in ("field", "item")
        return find_field(self._text, self._unmarked(index)) if listed else None

    def scale_word(self, index: int, cell: Cell) -> str | None:
        """The scale that a cell's number has from its place, such as "thousand"."""
        row = self._segments[index]
        return self._table(row).scale_word(cell, row)

    @cached_property
    def habits(self) -> Habits:
        return Habits.of(self._text)

    @cached_property
    def _firsts(self) -> list[int]:
        firsts = [0]
        for index, segment in enumerate(self._segments):
            length = segment.start - self._segments[firsts[-1]].start
            free = segment.block != self._segments[index - 1].block or segment.cells
            if length >= (_STRETCH if free else _LONGEST_STRETCH):
                firsts.append(index)
        return [*firsts, len(self._segments)]

    def _scan(self, first: int, stop: int) -> Mentions:
        found: Mentions = [], []
        for tabular, run in groupby(range(first, stop), lambda at: bool(self._segments[at].cells)):
            indices = list(run)
            parts = map(self._row, indices) if tabular else [self._prose(indices)]
            for numbers, dates in parts:
                found[0].extend(numbers)
                found[1].extend(dates)
        return found

    def _row(self, index: int) -> Mentions:
        return self._table(self._segments[index]).read(self._segments[index])

    def _table(self, row: Segment) -> TableValues:
        if row.block not in self._tables:
            first = bisect_left(self._segments, row.block, key=_BLOCK)
            stop = bisect_right(self._segments, row.block, key=_BLOCK)
            outer = self._captions.around(self._segments[first], stop)
            self._tables[row.block] = TableValues(
                self._text, self._segments[first:stop], outer, self.habits
            )
        return self._tables[row.block]

    def _unmarked(self, index: int) -> Extent:
        segment = self._segments[index]
        start = segment.start + self._markers.get(index, 0)
        return Extent(start + self._text.startswith(" ", start), segment.end)

    def _prose(self, indices: list[int]) -> Mentions:
        start = position = self._segments[indices[0]].start
        pieces = []
        for index in indices:
            segment, words = self._segments[index], self._unmarked(index)
            # A title or a field is scanned as a line, even where a space stands before it.
            apart = segment.kind == "field" or segment.block != self._segments[index - 1].block
            gap = self._text[position : segment.start]
            pieces += ["\n" * len(gap) if apart else gap, " " * (words.start - segment.start)]
            pieces.append(words.of(self._text))
            position = segment.end
        found = self.habits.read(without_zeros("".join(pieces)), start)
        for index in indices:
            segment = self._segments[index]
            listed = segment.kind in ("field", "item")
            if listed and (entry := find_entry(self._text, self._unmarked(index))):
                measure_entry(self._text, *entry, self._captions.around(segment), found)
        return found
