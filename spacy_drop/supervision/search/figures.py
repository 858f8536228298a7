"""A problem's amounts, each with its place and with how well its labels match the question."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from ...document import Cell
from ...examples import Pick
from ...mentions import Extent, NumberMention
from ...problems.matching import terms
from ...problems.problem import Problem
from .expressions import Expression

_DIGITS = re.compile(r"\d[\d,]*(?:\.\d+)?|\.\d+")
_YEAR = re.compile(
    r"(?<![\d,.])(?:19|20)\d\d(?!\d)|(?<=\bF)\d\d\b|(?<=\bFY)\d\d(?![0-9]{2})|(?<=FY )\d\d\b"
)
_ASKING = frozenset(terms("change percentage average difference amount value many much year ratio"))
_NEAR = 70
"""In characters: the words of a sentence that name one of its numbers."""
_IN_QUESTION = 4.0


@dataclass(frozen=True)
class Figure:
    mention: NumberMention
    written: Decimal
    """Its digits alone, with no sign or scale."""
    cell: Cell | None
    line: int
    years: tuple[int | None, int | None]
    """Those that its column and its row name."""
    relevance: float
    """As a log of odds. The weights were set by hand on TAT-QA's and FinQA's train splits."""

    @property
    def leaf(self) -> Expression:
        return Expression("number", pick=Pick.of(self.mention))


@lru_cache(maxsize=8)
def figures_of(problem: Problem) -> tuple[Figure, ...]:
    asked, years = frozenset(terms(problem.asked)), years_in(problem.asked)
    amounts = (mention for mention in problem.numbers if mention.kind == "amount")
    return tuple(_figure(mention, problem, asked, years) for mention in amounts)


def years_in(text: str) -> list[int]:
    return [int(year) if len(year) == 4 else 2000 + int(year) for year in _YEAR.findall(text)]


def kinship(one: Figure, other: Figure) -> float:
    """How much likelier two figures are to meet in an operation, for where they stand."""
    unlike = -2.0 * ((one.mention.unit == "%") != (other.mention.unit == "%"))
    if one.line == other.line:
        return unlike + 3.5
    if one.cell and other.cell and one.cell.table == other.cell.table:
        return unlike + (3.0 if one.cell.column == other.cell.column else -0.5)
    return unlike + (1.5 if abs(one.line - other.line) == 1 else 0.5)


def is_earlier(one: Figure, other: Figure) -> bool:
    """Whether their labels say so."""
    pairs = zip(one.years, other.years, strict=True)
    return next((a < b for a, b in pairs if a and b and a != b), False)


def _figure(
    mention: NumberMention, problem: Problem, asked: frozenset[str], years: list[int]
) -> Figure:
    digits = _DIGITS.findall(mention.of(problem.text))
    written = Decimal(digits[0].replace(",", "")) if len(digits) == 1 else abs(mention.value)
    line = problem.sentence_of(mention)
    if problem.question.holds(mention):
        return Figure(mention, written, None, line, (None, None), _IN_QUESTION)
    cell = problem.document.cell_at(mention.start)
    if cell:
        column, row = (_joined(own, problem) for own in (cell.column_labels, cell.row_labels))
        name = _joined(cell.row_labels[-1:], problem)
        match = 3 * _covered(name, asked) + 3 * _covering(f"{row} {column}", asked)
        labelling = cell.header or bool(re.search("[a-z]{4}", cell.of(problem.text))) * (
            not cell.column
        )
        match += 1.5 * _covered(column, asked) + 0.7 * cell.total - 3 * labelling
        own = (max(years_in(column), default=None), max(years_in(row), default=None))
    else:
        sentence = problem.sentences[line]
        start, end = mention.start - _NEAR, mention.end + _NEAR // 2
        near = problem.text[max(start, sentence.start) : min(end, sentence.end)]
        match = 3 * _covering(sentence.of(problem.text), asked) + 3 * _covering(near, asked) - 0.5
        named = set(years_in(sentence.of(problem.text)))
        own = (named.pop() if len(named) == 1 else None, None)
    return Figure(mention, written, cell, line, own, match + _timely(own, years))


def _timely(own: Iterable[int | None], asked: list[int]) -> float:
    named = [year for year in own if year]
    if not named or not asked:
        return 0.0
    if set(named) & set(asked):
        return 1.0
    # "The change in 2019" needs 2018, and "from 2017 to 2019" may.
    return -0.5 if any(min(asked) - 1 <= year <= max(asked) for year in named) else -2.0


def _joined(labels: Iterable[Extent], problem: Problem) -> str:
    return " ".join(label.of(problem.text) for label in labels)


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(term for term in terms(text) if not term[0].isdigit())


def _covered(label: str, asked: frozenset[str]) -> float:
    """The share of a label's words that the question has."""
    return len(_words(label) & asked) / max(len(_words(label)), 1)


def _covering(label: str, asked: frozenset[str]) -> float:
    """The share of the question's words that a label has."""
    wanted = {term for term in asked - _ASKING if not term[0].isdigit()}
    return len(_words(label) & wanted) / max(len(wanted), 1)
