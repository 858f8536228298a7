"""Read rows of questions from an Excel workbook."""

import warnings
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from io import BytesIO
from itertools import islice
from typing import Any

from ..formats.limits import MAX_CELLS, check_office_file, check_size
from .columns import Columns
from .headers import HEADER_WITHIN, column_names, find_header, trimmed
from .rows import Record

_Cells = Sequence[Any]


def read_workbook(data: bytes, columns: Columns) -> Iterator[Record]:
    """The rows of the first visible sheet that has the columns. A formula gives its saved value."""
    candidates = (
        (_texts(cells), (sheet, at))
        for sheet in _sheets(data)
        for at, cells in enumerate(islice(sheet, HEADER_WITHIN))
    )
    sheet, top = find_header(candidates, columns)
    header, width = _texts(sheet[top]), max(map(len, sheet[top:]))
    names = column_names([*header, *[""] * (width - len(header))])
    blank = dict.fromkeys(names[: len(header)])
    for number, cells in enumerate(sheet[top + 1 :], start=top + 2):
        if _texts(cells) not in ([], header):
            yield Record(number, blank | dict(zip(names, cells, strict=False)), unit="row")


def _sheets(data: bytes) -> Iterator[list[_Cells]]:
    import openpyxl

    try:
        check_office_file(data)
        with warnings.catch_warnings(action="ignore"):  # about features that saving would lose
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
        yield from (_rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible")
    except ValueError:
        raise
    except Exception as error:  # Parsers raise errors of every type on a damaged file.
        raise ValueError(f"It is broken, or is not an Excel workbook ({error}).") from error


def _rows(sheet: Any) -> list[_Cells]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    rows: list[_Cells] = []
    size = 0
    for cells in sheet.iter_rows(values_only=True):
        size += len(cells) or 1
        check_size(size, 10 * MAX_CELLS, "cells in a sheet, counting empty ones")
        rows.append([_value(cell) for cell in cells[: len(_texts(cells))]])
    return rows


def _value(cell: object) -> object:
    return cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell


def _texts(cells: _Cells) -> list[str]:
    return trimmed("" if cell is None else str(cell) for cell in cells)
