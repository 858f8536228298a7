"""Read CSV and TSV as spreadsheets save them."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from .columns import Columns, Role
from .rows import UNPARSED, Record

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50
"""Lines. Titles and notes may come first."""
_LONGEST_CELL = 2**31 - 1
"""The most that Windows accepts. The default of 131,072 is less than a passage may have."""
_NEEDED: tuple[Role, ...] = ("passage", "question")


@dataclass(frozen=True)
class _Header:
    cells: list[str]
    delimiter: str
    end: int
    """How many lines it and everything above it take."""

    @property
    def padded(self) -> bool:
        """Whether a space follows each delimiter, as when a table is typed."""
        return all(cell.startswith(" ") for cell in self.cells[1:])


def read_table(lines: Iterator[str], columns: Columns) -> Iterator[Record]:
    csv.field_size_limit(_LONGEST_CELL)
    top = list(islice(lines, _HEADER_WITHIN))
    header = _find_header(top, columns)
    names = _names(header.cells)
    for line, cells in _split(chain(top[header.end :], lines), header):
        if isinstance(cells, str):
            error = 'A quote is not closed, or one inside a quoted cell is not doubled ("").'
            yield Record(line, {**dict.fromkeys(names, ""), UNPARSED: cells}, error)
        elif _trimmed(cells) not in ([], _trimmed(header.cells)):  # joined files repeat the header
            yield _record(line, cells, names, header.delimiter)


def _find_header(top: list[str], columns: Columns) -> _Header:
    """The first line that, under some delimiter, names the columns that we need."""
    roles: tuple[Role, ...] = ("passage", "question", "answer", "id")
    wanted = [role for role in roles if role in _NEEDED or columns.given(role)]
    fewest = wanted
    for start in range(len(top)):
        for delimiter in _DELIMITERS:
            reader = csv.reader(top[start:], delimiter=delimiter)
            cells = next(reader)
            names = [cell.strip() for cell in cells]
            missing = [role for role in wanted if columns.find(role, names) is None]
            if not missing:
                return _Header(cells, delimiter, start + reader.line_num)
            fewest = min(fewest, missing, key=len)
    raise ValueError(" ".join(map(columns.missing, fewest)))


def _names(header: list[str]) -> list[str]:
    """A distinct name for each column, so that no cell is lost."""
    names: list[str] = []
    for number, cell in enumerate(_trimmed(header), start=1):
        name = cell or f"column_{number}"
        while name in names:
            name = f"{name}_{number}"
        names.append(name)
    return names


def _trimmed(cells: list[str]) -> list[str]:
    stripped = [cell.strip() for cell in cells]
    while stripped and not stripped[-1]:
        stripped.pop()
    return stripped


def _split(lines: Iterable[str], header: _Header) -> Iterator[tuple[int, list[str] | str]]:
    """Each row's first line number and its cells, or that line's text if its quotes are broken."""
    source = _Lines(lines)
    number = header.end + 1
    while True:
        source.taken.clear()
        reader = csv.reader(
            source, delimiter=header.delimiter, skipinitialspace=header.padded, strict=True
        )
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error:
            # A stray quote must spoil one row, not swallow those that follow.
            source.keep_only_first()
            text = source.taken[0].rstrip("\r\n")
            # TSV is often written with no quoting, and then a quote is just a character.
            literal = header.delimiter == "\t" and text.count("\t") == len(header.cells) - 1
            yield number, text.split("\t") if literal else text
        number += len(source.taken)


class _Lines:
    """Lines that can be put back."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._put_back: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.taken.append(self._put_back.popleft() if self._put_back else next(self._lines))
        return self.taken[-1]

    def keep_only_first(self) -> None:
        while len(self.taken) > 1:
            self._put_back.appendleft(self.taken.pop())


def _record(line: int, cells: list[str], names: list[str], delimiter: str) -> Record:
    fields = dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
    if not (extra := _trimmed(cells[len(names) :])):
        return Record(line, fields)
    error = (
        f"The row has {len(names) + len(extra)} cells and the header has {len(names)}. "
        f"Put quotes around text that holds {delimiter!r}."
    )
    return Record(line, {**fields, UNPARSED: delimiter.join(extra)}, error)
