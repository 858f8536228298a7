"""Plans for questions that set two groups of plays apart."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...mentions import Extent
from ...problems.problem import Problem
from .. import cues, pointers
from .filters import Filter, described
from .plans import Plan, counted, joined, measured
from .report import Report

_GAP = re.compile(r"\b(more|fewer|less|longer|shorter|f[au]rther|differen\w+)\b")
_DIVIDES = (r" (than|compared (to|with)|versus|vs\.?) ", r" (and|over) ")
_OPENING = re.compile(r".*?\b(between|was|were|is|did) (the )?")
_BARE = re.compile(r"(in )?(the )?(first|second|third|fourth|1st|2nd|3rd|4th)( one)?\W*")
_PERIOD = re.compile(r"\b(quarter|half)\b")


def differences(problem: Problem, report: Report) -> Iterator[Plan]:
    asked = problem.asked.lower()
    if not _GAP.search(asked) or "points" in asked or not re.search(r"how |what", asked):
        return
    divide = next((m for pattern in _DIVIDES if (m := re.search(pattern, asked))), None)
    if divide is None or cues.threshold(problem):
        return
    first, second = (
        _side(problem, report, words) for words in (asked[: divide.start()], asked[divide.end() :])
    )
    if first is None or second is None:
        return
    opening = _OPENING.match(asked, 0, divide.start())
    halves = (
        Extent(opening.end() if opening else 0, divide.start()),
        Extent(divide.end(), len(asked.rstrip("?. "))),
    )
    named = pointers.compared(problem.asked)
    pair = tuple(map(problem.from_question, named or halves))
    for a, b in _shared(first, second):
        if re.search(r"yard|how much (longer|shorter)|length|distance", asked):
            terms = measured(a, report), measured(b, report)
        else:
            terms = counted(a, report), counted(b, report)
        if terms[0] and terms[1] and a != b:
            yield replace(
                joined("difference", terms[0], terms[1], pair), pair=pair if named else ()
            )


def _shared(first: Filter, second: Filter) -> Iterator[tuple[Filter, Filter]]:
    """Ways to fill each side from the other, from all that it leaves unsaid to only the kind."""
    a, b = first.completed(second), second.completed(first)
    yield a, b
    yield replace(a, order=first.order), replace(b, order=second.order)
    yield replace(first, kinds=a.kinds), replace(second, kinds=b.kinds)


def choices(problem: Problem, report: Report) -> Iterator[Plan]:
    options = pointers.options(problem.asked)
    if options is None:
        return
    outside = f"{problem.asked[: options[0].start]} {problem.asked[options[1].end :]}".lower()
    common = described(_PERIOD.sub("", outside), report, problem.text)
    if re.search(r"(first|second|third|fourth|1st|2nd|3rd|4th) (half|quarter)", outside):
        common = described(outside, report, problem.text)
    sides = [_side(problem, report, option.of(problem.asked).lower()) for option in options]
    directions = [name for name in cues.directions(outside) if name in ("larger", "smaller")]
    if common is None or not directions or "points" in outside:
        return
    filters = [side.completed(common) for side in sides if side]
    if len(filters) < 2 or filters[0] == filters[1]:
        return
    if re.search(r"longer|shorter", outside):
        order = "max" if "longer" in outside else "min"
        filters = [replace(wanted, order=wanted.order or order) for wanted in filters]
    if "yard" in outside or filters[0].order:
        terms = [measured(wanted, report) for wanted in filters]
    else:
        terms = [counted(wanted, report) for wanted in filters]
    if terms[0] and terms[1]:
        yield joined(directions[0], terms[0], terms[1], tuple(map(problem.from_question, options)))


def _side(problem: Problem, report: Report, words: str) -> Filter | None:
    """In "the first quarter or the third", the bare ordinal is a period too."""
    bare, period = _BARE.fullmatch(words), _PERIOD.search(problem.asked.lower())
    return described(f"{bare[3]} {period[0]}" if bare and period else words, report, problem.text)
