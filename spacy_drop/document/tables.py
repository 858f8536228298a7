"""What a table's cells are: headers, sections, labels and totals.

Only the cells' words and places are used, so that a table reads the same in every format.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from spacy_drop.document.headers import spread_headers
from spacy_drop.document.parts import Cell
from spacy_drop.document.rows import FIGURE
from spacy_drop.mentions import Extent

Content = Literal["figure", "year", "nil", "text"]
Texts = dict[int, str]
"""A row's non-empty cells, by column."""

NIL = re.compile(r"(?:[A-Z]{0,3}[$€£¥₹])? ?(?:[-–—−‒―]{1,3}|[Nn]il) ?%?")
_MISSING = re.compile(r"n/?[am]|n\.[am]\.?|\.{2,3}|…|[x*?]|tb[acd]", re.IGNORECASE)
_YEAR = re.compile(r"(?:1[89]|20)\d\d(?: ?[AEFPaefp]|\*+| ?[(\[]\w{1,2}[)\]])?")
_NOT_FIGURE = re.compile(r"\D{0,4}000'?s?\)?|\d+(?:st|nd|rd|th|[QH])|\d{1,2} [A-Z][a-z]+\.?")
_TOTAL = re.compile(
    r"\A(?:(?:grand|sub|overall|career|group|net)[- ]?)?totals?\b|\btotals?\W*\Z|\Asum\W*\Z"
    r"|\A(?:overall|all|combined|consolidated)\W*\Z",
    re.IGNORECASE,
)
_INDEX = re.compile(
    r"(?:#|no\.?|nr\.?|№|id|rank|pos\.?|position|place|line|item|index|ref\.?|code|sku|s/n|"
    r".*[ _](?:id|no\.?|#|code))",
    re.IGNORECASE,
)
_CODE = re.compile(r"[A-Z]{0,5}[-#]?\d[\w-]*\.?")
_MOST_HEADER_ROWS = 6


@dataclass(frozen=True, slots=True)
class TableRow:
    cells: tuple[Cell, ...]
    header: bool
    needs: tuple[int, ...]
    """The header rows and the section row above it."""


def content(text: str) -> Content:
    if FIGURE.fullmatch(text):
        if _YEAR.fullmatch(text):
            return "year"
        return "text" if _NOT_FIGURE.fullmatch(text) else "figure"
    return "nil" if NIL.fullmatch(text) or _MISSING.fullmatch(text) else "text"


def read_table(
    table: int, texts: Sequence[Texts], extents: Sequence[dict[int, Extent]]
) -> Iterator[TableRow]:
    kinds = [{column: content(text) for column, text in row.items()} for row in texts]
    depth = _header_depth(texts, kinds)
    naming = _label_columns(texts, kinds, depth)
    width = 1 + max(max(row) for row in texts)
    headers: list[int] = []
    above: dict[int, tuple[Extent, ...]] = {}
    totals: set[int] = set()
    section: int | None = None
    group: tuple[Extent, ...] = ()
    for number, (row, places) in enumerate(zip(texts, extents, strict=True)):
        if number < depth or (depth and _is_later_header(texts, kinds, number, depth)):
            if headers and headers[-1] != number - 1:
                headers, section = _kept_headers(texts, headers, number, depth), None
            needs, headers = tuple(headers), [*headers, number][-_MOST_HEADER_ROWS:]
            spread = spread_headers([texts[at] for at in headers], width, naming[-1] + 1)
            above = {c: tuple(extents[headers[r]][k] for r, k in at) for c, at in spread.items()}
            totals = {
                column
                for column, at in spread.items()
                if column not in naming
                and any(_is_total_column(texts[headers[r]][k]) for r, k in at)
            }
            cells = (
                Cell(e.start, e.end, table, number, c, True, False, (), above[c][:-1])
                for c, e in places.items()
            )
            yield TableRow(tuple(cells), True, needs)
            continue
        first = next(iter(row))
        if len(row) == 1 and width > 1 and _is_section(kinds, number, naming):
            section, group, place = number, (), places[first]
            cell = Cell(place.start, place.end, table, number, first)
            yield TableRow((cell,), False, tuple(headers))
            continue
        own = [c for c in naming if c in row] or [first][: kinds[number][first] == "text"]
        total = any(_TOTAL.search(row[column]) for column in own)
        # A label that is merged down its column is written only once.
        merged = group if naming[0] not in row and own and not total else ()
        group = (places[naming[0]],) if naming[0] in row and len(naming) > 1 else merged
        outer = (*(extents[section].values() if section is not None else ()), *merged)
        labels = (*outer, *(places[column] for column in own))
        cells = (
            Cell(
                *(e.start, e.end, table, number, c, False, total or c in totals),
                tuple(label for label in labels if label is not e) if c in own else labels,
                above.get(c, ()),
            )
            for c, e in places.items()
        )
        yield TableRow(tuple(cells), False, (*headers, *([] if section is None else [section])))
        if total and section is not None and not _is_inner_total(texts, number, section):
            section = None


