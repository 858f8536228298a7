"""What a table's cells are: headers, sections, labels and totals.

Only the cells' words and places are used, so that a table reads the same in every format.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from spacy_drop.document.contents import content
from spacy_drop.document.headers import MOST_HEADER_ROWS, Texts, find_headers, still_in_force
from spacy_drop.document.measures import label_measure
from spacy_drop.document.merging import spread_headers
from spacy_drop.document.parts import Cell
from spacy_drop.document.sums import summing_rows
from spacy_drop.mentions import Extent

_TOTAL = re.compile(
    r"\A(?:(?:grand|sub|overall|career|group|net)[- ]?)?totals?\b|\A(?:sum|overall|all)\W*\Z"
    r"|(?<!of )(?<!of the )(?<!to )\b(?:sub-?)?totals?(?: ?\(.*\))?\W*\Z",
    re.IGNORECASE,
)
_ANALYTE = re.compile(
    r"\b(?:cholesterol|bilirubin|testosterone|solids|hardness|alkalinity|acidity|coliforms?"
    r"|chlorine|organic carbon|hydrocarbons|trihalomethanes|(?:viable|plate) count"
    r"|(?P<summable>nitrogen|phosphorus|protein|fat|carbohydrates?|sugars?))\b",
    re.IGNORECASE,
)
"""A laboratory's "Total cholesterol" is one result. A last row "Total protein" may be a sum."""
_INDEX = re.compile(r"#|№|(?:.*[ _])?(?:no|nr|id|rank|pos|ref|code|sku|index|#)\.?", re.IGNORECASE)
_CODE = re.compile(r"[A-Z]{0,5}[-#]?\d+(?:st|nd|rd|th|[.=])?")


@dataclass(frozen=True, slots=True)
class TableRow:
    cells: tuple[Cell, ...]
    header: bool
    needs: tuple[int, ...]
    """The header rows and the section row above it."""


def read_table(
    table: int, texts: Sequence[Texts], extents: Sequence[dict[int, Extent]]
) -> Iterator[TableRow]:
    headers = find_headers(texts)
    reader = _Reader(
        table, texts, extents, _label_columns(texts, headers), {*summing_rows(texts, headers)}
    )
    for is_header, run in groupby(range(len(texts)), headers.__contains__):
        numbers = list(run)
        yield from reader.headers(numbers) if is_header else map(reader.row, numbers)


