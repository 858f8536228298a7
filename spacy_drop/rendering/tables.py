"""A table's rows as an HTML table, whatever format they were written in."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from ..document import Cell, Segment
from ..document.contents import content
from .marks import MarkedText

_FEWEST_FOLDED = 4


def table(rows: Sequence[Segment], marked: MarkedText, shown: Callable[[Segment], bool]) -> str:
    """Runs of rows that are not `shown` are folded."""
    grid, bodies = _Grid(rows, marked), []
    for is_shown, run in groupby(rows, shown):
        lines = [grid.row(row) for row in run]
        if is_shown or len(lines) < _FEWEST_FOLDED:
            bodies.append(f"<tbody>{''.join(lines)}</tbody>")
        else:
            # Rows cannot be inside <details>, so the styles show them while this one is open.
            switch = f"<details><summary>{len(lines):,} rows with no evidence</summary></details>"
            opening = f'<tr><td colspan="{grid.width}">{switch}</td></tr>'
            bodies.append(f'<tbody class="drop-folded">{opening}{"".join(lines)}</tbody>')
    return f'<div class="drop-table"><table>{"".join(bodies)}</table></div>'


class _Grid:
    def __init__(self, rows: Sequence[Segment], marked: MarkedText) -> None:
        cells = [cell for row in rows for cell in row.cells]
        self.width, self._marked = 1 + max(cell.column for cell in cells), marked
        self._naming = {label.start for cell in cells for label in cell.row_labels}
        self._under: dict[int, set[int]] = {}
        """The columns under each header, by its start."""
        self._figures: Counter[int] = Counter()
        """For each column, how many more of its cells are figures than are words."""
        for cell in cells:
            for label in cell.column_labels:
                self._under.setdefault(label.start, set()).add(cell.column)
            if not cell.header:
                worded = cell.start in self._naming or content(cell.of(marked.text)) == "text"
                self._figures[cell.column] += -1 if worded else 1

    def row(self, row: Segment) -> str:
        pieces, at = [], 0
        for cell, columns in self._placed(row.cells):
            pieces += [_gap(columns.start - at), self._cell(cell, len(columns))]
            at = columns.stop
        kind = "drop-head" if row.kind == "header" else "drop-total" * row.cells[0].total
        return f"<tr{_attribute('class', kind)}>{''.join(pieces)}{_gap(self.width - at)}</tr>"

    def _placed(self, cells: Sequence[Cell]) -> Iterator[tuple[Cell, range]]:
        """A merged header takes the columns that it was read to cover."""
        free = 0
        for cell, limit in zip(cells, [*(c.column for c in cells[1:]), self.width], strict=True):
            covered = {cell.column, *self._under.get(cell.start, ())}
            columns = range(max(free, min(covered)), min(limit, max(covered) + 1))
            yield cell, columns
            free = columns.stop

    def _cell(self, cell: Cell, span: int) -> str:
        scope = "col" if cell.header else "row" * (cell.start in self._naming)
        kind = "drop-merged" if span > 1 else "drop-figure" * (self._figures[cell.column] > 0)
        tag = "th" if scope else "td"
        attributes = _attribute("scope", scope) + _attribute("class", kind) + _span(span)
        return f"<{tag}{attributes}>{self._marked.html(cell)}</{tag}>"


def _gap(columns: int) -> str:
    return f"<td{_span(columns)}></td>" if columns else ""


def _span(columns: int) -> str:
    return _attribute("colspan", str(columns) if columns > 1 else "")


def _attribute(name: str, value: str) -> str:
    return f' {name}="{value}"' if value else ""
