"""The words that give a chosen cell its meaning: its headers, and the statement of its scale."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice, takewhile

from ..document import Document, Segment
from ..document.measures import CURRENCY, MONEY, Measure, label_measure
from ..document.statements import heading_measure, stated_measure
from ..mentions import Extent
from ..text.unit_table import SCALES

_LABEL_SCALE = re.compile(r"\(in (\w+)s\)\Z")
_GENERAL = re.compile(r"\b(?:all|unless|figures|amounts)\b", re.IGNORECASE)
_NOTES_BELOW = 2


def context_of(document: Document, evidence: Iterable[Extent]) -> set[Extent]:
    found: set[Extent] = set()
    rows: dict[tuple[int, str], int] = {}
    for extent in evidence:
        cell = document.cell_at(extent.start)
        if cell is None or cell.header or not cell.holds(extent):
            continue
        labels = (*cell.row_labels, *cell.column_labels)
        found.update(labels)
        scale = _LABEL_SCALE.search(document.label(extent) or "")
        if scale and scale[1] in SCALES and not _stating(document, labels, scale[1]):
            rows.setdefault((cell.table, scale[1]), document.segment_at(cell.start))

    @cache
    def anywhere(scale: str) -> Extent | None:
        prose = [segment for segment in document.segments if not segment.cells]
        general = (segment for segment in prose if _GENERAL.search(segment.of(document.text)))
        return _stating(document, chain(general, prose), scale)

    for (_, word), row in rows.items():
        if words := _stating(document, _around(document, row), word) or anywhere(word):
            found.add(words)
    return found


def _around(document: Document, row: int) -> Iterator[Extent]:
    """Where a table's scale may be stated, from the nearest: above the row, then in notes below."""
    segments = document.segments
    for index in reversed(segments[row].context):
        yield from segments[index].cells or (segments[index],)
    rest = (segments[index] for index in range(row, len(segments)))
    below = (segment for segment in rest if segment.block != segments[row].block)
    yield from takewhile(lambda note: not note.cells, islice(below, _NOTES_BELOW))


def _stating(document: Document, places: Iterable[Extent], scale: str) -> Extent | None:
    """The words of the first of these places that states the scale."""
    for place in places:
        words = place.of(document.text)
        measure = _measure(place, words)
        if measure and SCALES[scale] in (measure.scale, *(m.scale for _, m in measure.parts)):
            spelled = re.search(rf"(?:(?:{CURRENCY}) ?)?(?i:(?:\bin )?{scale}s?|'?000s?)\b", words)
            match = spelled or next((m for m in MONEY.finditer(words) if m["scale"]), None)
            start, end = match.span() if match else (0, len(words))
            return Extent(place.start + start, place.start + end)
    return None


def _measure(place: Extent, words: str) -> Measure | None:
    if not isinstance(place, Segment):
        return label_measure(words)
    return heading_measure(words) if place.kind == "heading" else stated_measure(words)
