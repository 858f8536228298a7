"""Read CSV and TSV as spreadsheets save them."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from .columns import Columns
from .headers import HEADER_WITHIN, column_names, find_header, trimmed
from .quotes import Shape, is_row, swallows_rows
from .rows import MAX_ROW, UNPARSED, Record

_DELIMITERS = ",;\t|"
_LONGEST_CELL = 2**31 - 1
"""The most that Windows accepts. The default of 131,072 is less than a passage may have."""
_SAMPLE = 1000
"""Lines, to tell a huge cell from the rows after a quote that is never closed."""
_BROKEN = 'A quote is not closed, or one inside a quoted cell is not doubled ("").'
_SWALLOWS = (
    "A quote here is closed only on line {}, which would join whole rows into one cell. "
    'Put quotes around the cell, and double the one inside it ("").'
)


@dataclass(frozen=True)
class _Header:
    cells: list[str]
    delimiter: str
    end: int
    """How many lines it and everything above it take."""


@dataclass(frozen=True)
class _Unsplit:
    text: str
    error: str


def read_table(lines: Iterator[str], columns: Columns) -> Iterator[Record]:
    top = list(islice(lines, HEADER_WITHIN))
    header = _find_header(top, columns)
    titles = trimmed(header.cells)
    names = column_names(titles)
    shape = Shape(
        header.delimiter,
        padded=all(cell.startswith(" ") for cell in header.cells[1:]),
        width=len(header.cells),
        question=titles.index(columns.find("question", titles) or ""),
    )
    for line, cells in _split(chain(top[header.end :], lines), header.end + 1, shape):
        if isinstance(cells, _Unsplit):
            yield Record(line, {**dict.fromkeys(names, ""), UNPARSED: cells.text}, cells.error)
        elif trimmed(cells) not in ([], titles):  # joined files repeat the header
            yield _record(line, cells, names, header.delimiter)


def delimiter_of(lines: Iterator[str], columns: Columns) -> str:
    return _find_header(list(islice(lines, HEADER_WITHIN)), columns).delimiter


def _find_header(top: list[str], columns: Columns) -> _Header:
    """The first line that, under some delimiter, names the columns that we need."""

    def candidates() -> Iterator[tuple[list[str], _Header]]:
        for start in range(len(top)):
            for delimiter in _DELIMITERS:
                reader = csv.reader(top[start:], delimiter=delimiter)
                cells = next(reader)
                yield cells, _Header(cells, delimiter, start + reader.line_num)

    csv.field_size_limit(_LONGEST_CELL)
    return find_header(candidates(), columns)


def _split(
    lines: Iterable[str], number: int, shape: Shape
) -> Iterator[tuple[int, list[str] | _Unsplit]]:
    """Each row's first line number and its cells, or that line's text if its quotes are stray."""
    source = _Lines(lines)
    while True:
        source.start_row()
        reader = csv.reader(
            source, delimiter=shape.delimiter, skipinitialspace=shape.padded, strict=True
        )
        # A stray quote must spoil one row, not swallow those that follow.
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            sample = source.taken[:_SAMPLE]
            if source.size > MAX_ROW and 2 * sum(is_row(x, shape) for x in sample) < len(sample):
                raise ValueError(
                    f"The cell on line {number} has more than {MAX_ROW:,} characters. Shorten it."
                ) from None
            text = source.keep_only_first()
            # TSV is often written with no quoting, and then a quote is just a character.
            literal = shape.delimiter == "\t" and text.count("\t") == shape.width - 1
            yield number, text.split("\t") if literal else _Unsplit(text, _BROKEN)
        else:
            if swallows_rows(source.taken, cells, shape):
                error = _SWALLOWS.format(number + len(source.taken) - 1)
                yield number, _Unsplit(source.keep_only_first(), error)
            else:
                yield number, cells
        number += len(source.taken)


class _Lines:
    """Lines that can be put back."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._put_back: deque[str] = deque()
        self.start_row()

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        if self.size > MAX_ROW:
            raise csv.Error("The quote would take the rest of the file into memory.")
        self.taken.append(self._put_back.popleft() if self._put_back else next(self._lines))
        self.size += len(self.taken[-1])
        return self.taken[-1]

    def start_row(self) -> None:
        self.taken: list[str] = []
        self.size = 0

    def keep_only_first(self) -> str:
        while len(self.taken) > 1:
            self._put_back.appendleft(self.taken.pop())
        return self.taken[0].rstrip("\r\n")


def _record(line: int, cells: list[str], names: list[str], delimiter: str) -> Record:
    fields = dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
    if not (extra := trimmed(cells[len(names) :])):
        return Record(line, fields)
    error = (
        f"The row has {len(names) + len(extra)} cells and the header has {len(names)}. "
        f"Put quotes around text that holds {delimiter!r}."
    )
    return Record(line, {**fields, UNPARSED: delimiter.join(extra)}, error)
