"""The passage as it was read: its headings, paragraphs, lists and tables, with the evidence."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from ..document import Document, Segment, read_document
from ..mentions import Extent
from .context import context_of
from .folding import LONG, SHORTEST_FOLD, fold
from .marks import MarkedText, Marks
from .tables import table

Part = Sequence[Segment]
"""A block, or one entry of a list."""
_PAGE = re.compile(r"\s*<(?:!doctype|html|body|div|p)[\s>]", re.IGNORECASE)
_OPENING = 8
"""Segments shown of a long passage with no evidence."""
_BULLET = "- "


def passage(text: str, region: Extent, marks: Marks) -> str:
    """Plain prose is shown as it was typed, and so is a text whose reading drops some evidence."""
    document = read_document(region.of(text))
    inside = [mark for mark in marks if mark.overlaps(region)]
    located = {
        mark: found
        for mark in inside
        if (found := document.located(Extent(mark.start - region.start, mark.end - region.start)))
    }
    laid_out = any(segment.kind != "sentence" for segment in document.segments)
    if len(located) < len(inside) or not (laid_out or _PAGE.match(text, region.start)):
        return as_typed(text, region, marks)
    moved: dict[Extent, Sequence[int]] = dict.fromkeys(context_of(document, located.values()), ())
    moved |= {found: marks[mark] for mark, found in located.items()}
    return _Drawing(document, MarkedText(document.text, moved)).html()


def as_typed(text: str, region: Extent, marks: Marks) -> str:
    html = MarkedText(text, marks).folded(region)
    return html and f'<div class="drop-typed">{html}</div>'


class _Drawing:
    def __init__(self, document: Document, marked: MarkedText) -> None:
        self._segments, self._marked = document.segments, marked
        self._kept = {self._segments[index].start for index in self._what_matters()}

    def html(self) -> str:
        blocks = [list(run) for _, run in groupby(self._segments, attrgetter("block"))]
        return self._folded(blocks, self._blocks)

    def _what_matters(self) -> Iterator[int]:
        """The marked segments, their neighbours, and what is needed to understand them."""
        segments, indices = self._segments, range(len(self._segments))
        if len(self._marked.text) <= LONG:
            yield from indices
            return
        marked = [index for index in indices if self._marked.has_marks(segments[index])]
        for index in marked or indices[:_OPENING]:
            near = indices[max(index - 1, 0) : index + 2]
            yield from (at for at in near if segments[at].block == segments[index].block)
            yield from segments[index].context

    def _shows(self, part: Part) -> bool:
        return any(segment.start in self._kept for segment in part)

    def _folded(self, parts: Sequence[Part], draw: Callable[[Sequence[Part]], str]) -> str:
        pieces = []
        for shown, group in groupby(parts, self._shows):
            run = list(group)
            stretch = Extent(run[0][0].start, run[-1][-1].end)
            short = stretch.end - stretch.start < SHORTEST_FOLD
            pieces.append(draw(run) if shown or short else fold(stretch, draw(run)))
        return "".join(pieces)

    def _blocks(self, blocks: Sequence[Part]) -> str:
        return "".join(map(self._drawn, blocks))

    def _drawn(self, block: Part) -> str:
        """A block that is folded away whole has no folds inside it."""
        first, shown = block[0], self._shows(block)
        if first.cells:
            return table(block, self._marked, lambda row: not shown or row.start in self._kept)
        if first.kind in ("item", "field"):
            entries = self._entries(block)
            return self._folded(entries, self._list) if shown else self._list(entries)
        whole = Extent(first.start, block[-1].end)
        if first.kind == "heading":
            return f'<h4 dir="auto">{self._marked.html(whole)}</h4>'
        words = self._marked.folded(whole) if shown else self._marked.html(whole)
        return f'<div class="drop-paragraph" dir="auto">{words}</div>'

    def _entries(self, block: Part) -> Sequence[Part]:
        """An entry is a line of the normal form, and may have several sentences."""
        entries: list[list[Segment]] = []
        for segment in block:
            if not entries or self._marked.text[segment.start - 1] == "\n":
                entries.append([])
            entries[-1].append(segment)
        return entries

    def _list(self, entries: Sequence[Part]) -> str:
        items = []
        for entry in entries:
            first = entry[0]
            bullet = self._marked.text.startswith(_BULLET, first.start)
            depth = sum(self._segments[at].block == first.block for at in first.context)
            words = self._marked.html(Extent(first.start + bullet * len(_BULLET), entry[-1].end))
            kind = ' class="drop-bullet"' * bullet
            items.append(f'<li{kind} style="--depth: {depth}">{words}</li>')
        return f"<ul>{''.join(items)}</ul>"
