"""Write cells as a Markdown table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from .limits import MAX_CELLS, MAX_CHARACTERS, check_size

CURRENCY = re.compile(r"\(?[A-Z]{0,2}[$€£¥₹]\(?")
CLOSING = re.compile(r"\)|%|\)%|%\)")
_AMOUNT = re.compile(r"[-−–+(\s]*(?:[A-Z]{0,2}[$€£¥₹])?[-−–(\s]*\.?\d[\d,.\s]*[%)€x*⁰¹²³⁴-⁹⁽⁾\s]*")
_YEAR = re.compile(r"(?:19|20)\d\d(?!\d|[,.]\d).*")
_RAISED = str.maketrans("0123456789()-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾⁻⁻")


@dataclass(frozen=True)
class Cell:
    text: str
    row: int
    column: int
    height: int = 1
    width: int = 1

    @property
    def columns(self) -> range:
        return range(self.column, self.column + self.width)


def is_amount(text: str) -> bool:
    """Whether this is a figure of a table's body. A year is more often in its header."""
    return bool(_AMOUNT.fullmatch(text)) and not _YEAR.fullmatch(text)


def raised(text: str) -> str:
    """Superscript text, so that a footnote's mark does not become a digit of its number."""
    return text.translate(_RAISED) if any(map(str.isdigit, text)) else text


def arrange(cells: Iterable[Cell]) -> list[list[str]]:
    """Rows of text, without empty rows or columns. A merged label stands in each of its places."""
    tidy = (replace(cell, text=" ".join(cell.text.split())) for cell in cells)
    filled = _with_signs(sorted((c for c in tidy if c.text), key=lambda c: (c.row, c.column)))
    check_size(sum(cell.width * cell.height for cell in filled), MAX_CELLS, "cells")
    check_size(sum(len(c.text) * c.width * c.height for c in filled), MAX_CHARACTERS, "characters")
    used: set[int] = set()
    for cell in sorted(filled, key=lambda cell: cell.width):
        if used.isdisjoint(cell.columns):
            used.add(cell.column)
    columns = {column: at for at, column in enumerate(sorted(used))}
    numbers = sorted({cell.row for cell in filled})
    check_size(len(numbers) * len(columns), MAX_CELLS, "cells")
    rows = {row: [""] * len(columns) for row in numbers}
    for cell in filled:
        places = [
            (row, columns[column])
            for row in range(cell.row, cell.row + cell.height)
            for column in cell.columns
            if row in rows and column in columns
        ]
        # Repeated, an amount would count twice, and a section's name would fill its row.
        once = is_amount(cell.text) or (cell.height == 1 and len(places) == len(columns))
        for row, column in places[:1] if once else places:
            rows[row][column] = cell.text
    return list(rows.values())


def _with_signs(cells: list[Cell]) -> list[Cell]:
    """Statements set `$`, `)` and `%` in cells of their own, to keep the digits in line."""
    joined = cells[:1]
    for before, cell in pairwise(cells):
        beside = before.row == cell.row and before.columns.stop == cell.column
        if (
            beside
            and CURRENCY.fullmatch(before.text)
            and _AMOUNT.fullmatch(cell.text.strip("—–-") or "0")
        ):
            joined[-1] = replace(cell, text=before.text + cell.text)
        elif beside and CLOSING.fullmatch(cell.text) and is_amount(before.text):
            joined[-1] = replace(joined[-1], text=joined[-1].text + cell.text)
        else:
            joined.append(cell)
    return joined


def write_table(rows: list[list[str]]) -> str:
    if not rows or len(rows[0]) == 1:
        return "\n".join(row[0] for row in rows)
    lines = ["| " + " | ".join(text.replace("|", r"\|") for text in row) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])
