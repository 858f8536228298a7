"""The numbers and dates of a table's rows, with the scale and unit of their places."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from spacy_drop.document.cells import (
    Mentions,
    read_elapsed,
    read_nil,
    read_value,
    read_year,
    without_zeros,
)
from spacy_drop.document.contents import content, without_footnote
from spacy_drop.document.habits import Habits
from spacy_drop.document.headers import MOST_HEADER_ROWS
from spacy_drop.document.margins import margins
from spacy_drop.document.measures import (
    CURRENCY,
    ONE_THOUSAND,
    Measure,
    as_scale,
    currency_unit,
    is_only_measure,
    label_measure,
)
from spacy_drop.document.natures import is_no_money, nature
from spacy_drop.document.parts import Cell, Segment
from spacy_drop.document.scaling import ACCOUNTS, Place, measured
from spacy_drop.mentions import Extent, NumberMention
from spacy_drop.text.numbers import scaled
from spacy_drop.text.units import SCALES

_DATED = re.compile(
    r"\b(?:years?|date|season|founded|built|opened|established|since|born|died|maturity|due|"
    r"expir\w+|released?|joined|from|until|fy|period|vintage)\W*\Z",
    re.IGNORECASE,
)
_DECIMAL_COMMA = re.compile(r"\d,(?:\d{1,2}|\d{4,})(?![\d,.])|\d\.\d{3}[.,]\d")
_DECIMAL_POINT = re.compile(r"\d\.(?:\d{1,2}|\d{4,})(?![\d,.])|\d,\d{3}[.,]\d")
_PRICED = re.compile(rf"[-−(]?({CURRENCY})")
_IDENTIFIER = re.compile(
    r"(?:\w+[ _]){0,2}(?:id|code|sku|postcode|version|ref)\.?:?"
    r"|(?:invoice|order|account|phone|room|flight|serial|part|ticket|po)[ _](?:no\.?|number|#):?",
    re.IGNORECASE,
)
_LONG_IDENTIFIERS = (
    (re.compile(r"(?:\w+[ _]){0,2}(?:phone|telephone|fax)\.?:?", re.IGNORECASE), 7),
    (re.compile(r"zip:?", re.IGNORECASE), 5),
)
"""With their fewest digits. "Telephone" is also a line of costs."""
_DIGITS = re.compile(r"[A-Z#+(]{0,5}[\d ().-]+")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_UNIT_COLUMN = re.compile(r"units?|uom|currency|unit of measure(?:ment)?", re.IGNORECASE)
_CHARGE = re.compile(
    r"\b(?:charge[sd]?|costs?|price|fees?|tariff|tax|vat|spend|revenue|due|paid|payable)\b", re.I
)
_QUANTITY = re.compile(r"\b(?:qty|quantity|usage|used|consumption|volume)\b", re.IGNORECASE)
_SUM = re.compile(r"(?:\w+ )?(?:amount|(?:sub)?total|value|rate)", re.IGNORECASE)
"""These are money beside a column of quantities, and may be the quantities elsewhere."""
_BROKEN_DOWN = re.compile(r"\b(?:revenues?|turnover|income|costs|expen[sd]\w+)\b", re.IGNORECASE)
_HEADLINE = re.compile(
    r"(?:(?:total|net|group|operating|gross|adjusted|annual) )*"
    r"(?:revenues?|sales|turnover|income|costs|expenses)\b|.*\b(?:profit|ebitda?|like-for-like)\b",
    re.IGNORECASE,
)
"""Beside such a figure, "Restaurants" is a count."""
_OVERVIEW = re.compile(r"\b(?:key|highlights|summary|glance|kpis?|statistics|data)\b", re.I)
_LENGTH_OF_TIME = re.compile(r"\b(?:duration|length|pace|(?:lap|run|running) ?time)\b", re.I)
_BRIEF = re.compile(r"\b(?:track|song|title|artist|lap|pace|call\w*|mm:ss)\b", re.IGNORECASE)
_TRACKS = re.compile(r"\b(?:song|artist|performer|songwriter|producer|composer)s?\b", re.IGNORECASE)
_COMPARED = re.compile(
    r"\d|\b(?:total|change|difference|variance|target|budget|plan|forecast|last|prior|previous)\b",
    re.IGNORECASE,
)
"""Such a column is in the measure of the one that it is set against."""
_IN_MILLIONS = re.compile(r"[-−]?[\d.,]+[mM]")
_LARGE = re.compile(
    r"\b(?:revenues?|sales|turnover|income|profit|ebitda?|costs?|expenses|assets|debt|budget|spend"
    r"|population|users|customers|subscribers|followers|visitors|passengers|views|downloads)"
    r"(?: \(.*\)| \d{4})?\Z",
    re.IGNORECASE,
)
"""Under such a label, "1.2m" is not metres."""
_WHOLE = re.compile(r"100(?:\.0+)? ?%")
_RELATIVE = re.compile(r"\b(?:this|last|prior|previous|current|per|the|of) ", re.IGNORECASE)


class TableValues:
    """Reads any row of one table. `outer` is what its caption, headings and notes state."""

    def __init__(
        self, text: str, rows: Sequence[Segment], outer: Sequence[Measure], habits: Habits
    ) -> None:
        self._text, self._habits = text, habits
        body = [cell for row in rows for cell in row.cells if not cell.header]
        kinds = [(cell, content(cell.of(text))) for cell in body]
        self._counts = Counter((cell.column, kind) for cell, kind in kinds)
        figures = [cell for cell, kind in kinds if kind == "figure"]
        self._rows_with_figures = {cell.row for cell in figures}
        written = " ".join(cell.of(text) for cell in figures)
        self._comma = bool(_DECIMAL_COMMA.search(written) and not _DECIMAL_POINT.search(written))
        self._last_total = max((r.cells[0].row for r in rows if r.cells[0].total), default=-1)
        totals = (cell.column for row in rows for cell in row.cells if cell.header and cell.total)
        self._last_total_column = max(totals, default=-1)
        self._general = [*self._stated_in_headers(rows), *outer]
        self._column_units = self._units_by_column(figures)
        self._percent_rows = self._rows_in_percent(figures) | margins(text, figures, self._comma)
        headers = [cell.of(text) for row in rows for cell in row.cells if cell.header]
        self._names = " ".join(headers)
        priced = [cell for cell in figures if _PRICED.match(cell.of(text))]
        labels = (*(row.cells[0].of(text) for row in rows), *headers)
        accounts = any(m.scale and _BROKEN_DOWN.search(m.caption) for m in self._general)
        self._money = bool(priced) or accounts or any(map(ACCOUNTS.search, labels))
        self._itemised = self._is_itemised(rows, headers[1:], accounts)
        marked = (m for header in headers[1:] if (m := label_measure(header)) and m.money)
        if (priced and not self._column_units) or any(marked):
            # Where prices are marked, "Prices are in dollars" is not about the other numbers.
            self._general = [m for m in self._general if m.scale or m.parts or not m.money]
        # "Cell count is in thousands" is about one column, but sums of money share a measure.
        self._narrow = [
            measure
            for measure in self._general
            if measure.subject
            and not (measure.money or ACCOUNTS.search(measure.subject))
            and any(map(measure.names, headers[1:]))
        ]
        self._misplaced = self._misplaced_headers(figures)

    def read(self, row: Segment) -> Mentions:
        found: Mentions = [], []
        for cell in row.cells:
            numbers, dates = self._read_cell(cell, row)
            found[0].extend(numbers)
            found[1].extend(dates)
        return found

    def scale_word(self, cell: Cell, row: Segment) -> str | None:
        bare = read_value(without_footnote(cell.of(self._text)), cell.start, self._comma)
        numbers, _ = self._read_cell(cell, row)
        if not (bare and bare.value and numbers):
            return None
        return next((w for w, n in SCALES.items() if bare.value * n == numbers[0].value), None)

    def _stated_in_headers(self, rows: Sequence[Segment]) -> list[Measure]:
        """A measure in the corner, or alone in a row, holds for all columns."""
        top = [row.cells[0] for row in rows[: MOST_HEADER_ROWS + 2] if row.cells[0].column == 0]
        labels = [row.cells[0] for row in rows if not row.cells[0].header]
        # Above numbers of its own, as "Age (years)" is, the corner is only about them.
        numbered = sum(self._text[cell.start] in "0123456789<>$€£" for cell in labels)
        worded = self._counts[0, "figure"] <= len(labels) / 2
        found = []
        for cell in top:
            words = cell.of(self._text)
            words = as_scale(words) if cell.header else words
            alone = is_only_measure(words) and (cell.header or len(rows[cell.row].cells) == 1)
            measure = label_measure(words) if alone or cell.header else None
            if measure and (2 * numbered <= len(labels) or (measure.scale and (alone or worded))):
                found.append(replace(measure, caption=words))
        lone = [row.cells[0] for row in rows[:MOST_HEADER_ROWS] if len(row.cells) == 1]
        asides = (cell.of(self._text) for cell in lone if cell.header and cell.column)
        stated = (label_measure(words) for words in asides if is_only_measure(words))
        for row in rows[:MOST_HEADER_ROWS]:
            same = {cell.of(self._text) for cell in row.cells if cell.header and cell.column}
            if len(same) == 1 and row.cells[0].column and ONE_THOUSAND.match(words := same.pop()):
                found += filter(None, [label_measure(as_scale(words))])
        return [*found, *(measure for measure in stated if measure and measure.scale)]

    def _is_itemised(self, rows: Sequence[Segment], columns: Sequence[str], accounts: bool) -> bool:
        """Whether it only breaks down a sum of money. With `accounts`, its caption says which."""
        if any(nature(header) == "things" for header in columns):
            return accounts and not any(ACCOUNTS.search(h) or _COMPARED.search(h) for h in columns)
        captions = [measure for measure in self._general if measure.caption and measure.scale]
        labels = [row.cells[0].of(self._text) for row in rows if row.kind == "row"]
        mixed = any(_OVERVIEW.search(m.caption) for m in captions) or any(
            map(_HEADLINE.match, labels)
        )
        lines = any(measure.money for measure in captions) and not all(map(nature, labels))
        return not mixed and (accounts or lines)

    def _units_by_column(self, figures: Sequence[Cell]) -> dict[int, str]:
        """Accountants write "$" or "%" only in the first row, and again in totals."""
        columns: dict[int, list[Cell]] = {}
        for cell in figures:
            columns.setdefault(cell.column, []).append(cell)
        plain_rows = {cell.row for cell in figures if "%" not in cell.of(self._text)}
        units = {}
        for column, cells in columns.items():
            marks = [_PRICED.match(cell.of(self._text)) for cell in cells]
            symbols = {mark[1] for mark in marks if mark}
            sparing = 3 * sum(map(bool, marks)) <= 2 * len(marks) + 2 and not all(marks[:2])
            if marks[0] and len(symbols) == 1 and (sparing or len(marks) == 1):
                units[column] = currency_unit(symbols.pop())
            elif "%" in cells[0].of(self._text) and not symbols:
                closed = cells[-1].total and "%" in cells[-1].of(self._text)
                whole = _WHOLE.fullmatch(cells[0].of(self._text))
                if closed or whole or cells[0].row in plain_rows:
                    units[column] = "%"
        return units

    def _misplaced_headers(self, figures: Sequence[Cell]) -> set[tuple[int, Extent]]:
        """A header such as "% change" over a column of money belongs to another column."""
        tops = {(cell.column, cell.column_labels): cell for cell in reversed(figures)}
        return {
            (cell.column, label)
            for cell in tops.values()
            if _PRICED.match(cell.of(self._text))
            for label in cell.column_labels
            if (measure := label_measure(label.of(self._text)))
            and not (measure.money or measure.scale)
        }

    def _rows_in_percent(self, figures: Sequence[Cell]) -> set[int]:
        """Rows that open with a percentage, in a column that mostly has other amounts."""
        percentages = Counter(cell.column for cell in figures if "%" in cell.of(self._text))
        firsts = {cell.row: cell for cell in reversed(figures) if cell.column}
        return {
            row
            for row, cell in firsts.items()
            if "%" in cell.of(self._text)
            and 2 * percentages[cell.column] <= self._counts[cell.column, "figure"]
            and self._column_units.get(cell.column) != "%"
        }

    def _read_cell(self, cell: Cell, row: Segment) -> Mentions:
        whole = cell.of(self._text)
        words = without_footnote(whole)
        kind = content(words)
        if kind == "year" and self._is_year(cell):
            return read_year(words, cell.start)
        if cell.header and not cell.column and ONE_THOUSAND.match(words):
            return [], []
        if cell.header or (kind == "text" and self._is_label(cell, row)):
            return self._habits.read(without_zeros(words), cell.start)
        if kind == "nil":
            counted = self._counts[cell.column, "figure"] >= self._counts[cell.column, "text"]
            amounts = self._counts[cell.column, "figure"] or cell.row in self._rows_with_figures
            nil = read_nil(words, cell.start) if counted and amounts and cell.column else None
            return [measured(nil, words, self._place(cell, row))] if nil else [], []
        if self._is_identifier(cell, words):
            return [], []
        if (unit := self._elapsed_unit(cell)) and (
            elapsed := read_elapsed(words, cell.start, unit)
        ):
            return [elapsed], []
        value = read_value(words, cell.start, self._comma)
        # The full stop keeps "£19 (£18)" from being read as a row of accounts, with a negative.
        closed = f"{words}." if words.endswith(")") and words[0] != "(" else words
        numbers, dates = ([value], []) if value else self._habits.read(closed, cell.start)
        if not value and kind == "text" and re.search(r"[^\W\d]{4}", words):
            return numbers, dates
        place = self._place(cell, row)
        if _IN_MILLIONS.fullmatch(words) and len(numbers) == 1 and numbers[0].end < cell.end:
            numbers = [_as_millions(numbers[0], place)]
        around = " ".join((words, place.label, *place.headers))
        placed = (measured(number, number.of(self._text), place) for number in numbers)
        return [self._habits.local(number, around) for number in placed], dates

    def _elapsed_unit(self, cell: Cell) -> str | None:
        """What the 30 of 4:30 counts, in a column of lengths of time."""
        header = cell.column_labels[-1].of(self._text) if cell.column_labels else ""
        if _LENGTH_OF_TIME.search(header):
            return "second" if _BRIEF.search(self._names) else "minute"
        return "second" if header.lower() == "time" and _TRACKS.search(self._names) else None

    def _is_identifier(self, cell: Cell, words: str) -> bool:
        """Whether its digits name something, as those of a note, an order or a phone do."""
        header = cell.column_labels[-1].of(self._text) if cell.column_labels else ""
        label = cell.row_labels[-1].of(self._text) if cell.row_labels else ""
        note = header.lower() in ("note", "notes") and len(words) < 3
        named = note or _IDENTIFIER.fullmatch(header) or _IDENTIFIER.fullmatch(label)
        digits = sum(map(str.isdigit, words))
        long = (pattern for pattern, fewest in _LONG_IDENTIFIERS if digits >= fewest)
        dialled = any(own.fullmatch(header) or own.fullmatch(label) for own in long)
        return bool(
            (named or dialled) and _DIGITS.fullmatch(words) and not _ISO_DATE.fullmatch(words)
        )

    def _is_label(self, cell: Cell, row: Segment) -> bool:
        return any(label.start == cell.start for label in row.cells[-1].row_labels) or (
            len(row.cells) == 1
        )

    def _is_year(self, cell: Cell) -> bool:
        """2019 among amounts is an amount."""
        if cell.header:
            return True
        labels = [
            label.of(self._text) for label in (*cell.column_labels[-1:], *cell.row_labels[-1:])
        ]
        if any(_DATED.search(label) and not _RELATIVE.search(label) for label in labels):
            return True
        years, figures = self._counts[cell.column, "year"], self._counts[cell.column, "figure"]
        if cell.column == 0:
            return years >= figures
        if any(label_measure(label) or content(label) == "year" for label in labels):
            return False
        return not figures and (years > 2 or cell.row not in self._rows_with_figures)

    def _place(self, cell: Cell, row: Segment) -> Place:
        inside = [label.of(self._text) for label in cell.row_labels if label.start >= row.start]
        above = [label.of(self._text) for label in cell.row_labels if label.start < row.start]
        own_headers = (at for at in cell.column_labels if (cell.column, at) not in self._misplaced)
        headers = [label.of(self._text) for label in own_headers][::-1]
        # A column such as "Unit" gives each row's measure.
        units = [
            other.of(self._text)
            for other in row.cells[:4]
            if other.column_labels
            and _UNIT_COLUMN.fullmatch(other.column_labels[-1].of(self._text))
        ]
        if any((measure := label_measure(header)) and measure.scale for header in headers):
            units = []
        units = [unit for unit in units if not headers or self._is_for(unit, headers[0])]
        own = " ".join([*inside, *(f"({unit})" for unit in units)])
        usual = "%" if cell.row in self._percent_rows else self._column_units.get(cell.column)
        summed = cell.row <= self._last_total, cell.column < self._last_total_column
        general = [
            measure
            for measure in self._general
            if measure not in self._narrow
            or any(measure.names(header) or _COMPARED.search(header) for header in headers)
        ]
        section = " ".join(above[:1])
        return Place(own, headers, section, general, usual, self._money, *summed, self._itemised)

    def _is_for(self, unit: str, header: str) -> bool:
        """Whether a row's unit is that of this column: "kWh" is not for "Charge"."""
        if (measure := label_measure(f"({unit})")) and measure.money:
            counts = nature(header) not in (None, "each") or is_no_money(header)
            own = label_measure(header)
            return not (counts or (own and own.unit))
        is_sum = _SUM.fullmatch(header) and _QUANTITY.search(self._names)
        return not (is_sum or _CHARGE.search(header))


def _as_millions(number: NumberMention, place: Place) -> NumberMention:
    labels = (place.label, *place.headers, *(measure.caption for measure in place.general))
    if not any(map(_LARGE.search, labels)) or any(map(is_no_money, labels)):
        return number
    # Its unit is that of a bare number in its place, but its scale is its own.
    unit = measured(replace(number, unit=None), "1", place).unit
    value = scaled(number.value, SCALES["million"])
    return replace(number, end=number.end + 1, value=value, unit=unit)
