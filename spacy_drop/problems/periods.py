"""Which quarter a report has reached at each point, and which quarters a question asks about.

A report names a quarter once, and then tells of it for several sentences.
"""

import re
from dataclasses import dataclass

from ..mentions import Extent
from .problem import Problem

_ORDINALS = {"first": 1, "1st": 1, "opening": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3}
_ORDINALS |= {"fourth": 4, "4th": 4, "final": 4, "1": 1, "2": 2, "3": 3, "4": 4}
_ORDINAL = "|".join(word for word in _ORDINALS if not word.isdigit())
_NAMED = re.compile(
    rf"\b(?P<one>{_ORDINAL})(?: (?:and|or) (?:the )?(?P<other>{_ORDINAL}))?[ -]"
    r"(?P<part>quarter|period|half)s?\b|\b(?P<letter>[QH])(?P<digit>[1-4])\b",
    re.IGNORECASE,
)
_BARE = re.compile(
    r"\b(?:[Ii]n|into|of|through) the (first|second|third|fourth|1st|2nd|3rd|4th)\b"
    r"(?=[,.]| (?:with|when|as|after|to|on)\b)"
)
_CLAUSE = re.compile(r"[,;]| and | but | yet ")


@dataclass(frozen=True, slots=True)
class Period(Extent):
    quarters: frozenset[int]


def named_periods(text: str, shift: int = 0) -> list[Period]:
    return [Period(m.start() + shift, m.end() + shift, _quarters(m)) for m in _NAMED.finditer(text)]


def asked_period(problem: Problem) -> Period | None:
    """The period that the question is about, if it names just one."""
    named = named_periods(problem.asked, problem.question.start)
    return named[0] if len(named) == 1 else None


def told_periods(problem: Problem) -> list[Period]:
    """Stretches of prose, of one quarter each. A quarter holds to the end of its paragraph."""
    segments, told = problem.document.segments, list[Period]()
    shown = {segments[index].block for index in problem.shown}
    block, current = None, 0
    for segment in segments:
        if segment.block not in shown or segment.kind != "sentence":
            continue
        if segment.block != block:
            block, current = segment.block, 0
        changes = _changes(segment.of(problem.text), current)
        starts = [(0, current), *changes]
        ends = [*(start for start, _ in changes), segment.end - segment.start]
        told += [
            Period(segment.start + start, segment.start + end, frozenset({quarter}))
            for (start, quarter), end in zip(starts, ends, strict=True)
            if quarter and start < end
        ]
        current = starts[-1][1]
    return told


def _quarters(match: re.Match[str]) -> frozenset[int]:
    named = {_ORDINALS[word.lower()] for word in match.group("one", "other", "digit") if word}
    if (match["part"] or match["letter"])[0] in "hH":
        return frozenset(q for n in named for q in ((1, 2) if n == 1 else (3, 4)))
    return frozenset(named)


def _changes(sentence: str, current: int) -> list[tuple[int, int]]:
    """A sentence's first period holds from its start, and a later one from its own clause."""
    named = named_periods(sentence)
    named += [Period(*m.span(), frozenset({_ORDINALS[m[1]]})) for m in _BARE.finditer(sentence)]
    changes, after = [], 0
    for period in sorted(named, key=lambda p: p.start):
        breaks = [m.end() for m in _CLAUSE.finditer(sentence, after, period.start)]
        current = current if current in period.quarters else min(period.quarters)
        changes.append(((breaks[0] if breaks else period.start) if after else 0, current))
        after = period.end
    return changes