def _is_total_column(text: str) -> bool:
    return _TOTAL.search(text) is not None and not re.search(r"(?i)\bof (?:the )?total", text)


def _is_inner_total(texts: Sequence[Texts], number: int, section: int) -> bool:
    """A line such as "Total assets" that opens a section is one of its rows, not its sum."""
    return number <= section + 1 + (len(texts[section + 1]) == 1)


def _is_section(kinds: Sequence[dict[int, Content]], number: int, naming: list[int]) -> bool:
    ((column, kind),) = kinds[number].items()
    return (
        kind in ("text", "year")
        and number + 1 < len(kinds)
        and (column <= naming[0] or "figure" in kinds[number + 1].values())
    )


def _header_depth(texts: Sequence[Texts], kinds: Sequence[dict[int, Content]]) -> int:
    """The headers are the rows above the first that has an amount, less any section rows."""
    if len(texts) == 1:
        return 0
    depth = 0
    for number, row in enumerate(kinds[: _MOST_HEADER_ROWS + 3]):
        values = [kind for column, kind in row.items() if column]
        if "figure" in values and not (number == 0 and _is_numbered(texts)):
            return depth
        if not values:
            continue
        gapped = depth and any(column not in kinds[depth - 1] for column in row if column)
        repeated = depth and len(set(texts[depth - 1].values())) < len(texts[depth - 1])
        years = set(values) == {"year"} and len(values) > 1 and row.get(0) != "year"
        if (
            depth
            and 0 in row
            and not (years or ((gapped or repeated) and _tops_figures(kinds, number)))
        ):
            break
        if depth and (set(values) == {"nil"} or number >= _MOST_HEADER_ROWS):
            break
        depth = number + 1
    return min(depth, len(texts) - 1)


def _tops_figures(kinds: Sequence[dict[int, Content]], number: int) -> bool:
    """Whether the row has words in a column that has amounts below."""
    below = kinds[number + 1 : number + 5]
    words = [column for column, kind in kinds[number].items() if column and kind != "nil"]
    return any(row.get(column) == "figure" for row in below for column in words)


def _is_numbered(texts: Sequence[Texts]) -> bool:
    """Whether a first row with numbers still names the columns, as "Round | 1 | 2 | Total" does."""
    row = texts[0]
    figures = [text for column, text in row.items() if column and content(text) == "figure"]
    if 0 not in row and 0 in texts[1]:
        return True
    if len(figures) > 2 and figures == [str(n + 1) for n in range(len(figures))]:
        return True
    named = [c for c, text in row.items() if content(text) == "text" and c in texts[1]]
    return sum(content(texts[1][c]) == "figure" for c in named) >= len(figures)


def _is_later_header(
    texts: Sequence[Texts], kinds: Sequence[dict[int, Content]], number: int, depth: int
) -> bool:
    """A table may be several, one above another, each with its own years."""
    row = kinds[number]
    if "figure" in row.values() or number + 1 == len(texts) or len(row) < 2:
        return False
    values = {column: kind for column, kind in row.items() if column}
    if "nil" in values.values() or not _tops_figures(kinds, number):
        return False
    if texts[number] == texts[depth - 1] or 0 not in row:
        return len(values) > 1
    dated = all(re.search(r"(?:19|20)\d\d", texts[number][column]) for column in values)
    return dated and len(values) > 1 and any(map(_YEAR.search, texts[depth - 1].values()))


def _kept_headers(texts: Sequence[Texts], headers: list[int], number: int, depth: int) -> list[int]:
    """The upper headers, such as "Year ended", that still hold above a later row of years."""
    dated = any(map(_YEAR.search, texts[number].values()))
    kept = [at for at in headers if at < depth and not any(map(_YEAR.search, texts[at].values()))]
    return kept if dated and len(kept) < len(headers) else []


def _label_columns(
    texts: Sequence[Texts], kinds: Sequence[dict[int, Content]], depth: int
) -> list[int]:
    """The first column, and the name beside it if that is an index or is merged down."""
    body = [row for row in kinds[depth:] if len(row) > 1]
    counts = Counter((column, kind) for row in body for column, kind in row.items())
    worded = sorted(c for (c, kind), n in counts.items() if kind == "text" and 2 * n > len(body))
    name = next((column for column in worded if column), None)
    firsts = [row[0] for row in texts[depth:] if 0 in row and len(row) > 1]
    if name is None or name > 2:
        return [0]
    titled = depth and _INDEX.fullmatch(texts[depth - 1].get(0, ""))
    coded = 2 * sum(bool(_CODE.fullmatch(text)) for text in firsts) > len(firsts)
    indexed = coded and (titled or 2 * counts[0, "year"] <= len(firsts))
    repeats = len(set(firsts)) < len(firsts) or 4 * len(firsts) < 3 * len(body)
    return [0, name] if indexed or (repeats and name == 1) else [0]
