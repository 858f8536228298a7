"""Words, phrases and lines. Distances are in points, and limits on them in font sizes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from ..tables import CLOSING, CURRENCY, is_amount

BULLET = re.compile(r"[•◦▪■●○‣·\uf000-\uf0ff]")
_MARKER = re.compile(rf"{BULLET.pattern}|[-–*]|\(?\w{{1,2}}\)|\d{{1,2}}\.(?:\d{{1,2}}\.?)*")
_SENTENCE_END = re.compile(r" [a-z]+[.?!]$")
_COLUMN_GAP = 0.75
_WIDE_SPACE = 0.4


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]
    x1: float


@dataclass(frozen=True)
class Word:
    """A word, a phrase, or a ruled table that stands among them."""

    text: str
    x0: float
    x1: float
    bottom: float
    size: float
    bold: bool = False
    table: Table | None = None

    @property
    def middle(self) -> float:
        return (self.x0 + self.x1) / 2


@dataclass(frozen=True)
class Line:
    words: list[Word]

    @cached_property
    def _longest(self) -> Word:
        return max(self.words, key=lambda word: len(word.text))

    @property
    def size(self) -> float:
        return self._longest.size

    @property
    def bottom(self) -> float:
        return self._longest.bottom

    @property
    def x0(self) -> float:
        return self.words[0].x0

    @property
    def x1(self) -> float:
        return self.words[-1].x1

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)

    @property
    def has_amount(self) -> bool:
        return any(is_amount(phrase.text) for phrase in self.phrases)

    @cached_property
    def phrases(self) -> list[Word]:
        """The runs of words that wide gaps part, which in a table are its cells."""
        gaps = [after.x0 - before.x1 for before, after in pairwise(self.words)]
        space = min(gaps, default=0)
        limit = _COLUMN_GAP * self.size
        if sum(word.text.islower() for word in self.words) > 2 and space < 2 * self.size:
            limit = max(limit, 1.5 * space)  # A justified line has wide spaces throughout.
        narrow = max(_WIDE_SPACE * self.size, 1.5 * space if space < self.size / 3 else limit)
        phrases = self.words[:1]
        for at, (gap, word) in enumerate(zip(gaps, self.words[1:], strict=True)):
            last = phrases[-1]
            figure = is_amount(word.text) or word.text.isdigit() or word.text in ("—", "–", "-")
            if CURRENCY.fullmatch(last.text) and figure:
                phrases[-1] = _joined(last, word, "")
            elif CLOSING.fullmatch(word.text) and is_amount(last.text) and gap < 2 * self.size:
                phrases[-1] = replace(last, text=last.text + word.text)
            elif at == 0 and _MARKER.fullmatch(last.text) and not figure and gap < 3 * self.size:
                phrases[-1] = _joined(last, word, " ")
            elif _SENTENCE_END.search(last.text) and word.text.istitle() and gap < 1.3 * self.size:
                phrases[-1] = _joined(last, word, " ")  # Typists put two spaces there.
            elif (
                gap > limit
                or (gap > narrow and self.words[at].text[-1] not in ".,:;?!")
                or (is_amount(last.text) and CURRENCY.match(word.text) and word.text != "€")
                or (is_amount(last.text) and figure and gap > _WIDE_SPACE * self.size)
            ):
                phrases.append(word)
            else:
                phrases[-1] = _joined(last, word, "" if CURRENCY.fullmatch(last.text) else " ")
        return phrases


def _joined(first: Word, second: Word, space: str) -> Word:
    return replace(first, text=first.text + space + second.text, x1=second.x1)


def lines_of(words: Iterable[Word]) -> list[Line]:
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.bottom):
        first = rows[-1][0] if rows else None
        if (
            first
            and not (word.table or first.table)
            and word.bottom - first.bottom < 0.45 * word.size
        ):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [Line(sorted(row, key=lambda word: word.x0)) for row in rows]


def pitch(above: Line, below: Line) -> float:
    """The distance between two lines, which single spacing makes about 1.2."""
    return (below.bottom - above.bottom) / below.size
