"""Find the tables whose cells are boxed."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import Any

from ..tables import Cell, arrange, is_amount
from .geometry import Table, Word, lines_of

_THIN = 3
_MAX_RULES = 5000
"""More make a drawing, and pdfplumber's search takes the square of their number."""


def take_ruled_tables(page: Any, words: list[Word]) -> list[Word]:
    """The words, with those of each table replaced by one that stands for it."""
    ruled = page.filter(_is_rule)
    if len(ruled.edges) > _MAX_RULES:
        return words
    for found in ruled.find_tables():
        x0, top, x1, bottom = found.bbox
        inside = {w for w in words if x0 < w.middle < x1 and top < _level(w) < bottom}
        # Without its outer rules, the boxes are only the middle of a table.
        open_sided = any(
            top <= edge["top"] <= bottom
            and any(edge["x0"] < x < edge["x1"] for x in (x0 - _THIN, x1 + _THIN))
            for edge in ruled.horizontal_edges
        )
        if not open_sided and (rows := _rows(found.cells, inside)):
            size = min(word.size for word in inside)
            table = Word("", x0, x1, top + size, size, table=Table(rows, x1))
            words = [word for word in words if word not in inside] + [table]
    return words


def _is_rule(shape: Any) -> bool:
    """Shading is not a rule: statements shade every other row."""
    if shape["object_type"] not in ("line", "rect", "curve"):
        return False
    return bool(shape["stroke"] or min(shape["width"], shape["height"]) < _THIN)


def _level(word: Word) -> float:
    return word.bottom - word.size / 3


def _rows(boxes: list[tuple[float, float, float, float]], words: set[Word]) -> list[list[str]]:
    """The table's text, or nothing if the boxes hold more than a cell each."""
    xs, ys = (sorted({box[side] for box in boxes}) for side in (0, 1))
    cells = {}
    for x0, top, x1, bottom in boxes:
        row, column = bisect_left(ys, top), bisect_left(xs, x0)
        cell = Cell("", row, column, bisect_left(ys, bottom) - row, bisect_left(xs, x1) - column)
        cells.update({(r, c): cell for r in range(row, row + cell.height) for c in cell.columns})
    held = defaultdict(list)
    for word in words:
        place = (bisect_right(ys, _level(word)) - 1, bisect_right(xs, word.middle) - 1)
        if word.table:  # a frame around another table
            return []
        held[cells.get(place) or Cell("", *place)].append(word)
    filled = []
    for cell, own in held.items():
        lines = lines_of(own)
        if sum(is_amount(phrase.text) for line in lines for phrase in line.phrases) > 1:
            return []
        text = " ".join(line.text for line in lines)
        filled.append(Cell(text, cell.row, cell.column, cell.height, cell.width))
    rows = arrange(filled)
    return rows if len(rows) > 1 and len(rows[0]) > 1 else []
