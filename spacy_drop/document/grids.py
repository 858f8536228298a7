"""Find the tables among a text's lines, in any format, as rows of source offsets."""

import re
from collections.abc import Iterator, Sequence

from spacy_drop.document.aligned import aligned_grid
from spacy_drop.document.delimited import csv_grid, pipe_grid, tab_grid
from spacy_drop.document.lines import Line, is_visible
from spacy_drop.document.rows import Grid, Spans
from spacy_drop.document.unspaced import unspaced_grid

_MAY_BE_ROW = re.compile(
    r"[|│┃║\t]|[,;]\S|\S  |\.\.\.|…|[,;] [\d$€£]|\A[^,;]{1,30}[,;] [^,;]{1,30}(?:[,;]|\Z)"
)
_TWO_VALUES = re.compile(r"[\d)%—–-] [-−+($€£¥₹ ]*[\d—–-][\d,.]*[ )%]*\Z")
_OPENING = re.compile(r"(?:US|[A-Z])?[$€£¥₹]\(?|\(")
_UNDERLINE = re.compile(r"[-=_]{3,}")
_CLOSING = re.compile(r"\)? ?%\)?|\)")


def split_grids(text: str, lines: Sequence[Line]) -> Iterator[Grid | list[Line]]:
    """The tables, and the runs of other lines between them."""
    index = done = 0
    while index < len(lines):
        line, grid = lines[index], None
        if line.indent or _MAY_BE_ROW.search(line.text):
            finders = (pipe_grid, tab_grid, csv_grid, aligned_grid)
            grid = next((found for find in finders if (found := find(text, lines, index))), None)
        if grid is None and any(
            _TWO_VALUES.search(x.text[-24:]) for x in lines[index + 1 : index + 3]
        ):
            grid = unspaced_grid(text, lines, index)
        if grid is None:
            index += 1
            continue
        if done < index:
            yield list(lines[done:index])
        yield Grid(_tidied(text, grid.rows), grid.stop)
        index = done = grid.stop
    if done < len(lines):
        yield list(lines[done:])


def _tidied(text: str, rows: list[dict[int, Spans]]) -> list[dict[int, Spans]]:
    """Without empty rows and columns, and with a lone "$" or ")" back in its number's cell."""
    columns: dict[int, dict[int, Spans]] = {}
    for number, row in enumerate(rows):
        if all(_UNDERLINE.fullmatch(text, *cell[0]) for cell in row.values()):
            continue
        for column, cell in row.items():
            if is_visible(text[cell[0][0] : cell[-1][1]]):
                columns.setdefault(column, {})[number] = cell
    kept: list[dict[int, Spans]] = []
    for _, cells in sorted(columns.items()):
        if kept and _are_one(text, kept[-1], cells):
            for number, cell in cells.items():
                kept[-1][number] = kept[-1].get(number, ()) + cell
        else:
            kept.append(cells)
    tidy: list[dict[int, Spans]] = [{} for _ in rows]
    for column, cells in enumerate(kept):
        for number, cell in cells.items():
            tidy[number][column] = cell
    return [row for row in tidy if row]


def _are_one(text: str, left: dict[int, Spans], right: dict[int, Spans]) -> bool:
    joined = False
    for number, cell in right.items():
        if number in left:
            before, after = text[slice(*left[number][-1])], text[slice(*cell[0])]
            opens = _OPENING.fullmatch(before) and not _OPENING.fullmatch(after)
            if not (opens and not after[-1].isalpha() and after != "%") and not (
                _CLOSING.fullmatch(after) and before[-1] in "0123456789)—–-"
            ):
                return False
            joined = True
    return joined
