"""Finds the places in a problem's text that a written program refers to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, product

from ...document import Cell
from ...examples import TrainingExample
from ...mentions import Extent
from ...problems.problem import Problem
from .lines import Written
from .syntax import LIST, Call, Quotation, Term

Places = tuple[Extent, ...]
LISTS = (LIST, "column", "row")
_RANGE = re.compile(r"(\d+)_(\d+)")
_BEFORE, _AFTER = r"(?<![^\W_])(?<!\d[.,:])", r"(?![^\W_])(?![.,:]\d)"
_MOST_TRIED = 5000
_OUT_OF_LINE = 1000
"""In characters: the cost of a list's member that shares no row or column with the first."""


@dataclass(frozen=True)
class Finder:
    written: Written
    problem: Problem

    def located(self, extents: Sequence[Extent]) -> Places:
        """From offsets in the text as it was written."""
        own = TrainingExample(self.written.question, self.written.passage, (), reading=(*extents,))
        return own.located().reading

    def places(self, term: Term) -> Places:
        """Everywhere that one reference may mean."""
        if isinstance(term, Quotation):
            found = self._quoted(term.text)
        elif isinstance(term, Call) and term.name == "cell" and len(term.arguments) > 1:
            found = self._cells(term.arguments[:1], term.arguments[1:])
        elif isinstance(term, Call):
            raise ValueError(f"expected a quotation, and not {term.name}")
        elif offsets := _RANGE.fullmatch(term):
            found = self.located([Extent(int(offsets[1]), int(offsets[2]))])
        else:
            found = self.located([self.written.marks[term]] if term in self.written.marks else [])
        if not found:
            raise ValueError(f"the text has no {_shown(term)}")
        return found

    def members(self, terms: Sequence[Term]) -> list[Places]:
        """The references in a list, or the cells of a row or column without its totals."""
        found: list[Places] = []
        for term in terms:
            if not isinstance(term, Call) or term.name not in LISTS:
                found += [self.places(term)] if term != "?" else []
            elif term.name == LIST:
                found += self.members(term.arguments)
            else:
                found += [(cell,) for cell in self._line(term)]
        return found

    def one_each(self, members: Sequence[Places]) -> list[Extent]:
        """A different place for each member, as close together as they can be."""
        ways = (way for way in islice(product(*members), _MOST_TRIED) if len({*way}) == len(way))
        best = min(ways, key=self._scatter, default=None)
        if best is None:
            raise ValueError("the members of a list are ambiguous or repeated: quote their context")
        return list(best)

    def _scatter(self, way: Sequence[Extent]) -> int:
        cells = [self._cell_at(extent) for extent in way]
        rows, columns = ({c and getattr(c, side) for c in cells} for side in ("row", "column"))
        starts = [extent.start for extent in way] or [0]
        return max(starts) - min(starts) + _OUT_OF_LINE * min(len(rows), len(columns))

    def _cell_at(self, extent: Extent) -> Cell | None:
        inside = self.problem.passage.holds(extent)
        return self.problem.document.cell_at(extent.start) if inside else None

    def _quoted(self, quotation: str) -> Places:
        """In `"rent of {900}"`, only the braces' contents are meant."""
        parts = re.fullmatch(r"(.*)\{(.+)\}(.*)", quotation)
        before, meant, after = parts.groups() if parts else ("", quotation, "")
        before, body, after = (
            r"\s+".join(map(re.escape, re.split(" +", p))) for p in (before, meant, after)
        )
        text = f"{self.written.passage}\n{self.written.question}"
        whole = (_BEFORE * meant[:1].isalnum(), _AFTER * meant[-1:].isalnum())
        digits = (r"(?<!\d)(?<!\d[.,])", r"(?!\d)(?![.,]\d)")
        for (opening, closing), flags in ((whole, re.NOFLAG), (whole, re.I), (digits, re.I)):
            pattern = re.compile(f"{before}{opening}({body}){closing}{after}", flags)
            given = self.located([Extent(*match.span(1)) for match in pattern.finditer(text)])
            found = given or tuple(Extent(*m.span(1)) for m in pattern.finditer(self.problem.text))
            if found:
                return found
        return ()

    def _line(self, term: Call) -> Places:
        labels = term.arguments
        cells = self._cells(labels, ()) if term.name == "row" else self._cells((), labels)
        cells = tuple(cell for cell in cells if cell.table == cells[0].table)
        if term.name == "row":
            numbers = self.problem.numbers
            cells = tuple(c for c in cells if c.column and any(map(c.overlaps, numbers)))
        if len({getattr(cell, term.name) for cell in cells}) != 1:
            raise ValueError(f"{_shown(term)} names no {term.name}, or several: list the cells")
        parts = tuple(cell for cell in cells if not cell.total)
        if not parts and term.name == "column":  # itself a total, whose rows may have one too
            document = self.problem.document
            rows = (document.segments[document.segment_at(cell.start)] for cell in cells)
            parts = tuple(c for c, row in zip(cells, rows, strict=True) if not row.cells[0].total)
        return parts or cells

    def _cells(self, rows: Sequence[Term], columns: Sequence[Term]) -> tuple[Cell, ...]:
        """Those whose row has a cell with these words, under headers with those."""
        for exact in (True, False):
            found = tuple(
                cell
                for segment in self.problem.document.segments
                if segment.kind == "row" and self._has(segment.cells, rows, exact)
                for cell in segment.cells
                if self._has(cell.column_labels, columns, exact)
            )
            if found:
                return found
        return ()

    def _has(self, labels: Sequence[Extent], wanted: Sequence[Term], exact: bool) -> bool:
        texts = [label.of(self.problem.text).lower() for label in labels]
        words = [term.text.lower() if isinstance(term, Quotation) else str(term) for term in wanted]
        return all(any(w == text if exact else w in text for text in texts) for w in words)


def _shown(term: Term) -> str:
    if isinstance(term, Call):
        return f"{term.name}({', '.join(map(_shown, term.arguments))})"
    return f'"{term.text}"' if isinstance(term, Quotation) else f"mark {term}"
