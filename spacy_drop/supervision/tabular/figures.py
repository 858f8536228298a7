"""A document's tables as figures with names, and the series in which they can be compared."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import accumulate

from ...document import Cell
from ...document.contents import content
from ...mentions import Extent, NumberMention
from ...problems.problem import Problem
from .naming import CODE, RATE, UNIT, is_period, names_in, period_noun

Row = dict[int, Cell]
_TOTAL = re.compile(r"(?i)\b(?:(?:sub)?totals?|all|overall|both|career|average|canada|net)\b")
_NO_NOUN = re.compile(
    r"(?i)[^a-z ]|\b(?:metric|measure|indicator|characteristic|statistic|variable|kpi|end|unaudit)"
)
_ROUNDING = Decimal("0.005")


@dataclass(frozen=True, eq=False)
class Figure:
    cell: Cell
    number: NumberMention
    labels: tuple[Extent, ...]
    names: tuple[str, ...]
    """One for each label: the row's, and then the column's."""
    row_names: int


@dataclass(frozen=True)
class Series:
    """Figures whose names differ only at `place`, in the text's order."""

    members: tuple[Figure, ...]
    place: int
    totals: tuple[Figure, ...]
    noun: str
    """What each member is, or nothing if the table does not say."""

    @property
    def names(self) -> list[str]:
        return [member.names[self.place] for member in self.members]

    @property
    def down(self) -> bool:
        return self.place < self.members[0].row_names

    @property
    def timed(self) -> bool:
        return all(map(is_period, self.names))

    @property
    def total(self) -> Figure | None:
        """The one that its members add up to."""
        whole = sum((member.number.value for member in self.members), Decimal(0))
        return next((t for t in self.totals if is_near(whole, t.number.value)), None)

    @property
    def has_subtotal(self) -> bool:
        """Whether a member is the sum of some beside it, though its name does not say so."""
        values = [member.number.value for member in self.members]
        return any(
            abs(value) > 20 and n and is_near(run, value)
            for at, value in enumerate(values)
            for side in (values[at + 1 :], values[:at][::-1])
            for n, run in enumerate(accumulate(side))
        )


@dataclass(frozen=True)
class Table:
    problem: Problem
    rows: tuple[Row, ...]
    """Those below the headers, sections too."""

    def text(self, extent: Extent) -> str:
        return extent.of(self.problem.text)

    def header(self, column: int) -> str:
        labels = next((row[column].column_labels for row in self.rows if column in row), ())
        return " ".join(dict.fromkeys(self.text(label).strip(" :*") for label in labels))

    @cached_property
    def records(self) -> list[Row]:
        """The rows but for totals, in a table with no sections."""
        rows = [row for row in self.rows if not all(cell.total for cell in row.values())]
        return rows if all(len(row) > 1 and 0 in row for row in rows) else []

    @cached_property
    def key(self) -> int | None:
        """The column that tells the records apart: a name if there is one, or else a number."""

        def texts(column: int) -> set[str]:
            return {self.text(row[column]).lower() for row in self.records if column in row}

        unique = [c for c in range(3) if self.records and len(texts(c)) == len(self.records)]
        named = [c for c in unique if all(content(t) != "figure" and len(t) < 50 for t in texts(c))]
        ranks = {"1", "2", "3"} <= {text.rstrip(".") for text in texts(0)}
        ranks = ranks and not re.match(r"(?i)week|game|round|day|stage", self.header(0))
        return 0 if 0 in unique and not ranks else next(iter(named), None)

    def row_labels(self, row: Row, cell: Cell) -> tuple[Extent, ...]:
        return (row[self.key],) if self.key in row and self.key is not None else cell.row_labels

    @cached_property
    def figures(self) -> list[Figure]:
        """The cells that are one amount."""
        found = []
        for row in self.rows:
            for cell in row.values():
                number, down = self._numbers.get(cell.start), self.row_labels(row, cell)
                if number and down and cell.column_labels and cell.column > (self.key or 0):
                    left, top = self._named(down), self._named(cell.column_labels)
                    labels, names = (*left.values(), *top.values()), (*left, *top)
                    found += [Figure(cell, number, labels, names, len(left))] if left else []
        return found

    def _named(self, labels: Sequence[Extent]) -> dict[str, Extent]:
        return {name: at for at in labels for name in names_in(self.text(at)) if name}

    @cached_property
    def _numbers(self) -> dict[int, NumberMention]:
        cells = {cell.start: cell for row in self.rows for cell in row.values()}
        return {
            n.start: n
            for n in self.problem.numbers
            if n.kind == "amount" and (cell := cells.get(n.start))
            if content(self.text(cell)) == "figure" and cell.end - n.end < 8
        }

    @cached_property
    def series(self) -> list[Series]:
        groups: dict[tuple[int, int, bool, object], list[Figure]] = defaultdict(list)
        for figure in self.figures:
            for place in range(len(figure.names)):
                line = figure.cell.column if place < figure.row_names else figure.cell.row
                others = figure.names[:place], figure.names[place + 1 :]
                groups[place, line, place < figure.row_names, others].append(figure)
        return [s for key, group in groups.items() for s in self._series(group, key[0])]

    def _is_section(self, label: Extent) -> bool:
        return any(len(row) == 1 and label.overlaps(*row.values()) for row in self.rows)

    def _series(self, group: list[Figure], place: int) -> Iterator[Series]:
        first = group[0]
        down = place < first.row_names
        totals = [f for f in group if _TOTAL.search(f.names[place])]
        members = [f for f in group if f not in totals]
        if not down and sum(is_period(f.names[place]) for f in members) > 1:
            members = [f for f in members if is_period(f.names[place])]
        names = [f.names[place] for f in members]
        if len(members) < 2 or max(Counter(names).values()) > 1:
            return
        if len({(f.number.unit, bool(RATE.search(f.names[place]))) for f in members}) > 1:
            return
        noun = ""
        if all(map(is_period, names)):
            if len({len(re.findall(r"\d{4}", name)) for name in names}) > 1:
                return  # "2014-2018" is no year among years
            noun = period_noun(names[0]) if len({*map(period_noun, names)}) == 1 else "period"
        elif down and self.key is not None:
            noun = self.header(self.key).lower()
        elif down and place and self._is_section(first.labels[place - 1]):
            # Under a statement's heading stand unlike things, and it has a column for each period.
            statement = any(map(is_period, first.names[first.row_names :]))
            noun = "" if statement else first.names[place - 1].lower()
        if _NO_NOUN.search(noun) or UNIT.fullmatch(noun) or len(noun.split()) > 3:
            noun = ""
        charted = noun in ("single", "song", "album", "title")  # places in charts, mostly
        if not charted and not any(
            CODE.search(name) for n, name in enumerate(first.names) if n != place
        ):
            yield Series(tuple(members), place, tuple(totals), noun)


def tables_of(problem: Problem) -> list[Table]:
    rows: dict[int, list[Row]] = defaultdict(list)
    for segment in problem.document.segments:
        if segment.kind == "row" and segment.cells:
            rows[segment.cells[0].table].append({cell.column: cell for cell in segment.cells})
    return [Table(problem, tuple(own)) for own in rows.values()]


def is_near(first: Decimal, second: Decimal) -> bool:
    """Equal but for rounding."""
    return abs(first - second) <= _ROUNDING * abs(second)
