"""Read CSV and TSV as a sheet."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from . import plain
from .limits import MAX_CELLS, MAX_ROWS, Unreadable, check_size
from .sheets import write_sheet
from .tables import Cell

_DELIMITERS = "\t;|,"
"""The comma comes last and so loses a tie, since it is also written inside numbers."""
_SAMPLE = 200


def read(data: bytes) -> str:
    text = re.sub(r"\Asep=.\n", "", plain.read(data))  # a hint for Excel
    delimiter = max(_DELIMITERS, key=lambda delimiter: _regularity(text, delimiter))
    cells: list[Cell] = []
    try:
        for row, texts in enumerate(_rows(text, delimiter, strict=delimiter != "\t")):
            cells += (Cell(cell, row, column) for column, cell in enumerate(texts) if cell)
            check_size(row, MAX_ROWS, "rows")
            check_size(len(cells), MAX_CELLS, "cells")
    except csv.Error as error:
        raise Unreadable(f"It is broken: check that its quotes are closed ({error}).") from error
    return write_sheet(cells)


def _rows(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    # TSV is often written with no quoting, and then a quote is just a character.
    literal = delimiter == "\t" and '"' in re.sub(
        r'(?<![^\t\n])"(?:[^"]|"")*+"(?![^\t\n])', "", text
    )
    return csv.reader(
        StringIO(text),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
    )


def _regularity(text: str, delimiter: str) -> int:
    """How many rows have the commonest number of cells. csv.Sniffer is misled by a title."""
    rows = islice(_rows(text[: csv.field_size_limit()], delimiter), _SAMPLE)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
