"""Make scraped or pasted text plain, and keep the way back to the source's offsets."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html.entities import html5

from spacy_drop.mentions import Extent

Edit = tuple[int, int, str]
"""Where a stretch of text starts and ends, and what replaces it."""

_INVISIBLE = (
    r"\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufe00-\ufe0f\ufeff"
)
_PLAIN = rf"[^\s&‘’‚‛“”„‟{_INVISIBLE}]++"
# Scraped text is often escaped twice, as in `&amp;nbsp;`.
_ENTITY = r"&(?:amp;)?(?P<name>#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)"
_PIECE = re.compile(rf"(?P<plain>{_PLAIN}(?: {_PLAIN})*+)|{_ENTITY}|\s+|.", re.DOTALL)
_ALL_PLAIN = re.compile(rf"{_PLAIN}(?: {_PLAIN})*+")
_DROPPED = re.compile(rf"[{_INVISIBLE}]")
_LINE_BREAK = re.compile(r"[\n\r\v\f\x85\u2028\u2029]")
_STRAIGHT_QUOTES = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"")


@dataclass(frozen=True, slots=True)
class Cleaned:
    """A rewritten text that knows where each of its characters came from.

    It is made of pieces. One that is as long as its source maps character by character.
    """

    text: str
    _starts: Sequence[int] = field(repr=False)
    """Where each piece starts in `text`, and then where the last one ends."""
    _source_starts: Sequence[int] = field(repr=False)
    _source_ends: Sequence[int] = field(repr=False)

    def original(self, extent: Extent) -> Extent:
        """The characters of the source text that became `extent` of the cleaned text."""
        if not 0 <= extent.start <= extent.end <= len(self.text):
            raise ValueError(f"Expected an extent within 0..{len(self.text)}, got {extent}.")
        if extent.start == len(self.text):
            end = self._source_ends[-1] if self._source_ends else 0
            return Extent(end, end)
        start = self._source(extent.start).start
        if extent.start == extent.end:
            return Extent(start, start)
        return Extent(start, self._source(extent.end - 1).end)

    def located(self, source: Extent) -> Extent | None:
        """What became of these characters of the source text, or None if they were dropped."""
        first = bisect_right(self._source_ends, source.start)
        last = bisect_left(self._source_starts, source.end) - 1
        if first > last or source.start >= source.end:
            return None
        start, end = self._starts[first], self._starts[last + 1]
        if self._is_verbatim(first):
            start += max(0, source.start - self._source_starts[first])
        if self._is_verbatim(last):
            end -= max(0, self._source_ends[last] - source.end)
        return Extent(start, end)

    def _is_verbatim(self, piece: int) -> bool:
        length = self._starts[piece + 1] - self._starts[piece]
        return length == self._source_ends[piece] - self._source_starts[piece]

    def _source(self, position: int) -> Extent:
        piece = bisect_right(self._starts, position) - 1
        if not self._is_verbatim(piece):
            return Extent(self._source_starts[piece], self._source_ends[piece])
        start = self._source_starts[piece] + position - self._starts[piece]
        return Extent(start, start + 1)


class Rewriter:
    """Builds a `Cleaned` from left to right."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.length = 0
        self._texts: list[str] = []
        self._starts = [0]
        self._source_starts: list[int] = []
        self._source_ends: list[int] = []

    def put(self, text: str, start: int, end: int) -> None:
        """Write `text` in place of `source[start:end]`."""
        if text:
            self.length += len(text)
            self._texts.append(text)
            self._starts.append(self.length)
            self._source_starts.append(start)
            self._source_ends.append(end)

    def copy(self, start: int, end: int) -> None:
        self.put(self.source[start:end], start, end)

    def clean(self, start: int, end: int, line_break: str = " ") -> None:
        """Write `source[start:end]` cleaned, with no white space at either end."""
        if _ALL_PLAIN.fullmatch(self.source, start, end):
            self.put(self.source[start:end], start, end)
            return
        before, gap, gap_start, gap_end = self.length, "", start, start
        for match in _PIECE.finditer(self.source, start, end):
            text = match["plain"] or _decoded(match)
            if text.isspace():
                gap_start, gap_end = gap_start if gap else match.start(), match.end()
                gap = line_break if _LINE_BREAK.search(text) else gap or " "
            elif text:
                if self.length > before:
                    self.put(gap, gap_start, gap_end)
                self.put(text, *match.span())
                gap = ""

    def text_since(self, length: int) -> str:
        """What was written since the text had this length."""
        return "".join(self._texts[bisect_left(self._starts, length) :])

    def finish(self) -> Cleaned:
        return Cleaned("".join(self._texts), self._starts, self._source_starts, self._source_ends)


def clean(text: str) -> Cleaned:
    """Decode entities, straighten quotes, drop invisible characters and collapse white space."""
    rewriter = Rewriter(text)
    rewriter.clean(0, len(text), line_break="\n")
    return rewriter.finish()


def edited(text: str, edits: Iterable[Edit]) -> Cleaned:
    """The text with each `start..end` replaced. An edit that overlaps an earlier one is skipped."""
    rewriter, position = Rewriter(text), 0
    for start, end, replacement in edits:
        if start >= position:
            rewriter.copy(position, start)
            rewriter.put(replacement, start, end)
            position = end
    rewriter.copy(position, len(text))
    return rewriter.finish()


def _decoded(match: re.Match[str]) -> str:
    name = match["name"]
    if name and name[0] != "#" and name not in html5:
        return match[0]
    decoded = html.unescape(f"&{name}") if name else match[0]
    return decoded if decoded.isspace() else _DROPPED.sub("", decoded).translate(_STRAIGHT_QUOTES)
