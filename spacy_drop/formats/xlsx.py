"""Read an Excel workbook's visible sheets."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from .cell_formats import display
from .limits import MAX_CELLS, MAX_ROWS, Unreadable, check_office_file, check_size
from .sheets import write_sheet
from .tables import Cell


def read(data: bytes) -> str:
    check_office_file(data)
    with warnings.catch_warnings(action="ignore"):  # about features that saving would lose
        book = openpyxl.load_workbook(BytesIO(data), read_only=True, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheets = [write_sheet(_cells(sheet), sheet.title) for sheet in visible]
    return "\n\n".join(filter(None, sheets))


class _Parser(WorkSheetParser):
    """openpyxl's public readers either miss merged cells or make an object for each empty one."""

    def parse_cell(self, element: Any) -> Any:
        computed = element.findtext(VALUE_TAG) or element.get("t") == "str"
        if not computed and element.find(FORMULA_TAG) is not None:
            raise Unreadable(
                f"The formula in {element.get('r')} has no saved value. "
                "Open the workbook in a spreadsheet program and save it."
            )
        return super().parse_cell(element)


def _cells(sheet: Any) -> Iterator[Cell]:
    with sheet._get_source() as source:
        xml = source.read()
    check_size(xml.count(b"<row "), MAX_ROWS, "rows in a sheet, counting formatted empty ones")
    check_size(xml.count(b"<c "), MAX_CELLS, "cells in a sheet, counting formatted empty ones")
    parser = _Parser(
        BytesIO(xml),
        sheet._shared_strings,
        data_only=True,
        epoch=sheet.parent.epoch,
        date_formats=sheet.parent._date_formats,
        timedelta_formats=sheet.parent._timedelta_formats,
    )
    texts = {
        (cell["row"], cell["column"]): display(
            cell["value"], ReadOnlyCell(sheet, **cell).number_format
        )
        for _, row in parser.parse()
        for cell in row
        if cell["value"] is not None
    }
    merged = parser.merged_cells.mergeCell if parser.merged_cells else []
    spans = {(m.min_row, m.min_col): (m.size["rows"], m.size["columns"]) for m in merged}
    for place, text in texts.items():
        yield Cell(text, *place, *spans.get(place, (1, 1)))
