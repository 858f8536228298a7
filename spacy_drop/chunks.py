"""Join retrieved chunks into one passage, in which the text that they share stands once.

Chunks are compared without their white space, since splitters trim and rewrap it.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice, pairwise

_OVERLAP = 12
"""Characters. A tail and a head that share fewer may do so by chance, unless they are lines."""
_SIGNS = 3
"""Letters and digits that an overlap needs, so that a table's rule is not one."""
_HEADER = re.compile(r"\s*(?:(?:.*\n){1,8}?[ |:]*-[- :]*\|[-| :]*\r?\n|.*\n)")
"""What a splitter repeats: all down to the rule under a table's header, or else the first line."""


@dataclass(frozen=True)
class Stitched:
    text: str
    sources: tuple[tuple[int, int, Hashable], ...]
    """The start and end of each stretch of `text`, and the key or index of a chunk that has it."""


@dataclass(frozen=True)
class _Piece:
    """A chunk, or a chain of them."""

    stretches: tuple[tuple[str, Hashable], ...]

    @cached_property
    def text(self) -> str:
        return "".join(text for text, _ in self.stretches)

    @cached_property
    def bare(self) -> str:
        return _bare(self.text)

    def ends_line(self, count: int) -> bool:
        """Whether a line ends after the first `count` characters of `bare`."""
        return count in accumulate(len(_bare(line)) for line in self.text.splitlines())

    def after(self, count: int) -> Iterator[tuple[str, Hashable]]:
        """The stretches that follow the first `count` characters of `bare`."""
        cut = next(islice(re.finditer(r"\S", self.text), count - 1, None)).end()
        for text, key in self.stretches:
            if cut < len(text):
                yield text[max(cut, 0) :], key
            cut -= len(text)


def stitch(chunks: Sequence[str] | Mapping[Hashable, str]) -> Stitched:
    """One passage, whose text does not depend on the order of `chunks`.

    Overlapping chunks are put back in their order. A blank line parts the others.
    """
    if isinstance(chunks, str):
        raise TypeError("Give the chunks as a list or a mapping, not as one string.")
    pieces = []
    for key, chunk in chunks.items() if isinstance(chunks, Mapping) else enumerate(chunks):
        if not isinstance(chunk, str):
            raise TypeError(f"Chunk {key!r} is of type {type(chunk).__name__}. Give its text.")
        if chunk.strip():  # The first line keeps its indent, which may place it over a column.
            pieces.append(_Piece(((re.sub(r"\A\s*\n", "", chunk).rstrip(), key),)))
    # Of copies, the one that kept most of its lines comes first.
    pieces.sort(key=lambda p: (p.bare, -p.text.count("\n"), p.text, str(p.stretches[0][1])))
    pieces = list({piece.bare: piece for piece in reversed(pieces)}.values())[::-1]
    pieces = [a for a, b in pairwise(pieces) if not b.bare.startswith(a.bare)] + pieces[-1:]
    pieces = _join(_join(pieces, lambda piece: ""), _header)

    sources, start = [], 0
    for piece in pieces:
        for text, key in piece.stretches:
            sources.append((start, start + len(text), key))
            start += len(text)
        start += len("\n\n")
    return Stitched("\n\n".join(piece.text for piece in pieces), tuple(sources))


def _bare(text: str) -> str:
    return "".join(text.split())


def _header(piece: _Piece) -> str:
    match = _HEADER.match(piece.text)
    return _bare(match[0]) if match else ""


