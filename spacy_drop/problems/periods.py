"""Which quarter a report has reached at each point, and which quarters a question asks about.

A report names a quarter once, and then tells of it for several sentences.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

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
    segments = problem.document.segments
    shown = {segments[index].block for index in problem.shown}
    prose = (one for one in segments if one.block in shown and one.kind == "sentence")
    paragraphs = (list(own) for _, own in groupby(prose, lambda one: one.block))
    return [period for sentences in paragraphs for period in _told(sentences, problem.text)]


def _told(sentences: Sequence[Extent], text: str) -> Iterator[Period]:
    changes = [(sentences[0].start, 0)]
    for sentence in sentences:
        found = _changes(sentence.of(text), changes[-1][1])
        changes += [(sentence.start + start, quarter) for start, quarter in found]
    # A paragraph that goes through the quarters in order opens in the first.
    if len(changes) > 1 and changes[1][1] < changes[-1][1]:
        changes[0] = (changes[0][0], 1)
    ends = [*(start for start, _ in changes[1:]), sentences[-1].end]
    for (start, quarter), end in zip(changes, ends, strict=True):
        if quarter and start < end:
            yield Period(start, end, frozenset({quarter}))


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
