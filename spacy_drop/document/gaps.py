"""The places where a cell may end, in a wrapped table of aligned spaces or of expanded tabs.

A line break may end a row, part two cells or fall inside one, and a tab may leave a single space.
The odds and the costs here share one scale, and were set on tune and training documents.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import Literal

from spacy_drop.document.aligned import split_cells
from spacy_drop.document.contents import content
from spacy_drop.document.lines import BULLET, HASHES, MONTH, RULE, Line, is_dangling
from spacy_drop.document.rejoining import Wrap
from spacy_drop.text.units import SCALES

Form = Literal["tabs", "aligned", "narrow"]
"""A narrow table is an aligned one where even the first amount is off its label's line."""

TAB = 8
_ONE_CELL = re.compile(
    rf"\d\n{MONTH}\Z|\A{MONTH}\n\d|\d\n[AaPp][Mm]\Z|\A[Ee]nd(?:ed|ing)\n|\n[Ee]nd(?:ed|ing)\Z"
    r"|\A(?:[QH]\d|FY|Fiscal|vs\.?)\n\d"
)
_STAMP = re.compile(r"\d(?:.*\d)?(?: ?[AaPp][Mm])?")
_JOINED, _ODD, _UNLIKELY, _TWIN = 0.1, 0.7, 1.4, 3.0
"""The costs of a break within a row: of any, and what is added for reasons to doubt it."""


@dataclass(frozen=True, slots=True)
class Gap:
    """White space that may part two cells."""

    start: int
    end: int
    odds: float
    """What it costs to read it as inside a cell, or if negative, as between two."""
    inside: str = " "
    """What it stands for inside a cell."""
    tabs: int = 1
    """More than one if it holds empty cells."""


