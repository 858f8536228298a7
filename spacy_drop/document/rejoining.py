"""Put back together the rows of a table that wrapping has spread over several lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from spacy_drop.document.contents import content
from spacy_drop.document.lines import MONTH, RULE, Line, split_lines
from spacy_drop.text.clean import Edit

_OPENINGS = {
    "|": re.compile(r"[^|]+\|"),
    ";": re.compile(r'.*[A-Za-z]"?;"?\w|(?:[^;]{1,24}; ){2}'),
    ",": re.compile(r'.*[A-Za-z]"?,"?\w'),
}
_PROSE = re.compile(r"(?!.*(?:\||[,;][^\s\d]|  ))(?:\S+ ){3}")
_FENCED_RULE = re.compile(rf"(?!:?-+:? ?\|){RULE.pattern}")
_LABEL = re.compile(rf'"?(?!{MONTH}(?: \d|\Z))[A-Z][A-Za-z]')
_QUOTED = re.compile(r'"[^"]*(?:"|\Z)')
_HYPHENATED = re.compile(r"[\w,;]-\Z")
_NEW_WORD = re.compile(r"[a-z\d][A-Z][a-z]")
_NARROWEST, _WIDEST = 28, 160
_MOST_LINES = 8
"""In one row."""
_MOST_UNMARKED = 2
_FEWEST_FULL = 3
"""Full lines of prose that show a text to be wrapped."""


def cut_tag_edits(text: str) -> Iterator[Edit]:
    """HTML has few spaces, so a line of it may be cut anywhere."""
    wrap = Wrap.of(text if "</" in text else "")
    for above, below in pairwise(wrap.lines):
        if "<" in above.text and not below.spaced and wrap.is_cut(above, below):
            yield above.end, below.start, ""


def row_edits(text: str) -> Iterator[Edit]:
    """Bare pipes and CSV, whose rows are told by their number of cells."""
    wrap, at = Wrap.of(text), 0
    lines = wrap.lines
    while at < len(lines):
        mark = next((m for m, opening in _OPENINGS.items() if opening.match(lines[at].text)), None)
        if mark is None:
            at += 1
            continue
        stop = wrap.run_end(at, mark)
        for row in wrap.rows(at, stop, mark, wrap.has_prose):
            for above, below in pairwise(lines[row.start : row.stop]):
                yield above.end, below.start, wrap.joint(above, below)
        at = stop


@dataclass(frozen=True)
class Wrap:
    """A text's lines, and the width at which they may have been wrapped."""

    lines: Sequence[Line]
    width: int

    @classmethod
    def of(cls, text: str) -> "Wrap":
        """It has no lines if the text is too wide or too narrow to have been wrapped."""
        width = max(map(len, text.splitlines()), default=0)
        return cls(split_lines(text) if _NARROWEST <= width <= _WIDEST else [], width)

    @cached_property
    def has_prose(self) -> bool:
        """Whether enough lines of prose are full to show that the text is wrapped."""
        prose = (at for at, line in enumerate(self.lines) if _PROSE.match(line.text))
        return sum(map(self.is_full, prose)) >= _FEWEST_FULL

    def is_full(self, at: int) -> bool:
        """Whether the next line's first word would not have fitted in this one."""
        if at + 1 == len(self.lines) or self.lines[at + 1].spaced:
            return False
        line, word = self.lines[at], self.lines[at + 1].text.partition(" ")[0]
        return line.indent + len(line.text) + 1 + len(word) > self.width

    def is_cut(self, above: Line, below: Line) -> bool:
        """Whether the break is inside a word that is longer than a line."""
        word = above.text.rpartition(" ")[2] + below.text.partition(" ")[0]
        at_word = _NEW_WORD.match(above.text[-1] + below.text[:2])
        return above.indent + len(above.text) == self.width < len(word) and not at_word

    def joint(self, above: Line, below: Line) -> str:
        return "" if self.is_cut(above, below) or _HYPHENATED.search(above.text[-2:]) else " "

    def run_end(self, at: int, mark: str) -> int:
        """After the last line that has the mark, or is the one overflow of a line that has."""
        lines = self.lines
        for stop in range(at + 1, len(lines)):
            overflows = self.is_full(stop - 1) and mark in lines[stop - 1].text
            # A section's name, or the start of a label, stands between two lines that have it.
            below = takewhile(lambda line: not line.spaced, lines[stop : stop + _MOST_UNMARKED + 1])
            if lines[stop].spaced or not (overflows or any(mark in line.text for line in below)):
                return stop
        return len(lines)

    def rows(self, start: int, stop: int, mark: str, is_wrapped: bool) -> list[range]:
        """The first way to join full lines that gives every row as many cells as the header."""
        run = [line.text for line in self.lines[start:stop]]
        if any(text[0] == "|" == text[-1] or _FENCED_RULE.fullmatch(text) for text in run):
            return []
        for header in range(start + 1, min(stop, start + _MOST_LINES) + 1):
            rows = self._parted(start, stop, mark, self._count(range(start, header), mark))
            while rows and not self._count(rows[-1], mark):
                rows.pop()
            if len(rows) > 2:
                # A line with no mark may also name a section.
                shared = any(sum(mark in self.lines[at].text for at in row) > 1 for row in rows)
                return rows if is_wrapped or shared else []
            if len(rows) == 1 and is_wrapped and mark == "|":
                # It is a title in parts, unless it is a table with one row of amounts.
                cells = (content(cell.strip()) for text in run[1:] for cell in text.split(mark))
                return [] if "figure" in cells else rows
            if not self.is_full(header - 1):
                break
        return []

    def _parted(self, start: int, stop: int, mark: str, marks: int) -> list[range]:
        rows: list[range] = []
        first = start
        for end in range(start + 1, stop + 1):
            count = self._count(range(first, end), mark)
            goes_on = end < stop and self.is_full(end - 1) and end - first < _MOST_LINES
            tail = goes_on and self._count(range(first, end + 1), mark) == marks
            section = count == 0 and rows and (not goes_on or self.lines[end - 1].text[-1] == ":")
            if section or (count == marks and not (tail and self._is_tail(end, mark))):
                rows.append(range(first, end))
                first = end
            elif count > marks or not goes_on:
                return rows if count < marks and len(rows) > _FEWEST_FULL else []
        return rows

    def _is_tail(self, at: int, mark: str) -> bool:
        """Whether a line with no mark ends the row above it, rather than opening the next."""
        above, line = self.lines[at - 1], self.lines[at]
        last = above.text.rpartition(mark)[2]
        ended = not any(map(str.isalpha, last)) if last else above.text.endswith(mark * 2)
        return not ((ended and _LABEL.match(line.text)) or _HYPHENATED.search(line.text[-2:]))

    def _count(self, row: range, mark: str) -> int:
        text = " ".join(line.text for line in self.lines[row.start : row.stop])
        return (text if mark == "|" else _QUOTED.sub("", text)).count(mark)
