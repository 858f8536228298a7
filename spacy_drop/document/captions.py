"""What the text around a table or a list states about its numbers."""

import re
from bisect import bisect_right
from dataclasses import replace
from functools import cached_property
from operator import attrgetter, itemgetter

from spacy_drop.document.layout import Layout
from spacy_drop.document.measures import CURRENCY, Measure, as_scale, is_only_measure
from spacy_drop.document.parts import Segment
from spacy_drop.document.scaling import ACCOUNTS
from spacy_drop.document.statements import heading_measure, stated_measure
from spacy_drop.mentions import Extent

_EVERYWHERE = re.compile(
    r"(?:[Aa]ll|ALL|[Tt]abular) (?i:(?:\w+ ){0,2}(?:figures|amounts|values|numbers|sums|prices))\b"
    r"|[Uu]nless otherwise|(?:Figures|Amounts) (?:are |in )|(?:statements|accounts) are \w+ in "
)
_NOTE = re.compile(
    r"\W*(?:notes?|source|all|figures|amounts|values|numbers|in|dollars|units?|table \d)\b|\(\D",
    re.IGNORECASE,
)
_ONE_TABLE = re.compile(r"\b(?:table|above|below|following)\b|:\Z")
_LEADS = re.compile(r"\b(?:below|follow\w*)\b|\ATable \d|:\Z")
_CAPTION = re.compile(r"\btables?\b|(?::|\)\.?)\Z")
_OF_MONEY = re.compile(
    rf"{CURRENCY}|(?i:{ACCOUNTS.pattern}|\bbalance\b)|\| (?:FY ?)?20\d\d\b(?!-\d\d-)"
)
_YEAR_COLUMN = re.compile(r"\|[^|]*\b(?:19|20)\d\d\b")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_LONGEST_ENTRY = 80
_NEAR = 2500
"""Characters. From further off, a statement holds only for later parts that look like accounts."""


class Captions:
    def __init__(self, layout: Layout, source: str) -> None:
        self._text, self._segments = layout.cleaned.text, layout.segments
        self._cleaned, self._source = layout.cleaned, source

    def around(self, first: Segment, stop: int | None = None) -> list[Measure]:
        """What the caption, a note from `stop` on, the headings and the document state, in turn."""
        above = [self._segments[at] for at in reversed(first.context) if not self._hangs(at)]
        beside = (*above[:1], *(self._notes(stop) if stop else ()))
        dated = bool(stop and _YEAR_COLUMN.search(first.of(self._text)) and first.kind == "header")
        found = [
            replace(measure, caption=each.of(self._text)) if each in beside else measure
            for each in (*beside, *above[1:])
            if not each.cells and (measure := self._stated(each, dated))
        ]
        if self._statements:
            place = bisect_right(self._statements, first.start, key=itemgetter(0))
            start, stated = self._statements[max(0, place - 1)]
            end = (self._segments[stop - 1] if stop else first).end
            is_near = first.start - _NEAR <= start <= end + _NEAR
            if is_near or (place and _OF_MONEY.search(self._text, first.start, end)):
                found.append(stated)
        if stop and not any(measure.scale for measure in found):
            found += self._stranded
        return found

    def _notes(self, stop: int) -> list[Segment]:
        """The notes below a table, but not the caption of the next."""
        below = self._segments[stop : stop + 4]
        captions = {at for each in below if each.cells for at in each.context}
        return [
            note
            for at, note in enumerate(below[:2], stop)
            if self._hangs(at)
            or (at not in captions and not note.cells and _NOTE.match(note.of(self._text)))
        ]

    def _hangs(self, at: int) -> bool:
        """Whether it is a note that touches the table above it, and not what comes below."""
        if not (at and self._segments[at - 1].cells) or self._segments[at].cells:
            return False
        words = self._segments[at].of(self._text)
        is_note = (_NOTE.match(words) or is_only_measure(words)) and not _LEADS.search(words)
        return bool(is_note) and not self._is_spaced(at) and self._is_spaced(at + 1)

    def _is_spaced(self, at: int) -> bool:
        """Whether a blank line, or the end of the text, comes before this segment."""
        if at == len(self._segments):
            return True
        gap = self._cleaned.original(
            Extent(self._segments[at - 1].end - 1, self._segments[at].start + 1)
        )
        return bool(_BLANK_LINE.search(self._source, gap.start, gap.end))

    def _stated(self, segment: Segment, dated: bool = False) -> Measure | None:
        words = segment.of(self._text)
        words = as_scale(words) if dated and segment.kind != "item" else words
        return heading_measure(words) if segment.kind == "heading" else stated_measure(words)

    @cached_property
    def _stranded(self) -> list[Measure]:
        """A caption that extraction has parted from a document's only table."""
        if len({segment.block for segment in self._segments if segment.cells}) != 1:
            return []
        listed = (each for each in self._segments if each.kind in ("item", "field"))
        leads = {
            each.context[-1] for each in listed if each.context and _is_entry(each.of(self._text))
        }
        stated = (
            self._stated(each)
            for at, each in enumerate(self._segments)
            if not each.cells and at not in leads and _CAPTION.search(each.of(self._text))
        )
        scaled = [measure for measure in stated if measure and measure.scale]
        return scaled[:1] if len({measure.scale for measure in scaled}) == 1 else []

    @cached_property
    def _statements(self) -> list[tuple[int, Measure]]:
        """Each statement such as "All figures in £000", and where it is."""
        places = (match.start() for match in _EVERYWHERE.finditer(self._text))
        indices = {bisect_right(self._segments, at, key=attrgetter("start")) - 1 for at in places}
        return [
            (each.start, measure)
            for each in map(self._segments.__getitem__, sorted(indices))
            if not (each.cells or _ONE_TABLE.search(each.of(self._text)))
            and (measure := stated_measure(each.of(self._text)))
        ]


def _is_entry(words: str) -> bool:
    """Whether a list's line gives a figure, and is no footnote."""
    return len(words) <= _LONGEST_ENTRY and words.rstrip(").")[-1:].isdigit()
