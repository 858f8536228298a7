"""Write a document's normal form, and note its segments and what each needs for context."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from spacy_drop.document.blocks import PLAIN_LEVEL, SOURCE_LEVEL, Block, find_blocks, may_run_on
from spacy_drop.document.grids import split_grids
from spacy_drop.document.hyphens import Hyphens
from spacy_drop.document.lines import Line
from spacy_drop.document.parts import Segment, SegmentKind
from spacy_drop.document.rows import Grid, Spans
from spacy_drop.document.statements import stated_measure
from spacy_drop.document.tables import read_table
from spacy_drop.document.wrapping import find_margin, unwrap
from spacy_drop.mentions import Extent
from spacy_drop.text.clean import Cleaned, Rewriter
from spacy_drop.text.sentences import find_sentences

_HYPHEN = re.compile(r"[\w%][-\xad]\Z|\w[–—]\Z")
_SUSPENDED = re.compile(r"(?:and|or|to) ")
_MOST_STACKED = 3
_DEEPEST_LIST = 6
_CAPTION_REACH = 2


@dataclass(frozen=True, slots=True)
class Layout:
    cleaned: Cleaned
    segments: tuple[Segment, ...]
    markers: dict[int, int]
    """The length of the bullet or clause number that opens a segment, by the segment's index."""


def lay_out(text: str, lines: Sequence[Line]) -> Layout:
    """Lay out a text whose markup and page furniture are gone."""
    runs = list(split_grids(text, lines))
    margin = find_margin([run for run in runs if isinstance(run, list)])
    writer = _Writer(text)
    for run in runs:
        if isinstance(run, Grid):
            writer.table(run)
        else:
            for block in find_blocks(list(unwrap(run, margin)), run is runs[0], run is runs[-1]):
                writer.block(block)
    return writer.finish()


