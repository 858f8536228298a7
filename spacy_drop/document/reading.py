"""A document: its normal form, its segments, and the way back to its source."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter

from spacy_drop.document.contents import without_footnote
from spacy_drop.document.layout import Layout, lay_out
from spacy_drop.document.markup import plain_lines
from spacy_drop.document.parts import Cell, Segment
from spacy_drop.document.stretches import Stretches
from spacy_drop.mentions import DateMention, Extent, NumberMention
from spacy_drop.text.clean import Cleaned

_START = attrgetter("start")


class Document:
    """A text as it is read. Extents are offsets in `text`, unless said to be the source's."""

    def __init__(self, plain: str, rewrites: Sequence[Cleaned], layout: Layout) -> None:
        self.text: str = layout.cleaned.text
        self.segments: tuple[Segment, ...] = layout.segments
        self._rewrites = (*rewrites, layout.cleaned)
        self._stretches = Stretches(layout, plain)

    def original(self, extent: Extent) -> Extent:
        """The characters of the source that became `extent`."""
        for rewrite in reversed(self._rewrites):
            extent = rewrite.original(extent)
        return extent

    def located(self, source_extent: Extent) -> Extent | None:
        """What became of these characters of the source, or None if nothing of them is kept."""
        extent = source_extent
        for rewrite in self._rewrites:
            if (found := rewrite.located(extent)) is None:
                return None
            extent = found
        return extent

    def segment_at(self, offset: int) -> int:
        """The index of the segment that holds the offset, or of the last one before it."""
        return max(0, bisect_right(self.segments, offset, key=_START) - 1)

    def cell_at(self, offset: int) -> Cell | None:
        cells = self.segments[self.segment_at(offset)].cells if self.segments else ()
        place = bisect_right(cells, offset, key=_START) - 1
        return cells[place] if place >= 0 and offset < cells[place].end else None

    def mentions(
        self, segments: Iterable[int]
    ) -> tuple[tuple[NumberMention, ...], tuple[DateMention, ...]]:
        """The numbers and the dates of these segments, in order."""
        numbers, dates = self._stretches.mentions(segments)
        return tuple(numbers), tuple(dates)

    def asked_mentions(
        self, question: str, start: int
    ) -> tuple[list[NumberMention], list[DateMention]]:
        """Those of a cleaned question at `start`, in which "$" and 03/04/2021 mean the same."""
        return self._stretches.habits.read(question, start)

    def label(self, extent: Extent) -> str | None:
        """What the words mean in their place: a cell's labels and scale, or a field's name."""
        if not self.segments:
            return None
        index = self.segment_at(extent.start)
        if (cell := self.cell_at(extent.start)) and cell.holds(extent):
            labels = (label.of(self.text) for label in (*cell.row_labels, *cell.column_labels))
            names = ", ".join(without_footnote(label).rstrip(":,") for label in labels)
            scale = self._stretches.scale_word(index, cell)
            return (
                f"{names} (in {scale}s)".lstrip() if scale and scale not in names.lower() else names
            ) or None
        field = self._stretches.field(index)
        return field[0].of(self.text) if field and field[1].holds(extent) else None


def read_document(source: str) -> Document:
    """Find the layout of plain text, Markdown or HTML, in time linear in its length."""
    rewrites, lines = plain_lines(source)
    plain = rewrites[-1].text if rewrites else source
    return Document(plain, rewrites, lay_out(plain, lines))
