"""Read a workbook in the format of Excel 2003."""

from collections.abc import Iterator
from io import StringIO
from typing import Any

import xlrd
from openpyxl.styles.numbers import is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from .cell_formats import display
from .limits import MAX_CELLS, check_size, encrypted
from .sheets import write_sheet
from .tables import Cell


def read(data: bytes) -> str:
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=StringIO()
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise encrypted() from error
        raise
    visible = [sheet for sheet in book.sheets() if not sheet.visibility]
    sheets = [write_sheet(_cells(book, sheet), sheet.name) for sheet in visible]
    return "\n\n".join(filter(None, sheets))


def _cells(book: Any, sheet: Any) -> Iterator[Cell]:
    check_size(sum(map(sheet.row_len, range(sheet.nrows))), MAX_CELLS, "cells in a sheet")
    spans = {(top, left): (end - top, right - left) for top, end, left, right in sheet.merged_cells}
    epoch = MAC_EPOCH if book.datemode else WINDOWS_EPOCH
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or "General"
            value = cell.value
            if cell.ctype == xlrd.XL_CELL_DATE:
                value = from_excel(value, epoch, timedelta=is_timedelta_format(code))
            elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                value = bool(value)
            elif cell.ctype == xlrd.XL_CELL_ERROR:
                value = xlrd.error_text_from_code[value]
            yield Cell(display(value, code), row, column, *spans.get((row, column), (1, 1)))
