"""Make scraped or pasted text plain, and keep the way back to the source's offsets."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.entities import html5

from spacy_drop.mentions import Extent

_INVISIBLE = (
    r"\x00-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufe00-\ufe0f\ufeff"
)
_PLAIN = rf"[^\s&‘’‚‛“”„‟{_INVISIBLE}]++"
# Scraped text is often escaped twice, as in `&amp;nbsp;`.
_ENTITY = r"&(?:amp;)?(?P<name>#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)"
_PIECE = re.compile(rf"(?P<plain>{_PLAIN}(?: {_PLAIN})*+)|{_ENTITY}|\s+|.", re.DOTALL)
_DROPPED = re.compile(rf"[{_INVISIBLE}]")
_LINE_BREAK = re.compile(r"[\n\r\v\f\x85\u2028\u2029]")
_STRAIGHT_QUOTES = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"")


@dataclass(frozen=True, slots=True)
class _Piece:
    """Cleaned text and its source. A verbatim piece maps character by character."""

    text: str
    source: Extent
    verbatim: bool = False


@dataclass(frozen=True, slots=True)
class Cleaned:
    """A cleaned text that knows where each of its characters came from."""

    text: str
    _starts: tuple[int, ...] = field(repr=False)
    _pieces: tuple[_Piece, ...] = field(repr=False)

    def original(self, extent: Extent) -> Extent:
        """The characters of the source text that became `extent` of the cleaned text."""
        if not 0 <= extent.start <= extent.end <= len(self.text):
            raise ValueError(f"Expected an extent within 0..{len(self.text)}, got {extent}.")
        if extent.start == len(self.text):
            end = self._pieces[-1].source.end if self._pieces else 0
            return Extent(end, end)
        start = self._source(extent.start).start
        if extent.start == extent.end:
            return Extent(start, start)
        return Extent(start, self._source(extent.end - 1).end)

    def _source(self, position: int) -> Extent:
        index = bisect_right(self._starts, position) - 1
        piece = self._pieces[index]
        if not piece.verbatim:
            return piece.source
        start = piece.source.start + position - self._starts[index]
        return Extent(start, start + 1)


def clean(text: str) -> Cleaned:
    """Decode entities, straighten quotes, drop invisible characters and collapse white space."""
    pieces = tuple(_collapse_spaces(_decode(text)))
    starts, length = [], 0
    for piece in pieces:
        starts.append(length)
        length += len(piece.text)
    return Cleaned("".join(piece.text for piece in pieces), tuple(starts), pieces)


def _decode(text: str) -> Iterator[_Piece]:
    for match in _PIECE.finditer(text):
        found, name, source = match[0], match["name"], Extent(*match.span())
        if match["plain"] or (name and name[0] != "#" and name not in html5):
            yield _Piece(found, source, verbatim=True)
            continue
        decoded = html.unescape(f"&{name}") if name else found
        if decoded.isspace():
            yield _Piece("\n" if _LINE_BREAK.search(decoded) else " ", source)
        elif visible := _DROPPED.sub("", decoded):
            yield _Piece(visible.translate(_STRAIGHT_QUOTES), source)


def _collapse_spaces(pieces: Iterator[_Piece]) -> Iterator[_Piece]:
    gap: _Piece | None = None
    started = False
    for piece in pieces:
        if not piece.text.isspace():
            if gap and started:
                yield gap
            yield piece
            gap, started = None, True
        elif gap is None:
            gap = piece
        else:
            space = "\n" if "\n" in (gap.text, piece.text) else " "
            gap = _Piece(space, Extent(gap.source.start, piece.source.end))
