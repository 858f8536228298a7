"""The header of a table, in a text file or a sheet, and the names that it gives to cells."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from .columns import Columns, Role

HEADER_WITHIN = 50
"""Lines. Titles and notes may come first."""
_NEEDED: tuple[Role, ...] = ("passage", "question")

Place = TypeVar("Place")


def find_header(candidates: Iterable[tuple[Sequence[str], Place]], columns: Columns) -> Place:
    """The place of the first row of cells that names the columns that we need."""
    roles: tuple[Role, ...] = ("passage", "question", "answer", "id")
    wanted = [role for role in roles if role in _NEEDED or columns.given(role)]
    fewest = wanted
    for cells, place in candidates:
        names = [cell.strip() for cell in cells]
        missing = [role for role in wanted if columns.find(role, names) is None]
        if not missing:
            return place
        fewest = min(fewest, missing, key=len)
    raise ValueError(" ".join(map(columns.missing, fewest)))


def column_names(header: Sequence[str]) -> list[str]:
    """A distinct name for each column, so that no cell is lost."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, start=1):
        name = cell or f"column_{number}"
        while name in names:
            name = f"{name}_{number}"
        names[name] = None
    return list(names)


def trimmed(cells: Iterable[str]) -> list[str]:
    stripped = [cell.strip() for cell in cells]
    while stripped and not stripped[-1]:
        stripped.pop()
    return stripped
