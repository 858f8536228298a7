"""Find the titles, tables and notes among a sheet's cells."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from .tables import Cell, arrange, is_amount, write_table

_Row = list[Cell]


def write_sheet(cells: Iterable[Cell], name: str = "") -> str:
    filled = sorted((c for c in cells if c.text.strip()), key=lambda c: (c.row, c.column))
    rows = [list(row) for _, row in groupby(filled, key=lambda cell: cell.row)]
    blocks = [block for part in _parts(rows) for block in _blocks(part)]
    return "\n\n".join([f"# {name}", *blocks] if name and blocks else blocks)


def _parts(rows: list[_Row]) -> Iterator[list[_Row]]:
    """An empty row ends a table only if a new header follows. Otherwise it is just spacing."""
    start = 0
    amounts: set[int] = set()
    for at, row in enumerate(rows):
        if at and row[0].row > rows[at - 1][0].row + 1:
            ahead = next((row for row in rows[at : at + 4] if len(row) > 1), [])
            over_amounts = [cell.text for cell in ahead if cell.column in amounts]
            if _is_header(over_amounts) and not any(is_amount(cell.text) for cell in ahead):
                yield rows[start:at]
                start, amounts = at, set()
        amounts.update(cell.column for cell in row if is_amount(cell.text))
    yield rows[start:]


def _is_header(texts: list[str]) -> bool:
    return any(text.strip("-–— ").lower() not in ("", "n/a", "na", "#n/a") for text in texts)


def _blocks(rows: list[_Row]) -> list[str]:
    """Lone cells at the left, above a table or set off below it, are lines of their own."""
    wide = [at for at, row in enumerate(rows) if len(row) > 1]
    if not wide:
        return ["\n".join(row[0].text.strip() for row in rows)] if rows else []
    start, end = wide[0], wide[-1] + 1
    left = min(rows[at][0].column for at in wide)
    while start and rows[start - 1][0].column > left and _adjacent(rows, start):
        start -= 1  # a header over some of the columns
    while end < len(rows) and _adjacent(rows, end):
        end += 1
    lines = [" ".join(row[0].text.split()) for row in rows]
    table = write_table(arrange(cell for row in rows[start:end] for cell in row))
    return [*lines[:start], table, *lines[end:]]


def _adjacent(rows: list[_Row], at: int) -> bool:
    return rows[at][0].row == rows[at - 1][0].row + 1
