"""Write a table in each of the formats that are read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html import escape

from spacy_drop.document.contents import FIGURE
from spacy_drop.mentions import Extent

Rows = Sequence[Sequence[str]]
_Pieces = Iterator[str | tuple[str]]
"""Markup as strings, and each cell's spelling in a tuple."""


@dataclass(frozen=True, slots=True)
class WrittenTable:
    text: str
    cells: tuple[tuple[Extent, ...], ...]
    """Where each of the given cells is in `text`, by row and column. An empty one has no length."""


def write_table(rows: Rows, style: str) -> WrittenTable:
    """The rows in one of `STYLES`. White space inside a cell becomes single spaces."""
    if style not in _WRITERS:
        raise ValueError(f"Expected a style among {', '.join(STYLES)}, got {style!r}.")
    width = max(map(len, rows), default=0)
    if not width:
        return WrittenTable("", tuple(() for _ in rows))
    even = [[" ".join(cell.split()) for cell in row] + [""] * (width - len(row)) for row in rows]
    texts, extents, length = [], [], 0
    for piece in _WRITERS[style](even):
        texts.append(piece if isinstance(piece, str) else piece[0])
        if isinstance(piece, tuple):
            extents.append(Extent(length, length + len(piece[0])))
        length += len(texts[-1])
    cells = (tuple(extents[at * width : at * width + len(row)]) for at, row in enumerate(rows))
    return WrittenTable("".join(texts).removesuffix("\n"), tuple(cells))


def _line(row: Sequence[str], between: str, opening: str = "", closing: str = "") -> _Pieces:
    for column, cell in enumerate(row):
        yield between if column else opening
        yield (cell,)
    yield f"{closing}\n"


def _pipes_escaped(rows: Rows) -> Rows:
    return [[cell.replace("|", "\\|") for cell in row] for row in rows]


def _markdown(rows: Rows) -> _Pieces:
    for number, row in enumerate(_pipes_escaped(rows)):
        yield from _line(row, " | ", "| ", " |")
        if number == 0:
            yield "|---" * len(row) + "|\n"


def _pipes(rows: Rows) -> _Pieces:
    for row in _pipes_escaped(rows):
        yield from _line(row, " | ")


def _tabs(rows: Rows) -> _Pieces:
    for row in rows:
        yield from _line(row, "\t")


def _html(rows: Rows) -> _Pieces:
    yield "<table>\n"
    for number, row in enumerate(rows):
        tag = "td" if number else "th"
        cells = [escape(cell, quote=False) for cell in row]
        yield from _line(cells, f"</{tag}><{tag}>", f"<tr><{tag}>", f"</{tag}></tr>")
    yield "</table>"


def _separated(rows: Rows, mark: str) -> _Pieces:
    for row in rows:
        for column, cell in enumerate(row):
            quote = '"' if any(character in cell for character in ',;"|') else ""
            yield mark * bool(column) + quote
            yield (cell.replace('"', '""'),)
            yield quote
        yield "\n"


def _padded(rows: Rows) -> Iterator[list[tuple[int, str, int]]]:
    """Each cell with the spaces before and after it. Columns of numbers are set to the right."""
    columns = list(zip(*rows, strict=True))
    widths = [max(map(len, column)) for column in columns]
    right = [n > 0 and any(map(FIGURE.fullmatch, column)) for n, column in enumerate(columns)]
    for row in rows:
        spare = [width - len(cell) for width, cell in zip(widths, row, strict=True)]
        yield [(s * r, cell, s * (not r)) for s, r, cell in zip(spare, right, row, strict=True)]


def _aligned(rows: Rows, fill: str) -> _Pieces:
    for row in _padded(rows):
        gap, leads = 0, bool(row[0][1])
        for column, (before, cell, after) in enumerate(row):
            gap += before + (5 if column else 0)
            if cell and gap:
                yield f" {fill * (gap - 2)} " if leads else " " * gap
                gap, leads = 0, False
            yield (cell,)
            gap += after
        if not any(cell for _, cell, _ in row):
            yield "---"  # a blank line would end the table
        yield "\n"


def _ruled(rows: Rows, bar: str, rules: Sequence[str]) -> _Pieces:
    padded = list(_padded(_pipes_escaped(rows)))

    def rule(marks: str) -> str:
        left, dash, cross, right = tuple(marks)
        spans = (dash * (before + len(cell) + after + 2) for before, cell, after in padded[0])
        return f"{left}{cross.join(spans)}{right}\n"

    for number, row in enumerate(padded):
        if number < 2:
            yield rule(rules[number])
        for before, cell, after in row:
            yield f"{bar} {' ' * before}"
            yield (cell,)
            yield " " * (after + 1)
        yield f"{bar}\n"
    yield rule(rules[2])


_WRITERS: dict[str, Callable[[Rows], _Pieces]] = {
    "markdown": _markdown,
    "html": _html,
    "csv": lambda rows: _separated(rows, ","),
    "semicolons": lambda rows: _separated(rows, ";"),
    "tabs": _tabs,
    "pipes": _pipes,
    "aligned": lambda rows: _aligned(rows, " "),
    "leaders": lambda rows: _aligned(rows, "."),
    "grid": lambda rows: _ruled(rows, "|", ("+-++", "+=++", "+-++")),
    "box": lambda rows: _ruled(rows, "│", ("┌─┬┐", "├─┼┤", "└─┴┘")),
}
STYLES = tuple(_WRITERS)