@dataclass(frozen=True, slots=True)
class Piece:
    """A line, which may be a row or a part of one."""

    line: Line
    edges: Sequence[tuple[int, int]]
    words: Sequence[str]
    """Those between its wide gaps, and `edges` are their columns."""
    phases: frozenset[int]
    """How far past a tab stop they start."""

    @classmethod
    def of(cls, line: Line) -> "Piece":
        edges = split_cells(line) or [(line.indent, line.indent + len(line.text))]
        words = [line.text[start - line.indent : end - line.indent] for start, end in edges]
        return cls(line, edges, words, frozenset(start % TAB for start, _ in edges if start))

    def offset(self, column: int) -> int:
        return self.line.start - self.line.indent + column

    def gaps(self, tabbed: bool) -> list[Gap]:
        found = [
            Gap(
                self.offset(end),
                self.offset(start),
                inf,
                tabs=-((end - start) // TAB) if tabbed else 1,
            )
            for (_, end), (start, _) in pairwise(self.edges)
        ]
        return (
            sorted([*found, *self._narrow_tabs()], key=lambda gap: gap.start) if tabbed else found
        )

    def _narrow_tabs(self) -> Iterator[Gap]:
        phase = min(self.phases, default=0)
        for (start, _), words in zip(self.edges, self.words, strict=True):
            for at in range((phase - start - 1) % TAB or TAB, len(words) - 1, TAB):
                if words[at] == " " and " " not in (words[at - 1], words[at + 1]):
                    offset = self.offset(start + at)
                    # Few of the spaces within a cell happen to end at a tab stop.
                    yield Gap(offset, offset + 1, _odds(words[:at], words[at + 1 :]) + 1)


def is_value(words: str) -> bool:
    """Whether it is an amount, a date, a time or a mark for none, and no label like "VAT 20%"."""
    if words[:1].isalpha() and words[-1] == "%":
        return False
    return content(words) != "text" or _STAMP.fullmatch(words) is not None


def find_form(pieces: Sequence[Piece]) -> Form:
    """Cells that were parted by tabs start at tab stops, and mostly at the next one."""
    gaps = [start - end for piece in pieces for (_, end), (start, _) in pairwise(piece.edges)]
    phases = [piece.phases for piece in pieces if piece.phases]
    if (
        len(gaps) > 2
        and 5 * sum(gap > TAB for gap in gaps) < len(gaps)
        and all(len(each) == 1 for each in phases)
        and 3 * sum(0 in each for each in phases) >= 2 * len(phases)
    ):
        return "tabs"
    labels = [piece for piece in pieces if not is_value(piece.words[0])]
    bare = sum(
        len(above.words) == 1 and above.words[0][0].isupper() and is_value(below.words[0])
        for above, below in pairwise(pieces)
    )
    return "narrow" if bare > max(1, len(labels) / 4) else "aligned"


def line_break(above: Piece, below: Piece, wrap: Wrap, form: Form) -> tuple[Gap, float] | None:
    """The break between two lines and the cost of having it within a row, if it could be."""
    upper, lower = above.line, below.line
    if lower.indent or lower.spaced or HASHES.match(upper.text) or is_rule(upper) or is_rule(lower):
        return None
    before, after, length = above.words[-1], below.words[0], upper.indent + len(upper.text)
    slack = wrap.width - length - len(lower.text.partition(" ")[0])
    led = above.edges[-1][1] < length or below.edges[0][0] > 0
    joint, cost = " " if led else wrap.joint(upper, lower), _JOINED
    # Only a gap could have pushed the next word off a line that had room for it.
    odds = inf if led or slack > 0 else _odds(before, after) if joint else -_TWIN
    if before in tuple("$€£¥₹"):
        odds = -inf
    elif form == "tabs":
        tab = TAB - (length - min(above.phases, default=0)) % TAB
        if slack >= tab + TAB:
            return None
        cost += _TWIN * (slack >= tab)
        if below.phases and (0 not in below.phases or (tab > 1 and joint)):
            odds = inf if 0 in below.phases else -inf
    elif odds > 0 and not (led or is_value(after)):
        if len(above.words) == 1 and not upper.indent:
            cost += _JOINED if form == "narrow" and len(below.words) > 1 else _TWIN - _ODD
        elif odds > 2 and (slack > TAB or is_value(before)):
            cost += _ODD
    if BULLET.match(lower.text) and not is_value(after):
        cost += _TWIN
    return Gap(above.offset(above.edges[-1][1]), below.offset(below.edges[0][0]), odds, joint), cost


def twin_cost(one: Piece, other: Piece, tabbed: bool) -> float:
    """What it costs to have two lines in one row, where each looks like a row of its own."""
    if len(one.words) < 2 or len(other.words) < 2:
        return 0
    if is_value(other.words[0]) and not is_value(one.words[0]):
        return 0
    if tabbed:
        amounts = is_value(one.words[-1]) and is_value(other.words[-1])
        return _TWIN * (amounts and not is_value(one.words[0]))
    pairs = zip(one.edges, other.edges, strict=False)
    alike = one.edges[-1][1] == other.edges[-1][1] or (
        [*map(is_value, one.words)] == [*map(is_value, other.words)]
    )
    if not (alike and all(a[0] == b[0] or a[1] == b[1] for a, b in pairs)):
        return 0
    return 3 * _TWIN if is_value(one.words[-1]) else _UNLIKELY


def is_rule(line: Line) -> bool:
    return RULE.fullmatch(line.text) is not None and not line.text.startswith(("-- ", "— "))


def _odds(before: str, after: str) -> float:
    """The odds that a cell ends between two stretches of words."""
    left, right = before.rpartition(" ")[2], after.partition(" ")[0]
    if right in SCALES or is_dangling(before) or before.count("(") > before.count(")"):
        return -3
    if _ONE_CELL.search(f"{left}\n{right}"):
        return -0.5 if left[-1].isdigit() and right[-1] not in "Mm" else -2.5
    if right.islower() and len(after) < 4 and content(f"{left} {right}") == "figure":
        return -2
    if is_value(left) and is_value(right):
        return 4
    if is_value(after):
        return 2
    if right[0].islower() or not right[0].isalnum():
        return 0.5 if is_value(before) else -1.5
    return 3 if is_value(before) else 1.2
