"""The one way from what a leaf picked to its value."""

import re
from collections.abc import Sequence

from ..mentions import DateMention, Extent, NumberMention
from ..problems.problem import Problem
from ..problems.samples import completed
from .operations import Type
from .trees import LEAVES
from .values import Moment, Phrase, Quantity, Several, Value

_NUMERIC_ENDS = "0123456789%"
_MOST_OTHER_WORDS = 4
"""Beside its number, in a span that still states an amount: "about 25 days of leave"."""
_NAME = re.compile(r"\b[A-Z][a-z]+")


def mentions_for(leaf: str, problem: Problem) -> Sequence[NumberMention | DateMention]:
    """What a leaf of numbers or dates chooses among."""
    return problem.dates if LEAVES[leaf].member is Type.DATE else problem.numbers


def value_of(leaf: str, picked: Sequence[Extent], problem: Problem) -> Value | None:
    """None is a single leaf's "nothing". A leaf of numbers or dates picks among the mentions."""
    whole = completed(picked, problem) if LEAVES[leaf].is_list else picked
    return shown_value_of(leaf, whole, problem)


def shown_value_of(leaf: str, picked: Sequence[Extent], problem: Problem) -> Value | None:
    """Without the rows of a long table that the picks stand for, which are slow to read."""
    values = [_value(extent, leaf, problem) for extent in picked]
    if LEAVES[leaf].is_list:
        return Several(tuple(values))
    return values[0] if values else None


def _value(picked: Extent, leaf: str, problem: Problem) -> Value:
    if LEAVES[leaf].member is not Type.TEXT:
        assert isinstance(picked, NumberMention | DateMention)
        return _mentioned(picked, problem)
    span, text = Extent(picked.start, picked.end), picked.of(problem.text)
    stated = _stated(span, problem)
    figure = leaf == "span" or (leaf == "things" and problem.document.cell_at(span.start))
    if isinstance(stated, Quantity) and figure and _is_bare(span, stated, problem):
        return stated
    return Phrase(text, (span,), stated)


def _mentioned(mention: NumberMention | DateMention, problem: Problem) -> Quantity | Moment:
    line = problem.line_of(mention)
    if isinstance(mention, NumberMention):
        return Quantity(mention.value, mention.unit, (mention,), line, mention.per)
    year = mention.implied_year if mention.year is None else mention.year
    clock = (mention.seconds, mention.utc_offset, mention.quarter)
    return Moment(
        year, mention.month, mention.day, mention.of(problem.text), (mention,), *clock, line
    )


def _stated(span: Extent, problem: Problem) -> Quantity | Moment | None:
    dates = [date for date in problem.dates if date.overlaps(span)]
    amounts = [n for n in problem.numbers if n.overlaps(span) and n.kind == "amount"]
    if len(dates) + len(amounts) != 1:
        return None
    mention = dates[0] if dates else amounts[0]
    if dates and not span.holds(mention):  # the year alone of a date
        return None
    before = problem.text[span.start : max(mention.start, span.start)]
    after = problem.text[min(mention.end, span.end) : span.end]
    others = len(re.findall(r"\w+", f"{before} {after}"))
    named = _NAME.search(before) and not before.islower() and len(before.split()) == 1
    if others > (1 if dates else _MOST_OTHER_WORDS) or (named and not after and not dates):
        return None  # "Tier 2" is a name
    return _mentioned(mention, problem)


def _is_bare(span: Extent, amount: Quantity, problem: Problem) -> bool:
    """Whether the span is only a figure, to be given in full. Words keep their spelling."""
    (mention,) = amount.sources
    if re.match(r"0\d", span.of(problem.text)):
        return False
    cell = problem.passage.holds(span) and problem.document.cell_at(span.start)
    if cell and not any(map(str.isalpha, cell.of(problem.text))):
        return True
    whole = mention.holds(span) and span.end == mention.end
    return whole and problem.text[span.end - 1] in _NUMERIC_ENDS
