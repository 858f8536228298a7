"""Scan a document a stretch at a time, as its parts are asked for."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from spacy_drop.document.cells import Mentions, read_value, read_words, without_footnote
from spacy_drop.document.layout import Layout
from spacy_drop.document.lines import field_name
from spacy_drop.document.measures import Measure, label_measure, stated_measure
from spacy_drop.document.parts import Cell, Segment
from spacy_drop.document.scaling import Place, measured
from spacy_drop.document.tables import content
from spacy_drop.document.values import TableValues
from spacy_drop.mentions import DateMention, Extent, NumberMention

_STRETCH, _LONGEST_STRETCH = 6_000, 24_000
"""Characters. A stretch ends with a block, unless that would make it longer than the second."""
_START, _BLOCK = attrgetter("start"), attrgetter("block")
_EVERYWHERE = re.compile(
    r"(?:[Aa]ll|ALL|[Tt]abular) (?i:(?:\w+ ){0,2}(?:figures|amounts|values|numbers|sums|prices))\b"
    r"|[Uu]nless otherwise|(?:Figures|Amounts) (?:are |in )"
)
_NOTE = re.compile(r"\W*(?:notes?|source|all|figures|amounts|values|in|dollars|units?)\b|\(", re.I)
_LISTED = re.compile(r"(?P<name>[^\d]*[^\W\d].*?)[ :=–—-]+(?P<value>\S*\d\S*?)[.;,]?")


class Stretches:
    """Threads may share it: at worst, two of them scan the same stretch to the same result."""

    def __init__(self, layout: Layout) -> None:
        self._text, self._segments = layout.cleaned.text, layout.segments
        self._markers = layout.markers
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
            found[0].extend(numbers[_within(numbers, segment)])
            found[1].extend(dates[_within(dates, segment)])
        return found

    def field(self, index: int) -> tuple[Extent, Extent] | None:
        """The name and the value of a field, or of a list item that is written as one."""
        segment = self._segments[index]
        start = segment.start + self._markers.get(index, 0)
        start += self._text.startswith(" ", start)
        match = field_name(self._text[start : segment.end])
        if segment.kind not in ("field", "item") or match is None:
            return None
        return Extent(start, start + match.end("name")), Extent(start + match.end(), segment.end)

    def scale_word(self, index: int, cell: Cell) -> str | None:
        """The scale that a cell's number has from its place, such as "thousand"."""
        row = self._segments[index]
        return self._table(row).scale_word(cell, row)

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
            outer = list(self._outer(self._segments[first], stop))
            self._tables[row.block] = TableValues(self._text, self._segments[first:stop], outer)
        return self._tables[row.block]

    def _prose(self, indices: list[int]) -> Mentions:
        start = position = self._segments[indices[0]].start
        pieces = []
        for index in indices:
            if marker := self._markers.get(index):
                opening = self._segments[index].start
                pieces += [self._text[position:opening], " " * marker]
                position = opening + marker
        pieces.append(self._text[position : self._segments[indices[-1]].end])
        numbers, dates = read_words("".join(pieces), start)
        for index in indices:
            segment = self._segments[index]
            if segment.kind in ("field", "item") and (entry := self._entry(index)):
                name, value = entry
                place = Place([name.of(self._text)], general=list(self._outer(segment, None)))
                inside = _within(numbers, value)
                if amount := self._amount(value, place):
                    numbers[inside] = [amount]
                    del dates[_within(dates, value)]
                else:
                    numbers[inside] = [
                        n
                        if n.unit and n.of(self._text)[0].isdigit()
                        else measured(n, n.of(self._text), place)
                        for n in numbers[inside]
                    ]
            elif segment.kind == "heading" and "000" in segment.of(self._text):
                inside = _within(numbers, segment)
                numbers[inside] = [
                    n for n in numbers[inside] if n.value or "000" not in n.of(self._text)
                ]
        return numbers, dates

    def _entry(self, index: int) -> tuple[Extent, Extent] | None:
        """A field, or an item that ends in its one amount, as "Rent 500" does."""
        segment = self._segments[index]
        if field := self.field(index):
            return field
        start = segment.start + self._markers.get(index, 0)
        if segment.end - start <= 80 and (
            match := _LISTED.fullmatch(self._text, start, segment.end)
        ):
            return Extent(*match.span("name")), Extent(*match.span("value"))
        return None

    def _amount(self, value: Extent, place: Place) -> NumberMention | None:
        words = without_footnote(value.of(self._text).rstrip(".;,"))
        if content(words) == "year" and not label_measure(place.labels[0]):
            return None
        # What is only digits is left to the scanner, which knows an invoice number from an amount.
        if (words[:1] in "($€£¥₹" and "(" in words) or content(words) == "year":
            number = read_value(words, value.start)
            return number and measured(number, words, place)
        return None

    def _outer(self, segment: Segment, below: int | None) -> Iterator[Measure]:
        """What the caption, a note below, the headings and the document state, nearest first."""
        above = [self._segments[at] for at in reversed(segment.context)]
        notes = [
            note
            for note in (self._segments[below : below + 2] if below else ())
            if not note.cells and note.kind != "heading" and _NOTE.match(note.of(self._text))
            if not note.of(self._text).endswith(":")
        ]
        for each in (*above[:1], *notes, *above[1:]):
            if not each.cells and (measure := self._stated(each)):
                yield measure
        if self._statements:
            place = bisect_left(self._statements, segment.start, key=lambda pair: pair[0])
            yield self._statements[max(0, place - 1)][1]

    def _stated(self, segment: Segment) -> Measure | None:
        words = segment.of(self._text)
        if segment.kind != "heading":
            return stated_measure(words)
        measure = label_measure(words.rstrip(":"))
        # "Margins rise by a percentage point" is no statement that all below it is in percent.
        vague = measure and not (measure.scale or measure.money)
        return (
            stated_measure(words) or measure
            if not vague or ", " in words
            else stated_measure(words)
        )

    @cached_property
    def _statements(self) -> list[tuple[int, Measure]]:
        """Each statement such as "All figures in £000", and where it is."""
        places = (match.start() for match in _EVERYWHERE.finditer(self._text))
        indices = sorted({bisect_right(self._segments, at, key=_START) - 1 for at in places})
        segments = (self._segments[index] for index in indices)
        return [
            (each.start, measure)
            for each in segments
            if not each.cells and (measure := stated_measure(each.of(self._text)))
        ]


def _within(mentions: list[NumberMention] | list[DateMention], extent: Extent) -> slice:
    return slice(*(bisect_left(mentions, at, key=_START) for at in (extent.start, extent.end)))