def _join(pieces: list[_Piece], header: Callable[[_Piece], str]) -> list[_Piece]:
    """Chain the pieces. A piece's `header` is passed over where the piece before it has that."""
    headers = [header(piece) for piece in pieces]
    index = _Index([piece.bare[len(head) :] for piece, head in zip(pieces, headers, strict=True)])

    def under_header(other: int, host: int, at: int) -> bool:
        return other != host and pieces[host].bare.find(headers[other], 0, at) >= 0

    inside = {
        other
        for host, piece in enumerate(pieces)
        for at, other in index.within(piece.bare)
        if under_header(other, host, at) and len(pieces[other].bare) < len(piece.bare)
    }
    kept = [number for number in range(len(pieces)) if number not in inside]
    index = _Index(index.texts, kept)
    claims = defaultdict(list)
    for host in kept:
        for at, others in index.continuations(pieces[host]):
            tail = pieces[host].bare[at:]
            if others := [
                other
                for other in others
                if under_header(other, host, at)
                and (len(tail) >= _OVERLAP or pieces[other].ends_line(len(headers[other] + tail)))
            ]:
                # Text that leads on to two chunks merely recurs.
                if len(others) == 1:
                    claims[others[0]].append((len(tail), host))
                break
    links = []
    for other, hosts in claims.items():
        (length, host), *rest = sorted(hosts, reverse=True)
        if not rest or rest[0][0] < length:
            links.append((length, host, other))

    chains = []
    for chain in _chains(kept, links):
        stretches = list(pieces[chain[0][0]].stretches)
        for number, length in chain[1:]:
            stretches += pieces[number].after(len(headers[number]) + length)
        chains.append(_Piece(tuple(stretches)))
    return sorted(chains, key=lambda piece: (piece.bare, piece.text))


def _chains(
    numbers: list[int], links: list[tuple[int, int, int]]
) -> Iterator[list[tuple[int, int]]]:
    """Each chain's pieces, with their overlaps. A ring is opened at its shortest overlap."""
    following = {host: (other, length) for length, host, other in links}
    overlaps = {other: length for length, _, other in links}
    seen = set()
    for number in sorted(numbers, key=lambda number: overlaps.get(number, 0)):
        chain, length = [], 0
        while number >= 0 and number not in seen:
            seen.add(number)
            chain.append((number, length))
            number, length = following.get(number, (-1, 0))
        if chain:
            yield chain


class _Index:
    """Sorted texts, which are searched only where one of their openings occurs."""

    def __init__(self, texts: list[str], numbers: list[int] | None = None) -> None:
        self.texts = texts
        self._numbers = sorted(numbers or range(len(texts)), key=texts.__getitem__)
        self._sorted = [texts[number] for number in self._numbers]
        self._openings = {text[:_OVERLAP] for text in self._sorted}

    def within(self, text: str) -> Iterator[tuple[int, int]]:
        """The offset and number of the texts that `text` holds."""
        for size in {len(opening) for opening in self._openings}:
            for at in range(len(text) - size + 1):
                if text[at : at + size] in self._openings:
                    place = self._place(text, at)
                    short = bisect_left(self._sorted, text[at : at + size])
                    for near in {short, max(place - 1, 0), min(place, len(self._sorted) - 1)}:
                        if text.startswith(self._sorted[near], at):
                            yield at, self._numbers[near]

    def continuations(self, piece: _Piece) -> Iterator[tuple[int, list[int]]]:
        """The offset of each tail of the piece, longest first, and a few texts that open so."""
        text = piece.bare
        starts = [at for at in range(1, len(text)) if text[at : at + _OVERLAP] in self._openings]
        line = _bare(piece.text.rpartition("\n")[2])
        if len(line) < _OVERLAP:
            starts.append(len(text) - len(line))
        for at in starts:
            place = self._place(text, at)
            others = [
                number
                for number in self._numbers[place : place + 3]
                if len(self.texts[number]) > len(text) - at
                and self.texts[number].startswith(text[at:])
            ]
            if others and sum(map(str.isalnum, text[at:])) >= _SIGNS:
                yield at, others

    def _place(self, text: str, at: int) -> int:
        """Where `text[at:]` sorts, found without copying more of it than it takes to tell."""
        size = 4 * _OVERLAP
        while True:
            part = text[at : at + size]
            place = bisect_left(self._sorted, part)
            if len(part) < size or not any(
                t.startswith(part) for t in self._sorted[place : place + 1]
            ):
                return place
            size *= 2
