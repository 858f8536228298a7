"""Searches for the programs of WikiTableQuestions, among those that a question's words support."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from random import Random

from ...datasets import Item, read_items
from ...document.cells import read_value
from ...examples import TrainingExample
from ...mentions import Extent
from ...metrics.strict import strict_match
from .naming import CODE, ORDER, stems, with_synonyms
from .pages import WrittenPage, cell_name, with_options

_SHORT, _LONGEST = 1800, 4000
"""In characters of cells: the length that a table is cut to if it can be, and the most kept."""
_UNSUPPORTED = re.compile(
    r"\b(?:not|no|other|besides|except|same|different|unique|distinct|between|since|until|but|each"
    r"|alphabetical\w*|long|span|either|both|without|second|third|twice|once|apart|aside)\b|n't"
)
_HIGH = re.compile(r"\b(?:most|more|(?:high|larg|great|bigg|tall|long|heavi|deep)(?:er|est))\b")
_LOW = re.compile(r"\b(?:least|less|(?:low|small|few|short|light)(?:er|est))\b")
_COMPARING = re.compile(r"\b(?:\w{3,}est|best|better|worst|worse|than|above|below|over|under|or)\b")
_COUNTING = re.compile(r"\b(?:how many|number of|total|count)\b")
_NUMBER = r"\$?(?P<limit>\d[\d,]*(?:\.\d+)?(?: million)?%?)"
_LIMITS = {
    "at_least": (rf"at least {_NUMBER}", rf"{_NUMBER}(?: \w+)? or (?:more|higher|above|greater)"),
    "at_most": (rf"(?:at most|no more than) {_NUMBER}", rf"{_NUMBER}(?: \w+)? or (?:less|fewer)"),
    "above": (rf"(?:(?:more|greater|higher|larger|taller) than|over|above) {_NUMBER}",),
    "below": (rf"(?:(?:less|fewer|lower|smaller) than|under|below) {_NUMBER}",),
}


def examples(data: Path) -> Iterator[TrainingExample | None]:
    rng = Random(0)
    return (wtq_example(item, rng) for item in read_items(data / "wtq_train.tsv"))


def wtq_example(item: Item, rng: Random) -> TrainingExample | None:
    assert item.page
    rows, answer = item.page.rows, item.answers[0]
    search = _Search(item.question, answer, rows)
    if len({*map(len, rows)}) > 1 or not (ways := list(search.ways())):
        return None
    # The rows that no program picks can go, as long as the search then finds as much.
    used = {int(row) for _, program in ways for row in re.findall(r"r(\d+)c\d", program)}
    spare = [row for row in search.body if row not in used]
    rng.shuffle(spare)
    kept = dict(enumerate(rows))
    while spare and _length(list(kept.values())) > _SHORT:
        del kept[spare.pop()]
    search = replace(search, rows=tuple(kept.values()))
    if _length(search.rows) > _LONGEST:
        return None
    page = WrittenPage.of(replace(item.page, rows=tuple(kept.values())), rng)
    gold = " ; ".join(str(_value(p)) if _value(p) is not None else p for p in answer)
    found = (
        page.ask(question, program, "=" if program.startswith(("larger", "smaller")) else gold)
        for question, program in search.ways()
    )
    return next(filter(None, found), None)


def _length(rows: Sequence[Sequence[str]]) -> int:
    return sum(len(cell) + 3 for row in rows for cell in row)


def _value(text: str) -> Decimal | None:
    number = read_value(text.strip(), 0)
    return number.value if number else None


@dataclass(frozen=True)
class _Search:
    question: str
    answer: Sequence[str]
    rows: Sequence[Sequence[str]]

    @cached_property
    def body(self) -> list[int]:
        rows = enumerate(self.rows)
        return [n for n, row in rows if n and not re.search(r"(?i)\btotals?\b", " ".join(row[:2]))]

    @cached_property
    def _limit(self) -> tuple[str, re.Match[str]] | None:
        forms = ((name, form) for name, own in _LIMITS.items() for form in own)
        return next(((n, m) for n, form in forms if (m := re.search(form, self.question))), None)

    @cached_property
    def _mentions(self) -> dict[Extent, list[tuple[int, int]]]:
        """The question's longest phrases that are a whole cell, each with those cells."""
        found: dict[Extent, list[tuple[int, int]]] = {}
        limit = Extent(*self._limit[1].span()) if self._limit else Extent(0, 0)
        for row in self.body:
            for column, cell in enumerate(self.rows[row]):
                text = re.sub(r"\s*\(.*\)|[\"*†]", "", " ".join(cell.lower().split()))
                if text in self.question and stems(text) and len(text) > 1:
                    match = re.search(rf"(?<!\w){re.escape(text)}(?=s?(?!\w))", self.question)
                    if match and not limit.overlaps(at := Extent(*match.span())):
                        found.setdefault(at, []).append((row, column))
        longest = (at for at in found if not any(o != at and o.holds(at) for o in found))
        return {at: found[at] for at in sorted(longest, key=lambda at: at.start)}

    @cached_property
    def _rest(self) -> str:
        """The question without the cells and the limit that it names."""
        rest = self.question.replace(self._limit[1][0], " ") if self._limit else self.question
        for at in self._mentions:
            rest = rest.replace(at.of(self.question), " ")
        return rest

    @cached_property
    def _named(self) -> list[int]:
        """The columns of numbers whose headers it names best."""
        unit = self._limit[1][0] if self._limit else ""
        asked = with_synonyms(stems(f"{self._rest} {unit}")) - stems("number")
        fits = {
            column: (len(stems(header) & asked), -len(stems(header) - asked))
            for column, header in enumerate(self.rows[0])
            if stems(header) & asked and not CODE.search(header)
            if 2 * len(self._numbered(self.body, column)) > len(self.body)
        }
        # "Total" is as often a word of the question as the name of a column.
        fits = {c: f for c, f in fits.items() if self.rows[0][c].lower() != "total"} or fits
        return [column for column, fit in fits.items() if fit == max(fits.values())]

    def _numbered(self, rows: Sequence[int], column: int) -> dict[int, Decimal]:
        return {r: value for r in rows if (value := _value(self.rows[r][column])) is not None}

    def _answers(self, row: int) -> list[int]:
        cells = enumerate(self.rows[row])
        return [column for column, cell in cells if strict_match([cell], self.answer)]

    def ways(self) -> Iterator[tuple[str, str]]:
        """The question with its marks, and a program."""
        rest, named = self._rest, [{r for r, _ in cells} for cells in self._mentions.values()]
        if _UNSUPPORTED.search(rest) or ORDER.search(rest) or re.search(r"\d", rest):
            return
        rows = sorted(set(self.body).intersection(*named))
        if len(named) == 2 and not rows and not self._limit:
            yield from self._on_two(sorted(named[0]), sorted(named[1]))
        elif rows and self._limit:
            name, match = self._limit
            marked = (
                f"{match.string[: match.start(1)]}{{t {match[1]}}}{match.string[match.end(1) :]}"
            )
            for column in self._named if _COUNTING.search(rest) else ():
                if not (_HIGH.search(rest) or _LOW.search(rest) or _COMPARING.search(rest)):
                    yield marked, f"count({name}({self._list(rows, column)}, t))"
        elif rows:
            yield from ((self.question, program) for program in self._on_rows(rows))

    def _list(self, rows: Sequence[int], column: int) -> str:
        cells = (cell_name(r, column) for r in rows if re.search(r"\d", self.rows[r][column]))
        return f"[{' '.join(cells)}]"

    def _on_rows(self, rows: list[int]) -> Iterator[str]:
        rest, mentioned = self._rest, {c for cells in self._mentions.values() for _, c in cells}
        rank = "max" if _HIGH.search(rest) else "min" if _LOW.search(rest) else None
        if rank and len(rows) > 1 and not re.search(r"\b(?:than|or|difference)\b", rest):
            for column in self._named:
                values = self._numbered(rows, column)
                best = (max if rank == "max" else min)(values.values(), default=None)
                winners = [row for row, value in values.items() if value == best]
                program = f"{rank}({self._list(rows, column)})"
                for own in self._answers(winners[0])[:1] if len(winners) == 1 else ():
                    holder = cell_name(winners[0], own)
                    yield program if own == column else f"relocate({program}, {holder})"
        if rank or _COMPARING.search(rest) or "differen" in rest:
            return
        counting = _COUNTING.search(rest)
        if len(rows) == 1 and mentioned:
            columns = [c for c in self._answers(rows[0]) if c not in mentioned]
            columns = [c for c in columns if c in self._named] or ([] if counting else columns)
            yield from (cell_name(rows[0], column) for column in columns if len(columns) == 1)
        elif "average" in rest or (counting and self._named):
            operation = "mean" if "average" in rest else "sum"
            yield from (f"{operation}({self._list(rows, column)})" for column in self._named)
        elif counting and mentioned and tuple(self.answer) == (str(len(rows)),):
            cells = next(iter(self._mentions.values()))
            counted = {row: cell_name(row, column) for row, column in cells if row in rows}
            yield f"count(things({' '.join(counted.values())}))"
        elif mentioned and len(self.answer) == len(rows):
            for column in set(range(len(self.rows[0]))) - mentioned:
                if strict_match([self.rows[row][column] for row in rows], self.answer):
                    yield f"things({' '.join(cell_name(row, column) for row in rows)})"

    def _on_two(self, firsts: list[int], seconds: list[int]) -> Iterator[tuple[str, str]]:
        rest, (first, second) = self._rest, self._mentions
        marked, high = with_options(self.question, first, second), _HIGH.search(rest)
        for column in self._named:
            a, b = cell_name(firsts[0], column), cell_name(seconds[0], column)
            values = self._numbered([*firsts, *seconds], column)
            if len(firsts + seconds) > 2 or len(values) < 2:
                pass
            elif re.search(r"difference|how (?:many|much) (?:more|less|fewer|\w+er)\b", rest):
                yield marked, f"difference({a}, {b})"
            elif " or " in self.question[first.end : second.start] and (high or _LOW.search(rest)):
                winner = (max if high else min)(values, key=values.__getitem__)
                option = first if winner in firsts else second
                if strict_match([option.of(self.question)], self.answer):
                    yield marked, f"{'larger' if high else 'smaller'}({a}, {b})"
            if re.search(r"combined|total|together|\bsum\b", rest) and not high:
                yield self.question, f"sum({self._list(sorted(values), column)})"