class _Writer:
    def __init__(self, text: str) -> None:
        self.out, self.hyphens = Rewriter(text), Hyphens(text)
        self.segments: list[Segment] = []
        self.markers: dict[int, int] = {}
        self.blocks = self.tables = 0
        self.role = ""
        self.above: Block | None = None
        """The last block, unless a table has come since."""
        self.headings: list[tuple[int, int]] = []
        """The level and the segment of each heading in force."""
        self.caption: int | None = None
        """An "(in thousands)" between a paragraph and a table, which ends with that table."""
        self.titled = False
        """Whether the first segment is the title of all that follows."""
        self.previous, self.latest = "", (0, 0)
        """The last block's text, and its first segment and offset."""
        self.parents: list[tuple[tuple[int, str], int]] = []
        """The indent, style and first segment of each open item."""
        self.lead: tuple[int, ...] = ()
        """The sentences that introduce the list or the table that comes next."""

    def finish(self) -> Layout:
        segments = self.segments
        if self.titled:
            segments[1:] = [
                each if each.context[:1] == (0,) else replace(each, context=(0, *each.context))
                for each in segments[1:]
            ]
        return Layout(self.out.finish(), tuple(segments), self.markers)

    def block(self, block: Block) -> None:
        start, marker = self._write(block)
        text, first = self.out.text_since(start), len(self.segments)
        if not text:
            return
        self.blocks += block.role != self.role or block.role in ("heading", "prose")
        if self.role == "table" and block.role == "prose":
            self.headings = [each for each in self.headings if each[1] != self.caption]
        if marker:
            self.markers[first] = marker
        if block.role == "heading":
            self._heading(block, start, text)
        elif block.role == "prose":
            self._sentences("sentence", start, text, 0, self._outline(), block.style == ":")
            self.lead, self.parents = self._closing(first, start, text), []
        else:
            if self.role == "table" or (self.role == "prose" and not self._introduces()):
                self.lead = ()
            context = (*self._outline(), *self.lead, *self._nest(block, first))
            kind: SegmentKind = "field" if block.role == "field" else "item"
            self._sentences(kind, start, text, marker, context, True)
        self.role, self.previous, self.latest = block.role, text, (first, start)
        self.above = block

    def table(self, grid: Grid) -> None:
        texts, extents, bounds = [], [], []
        for row in grid.rows:
            start = self._new_line(next(iter(row.values()))[0][0])
            words, places = self._write_row(row)
            if words:
                texts.append(words)
                extents.append(places)
                bounds.append((start, self.out.length))
        if not texts:
            return
        first = len(self.segments)
        listed = self.role in ("item", "field")
        lead = self._closing(*self.latest, self.previous) if listed else self.lead
        context = (*self._outline(), *lead)
        self.blocks += 1
        for (start, end), read in zip(bounds, read_table(self.tables, texts, extents), strict=True):
            needs = (*context, *(first + number for number in read.needs))
            kind: SegmentKind = "header" if read.header else "row"
            self.segments.append(Segment(start, end, kind, self.blocks - 1, needs, read.cells))
        self.tables += 1
        self.role, self.lead, self.parents, self.above = "table", lead, [], None

    def _write_row(self, row: dict[int, Spans]) -> tuple[dict[int, str], dict[int, Extent]]:
        words: dict[int, str] = {}
        out, places, previous = self.out, {}, 0
        for column, spans in row.items():
            at = spans[0][0]
            out.put((" " if words else "") + "| " * (column - previous), at, at)
            start, previous = out.length, column
            for span in spans:
                # An escape may have parted the cell beside a space.
                if out.length > start and " " in (out.source[at - 1], out.source[span[0]]):
                    out.put(" ", span[0], span[0])
                out.clean(*span)
                at = span[1]
            if out.length > start:
                words[column], places[column] = out.text_since(start), Extent(start, out.length)
        return words, places

    def _new_line(self, at: int, gap: str = "\n") -> int:
        if self.segments or self.out.length:
            self.out.put(gap, at, at)
        return self.out.length

    def _write(self, block: Block) -> tuple[int, int]:
        """Write the block's lines as one. Gives its start, and the length of its marker."""
        first = block.lines[0]
        gap = " " if self.above and may_run_on(self.above, block, self.latest[0] == 0) else "\n"
        start, skip, marker = self._new_line(first.start, gap), 0, block.marker
        if block.style == "#":
            skip, marker = marker, 0
        elif len(block.style) == 1 and marker:
            self.out.put("- ", first.start, first.start + marker)
            skip, marker = marker, 2
        for line, following in zip(block.lines, [*block.lines[1:], None], strict=True):
            glue, cut = self._joint(line, following) if following else ("", 0)
            self.out.clean(line.start + skip, line.end - cut)
            if following:
                self.out.put(glue, line.end, following.start)
            skip = 0
        return start, marker

    def _joint(self, line: Line, following: Line) -> tuple[str, int]:
        """What stands between two lines of a block, and how much of the first is dropped."""
        if not _HYPHEN.search(line.text[-2:]):
            return " ", 0
        if self.hyphens.splits_word(line.text, following.text):
            return "", 1
        return " " if _SUSPENDED.match(following.text) and line.text[-1] == "-" else "", 0

    def _outline(self) -> tuple[int, ...]:
        return tuple(index for _, index in self.headings)

    def _heading(self, block: Block, start: int, text: str) -> None:
        level = block.level
        stacked = self.role == "heading" and level >= PLAIN_LEVEL and not block.lines[0].spaced
        if stacked or (text[0] == "(" and self.headings and level):
            level = min(self.headings[-1][0] + 1, PLAIN_LEVEL + _MOST_STACKED)
            level = max(level, PLAIN_LEVEL + 1)
        while self.headings and self.headings[-1][0] >= level:
            self.headings.pop()
        if level == SOURCE_LEVEL:
            self.titled = False
        elif not self.segments:
            self.titled = block.style == "#" or not block.marker
        index = len(self.segments)
        self.segments.append(
            Segment(start, start + len(text), "heading", self.blocks - 1, self._outline())
        )
        self.headings.append((level, index))
        if text[0] == "(" and self.role == "prose":
            self.caption = index
        self.lead, self.parents = (), []

    def _nest(self, block: Block, index: int) -> Sequence[int]:
        """The items that this one is inside."""
        if not block.marker:
            return ()
        key = (block.lines[0].indent // 2 if len(block.style) == 1 else 0, block.style)
        keys = [each for each, _ in self.parents]
        del self.parents[keys.index(key) if key in keys else _DEEPEST_LIST :]
        parents = [segment for _, segment in self.parents]
        self.parents.append((key, index))
        return parents

    def _introduces(self) -> bool:
        return self.previous.endswith(":") or bool(stated_measure(self.previous[-200:]))

    def _closing(self, first: int, start: int, text: str) -> tuple[int, ...]:
        """The last block's last sentence, after any just before it that state a measure."""
        last = len(self.segments) - 1
        near = range(max(first, last - _CAPTION_REACH), last)
        return *(at for at in near if self._states(at, start, text)), last

    def _states(self, index: int, start: int, text: str) -> bool:
        segment = self.segments[index]
        return bool(stated_measure(text[segment.start - start : segment.end - start]))

    def _sentences(
        self,
        kind: SegmentKind,
        start: int,
        text: str,
        marker: int,
        context: tuple[int, ...],
        headed: bool,
    ) -> None:
        """A segment for each sentence. If `headed`, the later ones need the first."""
        first, whole = len(self.segments), [Extent(0, len(text) - marker)]
        sentences = whole if kind == "field" else find_sentences(text[marker:]) or whole
        for number, sentence in enumerate(sentences):
            opening = start + (marker + sentence.start if number else 0)
            needs = (*context, first) if headed and number else context
            end = start + marker + sentence.end
            self.segments.append(Segment(opening, end, kind, self.blocks - 1, needs))
