"""Tables that have lost their alignment, as when they are copied from a PDF: "Road 1,482 1,391"."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from spacy_drop.document.contents import content
from spacy_drop.document.lines import BULLET, HASHES, Line
from spacy_drop.document.rows import Grid, Spans, may_be_section

_VALUE = r"(?:[$€£¥₹] ?)?[-−+(]{0,2}[$€£¥₹]?\d(?:[\d,.]*\d)?(?: ?[)%]){0,2}|(?:\$ ?)?[-–—]{1,2}"
_LAST_VALUE = re.compile(rf"(?:\A| )({_VALUE})\Z")
_WORD = re.compile(r"\S+")
_ONE_VALUE = re.compile(r"[-$€£]?\d{1,3}(?: \d{3})+(?:[.,]\d+)?|(?:\S+ )?[-–—]{1,2} \S+")
_WITH_ASIDE = re.compile(r"[^\s(]+ \(\S+\)")
_LONGEST_LINE, _LONGEST_VALUE = 240, 32
_FEWEST_ROWS = 3


def unspaced_grid(text: str, lines: Sequence[Line], index: int) -> Grid | None:
    """Lines that each end in the same number of amounts, two or more, and a header above them."""
    if index + 1 == len(lines) or lines[index + 1].spaced:
        return None
    own = _split(lines[index])
    near = (_split(line) for line in lines[index + 1 : index + 3])
    width = len(own) if len(own) > 2 else max(map(len, near))
    first = own if len(own) == width else _header(lines[index], width)
    if width < 3 or not first:
        return None
    sample = [row for row, _ in islice(_rows(lines, index + 1, width), 2 * _FEWEST_ROWS)]
    values = [text[row[1][0][0] : row[-1][0][1]] for row in sample if len(row) > 1]
    dated = all(content(text[slice(*cell[0])]) == "year" for cell in first[1:])
    # "Leeds 12 450" has one number, and the dash of "Week 1 - 40" is no nil.
    if len(values) < _FEWEST_ROWS - 1 or (not dated and all(map(_ONE_VALUE.fullmatch, values))):
        return None
    # In "Agree 51% (43%)", each bracket holds an earlier figure, and no loss.
    if first is own and not dated and all(map(_WITH_ASIDE.fullmatch, values)):
        return None
    found = [(first, index + 1), *_rows(lines, index + 1, width)]
    rows = [{column: cell for column, cell in enumerate(row) if cell} for row, _ in found]
    return Grid(rows, found[-1][1])


def _split(line: Line, most: int = _LONGEST_LINE) -> list[Spans]:
    """The label, which may be empty, and up to `most` amounts after it."""
    values: list[Spans] = []
    end = len(line.text)
    if end > _LONGEST_LINE or BULLET.match(line.text) or HASHES.match(line.text):
        return []
    while len(values) < most and (
        value := _LAST_VALUE.search(line.text, max(0, end - _LONGEST_VALUE), end)
    ):
        values.append(((line.start + value.start(1), line.start + end),))
        end = value.start()
    return [((line.start, line.start + end),) if end else (), *reversed(values)]


def _header(line: Line, width: int) -> list[Spans]:
    """A word for each column, but perhaps none for the labels."""
    words = [word.span() for word in islice(_WORD.finditer(line.text), width + 1)]
    if len(words) != width or not may_be_section(line) or not line.text.istitle():
        return []
    return [((line.start + start, line.start + end),) for start, end in words]


def _rows(lines: Sequence[Line], start: int, width: int) -> Iterator[tuple[list[Spans], int]]:
    for at in range(start, len(lines)):
        line, row = lines[at], _split(lines[at], width - 1)
        if line.spaced:
            return
        if len(row) != width:
            below = lines[at + 1 : at + 2]
            if len(row) != 1 or not (may_be_section(line) and below and not below[0].spaced):
                return
            if len(_split(below[0], width - 1)) != width:
                return
        yield row, at + 1