class _Reader:
    """Goes down a table, and keeps what is in force."""

    def __init__(
        self,
        table: int,
        texts: Sequence[Texts],
        extents: Sequence[dict[int, Extent]],
        naming: list[int],
        sums: set[int],
    ) -> None:
        self._table, self._texts, self._extents, self._naming = table, texts, extents, naming
        self._width, self._sums = 1 + max(map(max, texts)), sums
        self._headers: tuple[int, ...] = ()
        self._above: dict[int, tuple[Extent, ...]] = {}
        self._total_columns: set[int] = set()
        self._section: tuple[int, ...] = ()
        self._group: tuple[Extent, ...] = ()
        """The first column's last label, where that is merged down several rows."""

    def headers(self, run: list[int]) -> Iterator[TableRow]:
        earlier, later = ([self._texts[at] for at in rows] for rows in (self._headers, run))
        kept = zip(self._headers, still_in_force(earlier, later), strict=True)
        rows = self._headers = (*(at for at, holds in kept if holds), *run)[-MOST_HEADER_ROWS - 1 :]
        spread = spread_headers([self._texts[at] for at in rows], self._naming[-1] + 1, self._width)
        self._above = {
            column: tuple(self._extents[rows[row]][owner] for row, owner in places)
            for column, places in spread.items()
        }
        self._total_columns = {
            column
            for column, places in spread.items()
            if column not in self._naming
            and any(_TOTAL.search(self._texts[rows[row]][owner]) for row, owner in places)
        }
        self._section = ()
        for number in run:
            cells = []
            for column, place in self._extents[number].items():
                above = tuple(e for e in self._above.get(column, ()) if e.start < place.start)
                total = column in self._total_columns
                cells.append(
                    Cell(
                        place.start, place.end, self._table, number, column, True, total, (), above
                    )
                )
            yield TableRow(tuple(cells), True, tuple(at for at in rows if at < number))

    def row(self, number: int) -> TableRow:
        row, places, naming = self._texts[number], self._extents[number], self._naming
        first = next(iter(row))
        if self._is_section(number, first):
            self._section, self._group = (number,), ()
            cell = Cell(places[first].start, places[first].end, self._table, number, first)
            return TableRow((cell,), False, self._headers)
        own = [column for column in naming if column in row]
        if not own and content(row[first]) == "text":
            own = [first]
        # Accountants leave a subtotal without a label.
        unnamed = (
            not own and len(naming) == 1 and all(0 in r for r in self._texts[number - 2 : number])
        )
        last = number + 1 == len(self._texts)
        whole = last and row.get(0) in ("Group", "Consolidated")
        named = any(_names_total(row[column], last) for column in own)
        total = whole or named or (unnamed and number > 2) or number in self._sums
        merged = self._group if naming[0] not in row and own and not total else ()
        self._group = (places[naming[0]],) if naming[0] in row and len(naming) > 1 else merged
        section = [place for at in self._section for place in self._extents[at].values()]
        labels = (*section, *merged, *(places[column] for column in own))
        cells = tuple(
            Cell(
                place.start,
                place.end,
                self._table,
                number,
                column,
                False,
                total or column in self._total_columns,
                tuple(each for each in labels if each is not place) if column in own else labels,
                self._above.get(column, ()),
            )
            for column, place in places.items()
        )
        needs = (*self._headers, *self._section)
        # A total closes its section, unless it is the first row or the section states a scale.
        opens = self._section == (number - 1,)
        titles = (text for at in self._section for text in self._texts[at].values())
        scaled = any(measure and measure.scale for measure in map(label_measure, titles))
        if (total and not (opens or scaled)) or (opens and _runs_on(self._texts[number - 1], row)):
            self._section = ()
        return TableRow(cells, False, needs)

    def _is_section(self, number: int, column: int) -> bool:
        row = self._texts[number]
        if (
            len(row) > 1
            or number + 1 == len(self._texts)
            or content(row[column]) in ("figure", "nil")
        ):
            return False
        below = self._texts[number + 1]
        if column <= self._naming[0]:
            return self._width > 1
        return any(content(text) == "figure" for text in below.values())


def _names_total(label: str, last: bool) -> bool:
    if not _TOTAL.search(label):
        return False
    analyte = _ANALYTE.search(label)
    return not analyte or bool(last and analyte["summable"])


def _runs_on(above: Texts, row: Texts) -> bool:
    """Whether a label is wrapped, so that its first line looks like a section."""
    return above.get(0, "")[:1].isupper() and row.get(0, "")[:1].islower() and above[0][-1] != ":"


def _label_columns(texts: Sequence[Texts], headers: set[int]) -> list[int]:
    """The first column, and the name beside it if the first is an index or names groups."""
    body = [row for number, row in enumerate(texts) if len(row) > 1 and number not in headers]
    worded = Counter(c for row in body for c in (1, 2) if c in row and content(row[c]) == "text")
    name = next((column for column in (1, 2) if 2 * worded[column] > len(body)), None)
    if name is None:
        return [0]
    firsts = [row[0] for row in body if 0 in row]
    coded = sum(bool(_CODE.fullmatch(text)) and content(text) != "year" for text in firsts)
    titled = 0 in headers and _INDEX.fullmatch(texts[0].get(0, ""))
    repeats = len(set(firsts)) < len(firsts) or 4 * len(firsts) < 3 * len(body)
    return [0, name] if titled or 2 * coded > len(firsts) or (repeats and name == 1) else [0]
