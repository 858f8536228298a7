"""The cells of a workbook: text that stays text, and answers as numbers, dates and times."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, time, timedelta
from decimal import Decimal
from functools import partial
from textwrap import wrap as wrapped
from typing import Any

from openpyxl.cell import WriteOnlyCell
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from ..confidence import UNSURE_BELOW, as_percent
from .results import Result
from .writers import as_text

_LONGEST, _DIGITS, _FIRST_DAY = 32_767, 15, date(1900, 3, 1)
"""Excel's limits on text, on numbers and on dates."""
_MAX_FORMATS = 150
"""Excel repairs a workbook that has more than about 200 number formats."""
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PLAIN_UNIT = re.compile(r"[\w $£€¥₹°%/.-]{1,24}")
_SIGNS = ("$", "£", "€", "¥", "₹")
_font = partial(Font, name="Calibri", size=11)
_LOOKS = {
    "heading": (_font(bold=True, color="FFFFFF"), "2F4B66"),
    "unsure": (_font(italic=True, color="7F4F00"), "FFE8A3"),
    "declined": (_font(italic=True, color="595959"), "E3E3E3"),
    "error": (_font(italic=True, color="9C0006"), "FFC7CE"),
}
_TOP, _WRAPPED = Alignment(vertical="top"), Alignment(vertical="top", wrap_text=True)
_BORDER = Border(*[Side("thin", color="BFBFBF")] * 4)
_LINE_POINTS, _MAX_LINES = 15, 8


class Cells:
    """Makes the cells of one write-only sheet. A workbook's sheets share `formats`."""

    def __init__(self, sheet: Any, widths: Sequence[int], formats: set[str]) -> None:
        self._sheet, self._widths, self._formats, self._rows = sheet, widths, formats, 0
        for number, width in enumerate(widths, start=1):
            sheet.column_dimensions[get_column_letter(number)].width = width
        sheet.freeze_panes = "B2"

    def append(self, row: Sequence[Any]) -> None:
        """With a height for its wrapped text, which not every program works out on opening."""
        self._rows += 1
        lines = [
            len(wrapped(cell.value[: width * _MAX_LINES], width - 2))
            for cell, width in zip(row, self._widths, strict=True)
            if cell.alignment.wrap_text and isinstance(cell.value, str)
        ]
        if (most := min(max(lines, default=1), _MAX_LINES)) > 1:
            self._sheet.row_dimensions[self._rows].height = _LINE_POINTS * most
        self._sheet.append(row)

    def plain(self, value: object, *, wrap: bool = False, format: str | None = None) -> Any:
        cell = WriteOnlyCell(self._sheet)
        if _fits(value):
            cell.value = value
        elif text := as_text(value):
            cell.value = _cleaned(text)
            cell.data_type = "s"  # or else "=1+1" would be a formula
            cell.quotePrefix = text.lstrip()[:1] in ("=", "+", "-", "@")  # and after an edit too
        if format:
            cell.number_format = format
        cell.alignment, cell.border = _WRAPPED if wrap else _TOP, _BORDER
        return cell

    def heading(self, text: str, note: str | None = None) -> Any:
        return _styled(self.plain(text, wrap=True), "heading", note)

    def typed(self, result: Result, *, with_unit: bool = True) -> Any | None:
        """The answer as a number, a date or a time, if it is one that Excel can hold."""
        answer = result["answer"] or ""
        if result["date"]:
            day = date.fromisoformat(result["date"])
            return self.plain(day, format="yyyy-mm-dd") if day >= _FIRST_DAY else None
        if result["kind"] == "time":
            with suppress(ValueError):
                if (clock := time.fromisoformat(answer)).tzinfo is None:
                    return self.plain(clock, format="hh:mm:ss" if clock.second else "hh:mm")
        if result["value"] is None or re.match(r"0\d", answer):  # a code keeps its zeros
            return None
        value = Decimal(result["value"]).normalize()
        unit = result["unit"] if with_unit else None
        if value == value.to_integral_value():
            return self._amount(int(value), 0, unit) if _fits(int(value)) else None
        needed = max(2, 2 - value.adjusted())  # as in the answer's own rounding
        places = max(min(-int(value.as_tuple().exponent), needed), 2 * (result["unit"] in _SIGNS))
        return self._amount(float(value), places, unit)

    def marked(self, cell: Any, result: Result, *, note: bool = False) -> Any:
        """The cell in the colour of an answer that is unsure, declined or failed."""
        if result["error"] or result["declined"]:
            look = "error" if result["error"] else "declined"
            return _styled(cell, look, result[look] if note else None)
        if result["confidence"] < UNSURE_BELOW:
            doubt = f"Unsure: {as_percent(result['confidence'])} confidence."
            return _styled(cell, "unsure", doubt if note else None)
        return cell

    def _amount(self, value: float, places: int, unit: str | None) -> Any:
        grouped = unit or abs(value) >= 10_000  # A year has no comma.
        format = ("#,##0" if grouped else "0") + ("." + "0" * places if places else "")
        if unit and _PLAIN_UNIT.fullmatch(unit):
            space = "" if unit == "%" else " "
            labelled = f'"{unit}"{format}' if unit in _SIGNS else f'{format}"{space}{unit}"'
            if labelled in self._formats or len(self._formats) < _MAX_FORMATS:
                self._formats.add(labelled)
                format = labelled
        return self.plain(value, format=format)


def _fits(value: object) -> bool:
    """Whether Excel has a type that holds it exactly."""
    if isinstance(value, int | float | Decimal):
        number = Decimal(value)
        exact = isinstance(value, float) or len(number.as_tuple().digits) <= _DIGITS
        return number.is_finite() and exact and abs(number.adjusted()) < 300
    return isinstance(value, date | time | timedelta)


def _cleaned(text: str) -> str:
    text = _NOT_XML.sub(" ", text)
    units = text.encode("utf-16-le")  # which is how Excel counts
    if len(units) <= 2 * _LONGEST:
        return text
    return units[: 2 * (_LONGEST - 1)].decode("utf-16-le", "ignore") + "…"


def _styled(cell: Any, look: str, note: str | None) -> Any:
    cell.font, colour = _LOOKS[look]
    cell.fill = PatternFill("solid", fgColor=colour)
    if note:
        cell.comment = Comment(_cleaned(note), "spacy-drop", width=320, height=110)
    return cell
