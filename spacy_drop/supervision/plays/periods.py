"""Which quarter a report has reached at each point, and which quarters a question asks about.

A report names a quarter once and then tells of it for several sentences.
"""

import re
from dataclasses import dataclass

from ...mentions import Extent
from ...problems.problem import Problem

OVERTIME = 5
_ORDINALS = {"first": 1, "1st": 1, "opening": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3}
_ORDINALS |= {"fourth": 4, "4th": 4, "final": 4, "last": 4}
_ORDINAL = "|".join(_ORDINALS)
_NAMED = re.compile(
    rf"\b({_ORDINAL})(?: (?:and|or) (?:the )?({_ORDINAL}))?[ -](quarter|period|half)s?\b"
    r"|\b(?:overtime|(?-i:OT))\b|\b(?:after (?:the )?)?half-? ?time\b|\bat the half\b"
    r"|\bafter (?:the )?(?:half|break|intermission)\b(?!-)",
    re.IGNORECASE,
)
_BARE = re.compile(
    r"\b(?:[Ii]n|into|of|through) the (first|second|third|fourth|1st|2nd|3rd|4th)\b"
    r"(?=[,.]| (?:with|when|as|after|to|on)\b)"
)
_HALF_ENDS = re.compile(
    r"\b(?:(?:at|into) (?:the )?half|half-? ?time (?:lead|score|deficit)|"
    r"(?:clos|end)(?:e|ed|ing)? (?:out )?the (?:first )?half)"
)
_TURN = re.compile(r"; |,? (?:but|yet|followed|then) |, (?:and|while) ")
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
    """The whole passage, in stretches of one quarter each. Empty if it names none."""
    changes = [(0, 1)]
    for sentence in problem.sentences[:-1]:
        words = sentence.of(problem.text)
        changes += _changes(words, sentence.start, changes[-1][1])
        if changes[-1][1] <= 2 and _HALF_ENDS.search(words):
            changes.append((sentence.end + 1, 3))
    ends = [min(start, problem.passage.end) for start, _ in changes[1:]] + [problem.passage.end]
    told = [Period(a, b, frozenset({q})) for (a, q), b in zip(changes, ends, strict=True) if a < b]
    return told if len(changes) > 1 else []


def _quarters(match: re.Match[str]) -> frozenset[int]:
    if not match[3]:
        words = match[0].lower()
        return frozenset({3, 4} if "after" in words else {1, 2} if "half" in words else {OVERTIME})
    named = {_ORDINALS[word.lower()] for word in match.groups()[:2] if word}
    if match[3].lower() == "half":
        return frozenset(q for n in named for q in ((1, 2) if n == 1 else (3, 4)))
    return frozenset(named)


def _opening(sentence: str, period: Period) -> int:
    """Where a sentence's first period begins: after any score that an earlier clause tells of."""
    turns = list(_TURN.finditer(sentence, 0, period.start))
    return turns[-1].end() if turns and "yard" in sentence[: turns[-1].start()] else 0


def _changes(sentence: str, shift: int, current: int) -> list[tuple[int, int]]:
    """A sentence's first period mostly holds from its start, a later one from its own clause."""
    named = named_periods(sentence)
    named += [Period(*m.span(), frozenset({_ORDINALS[m[1]]})) for m in _BARE.finditer(sentence)]
    changes, after = [], 0
    for period in sorted(named, key=lambda p: p.start):
        breaks = [m.end() for m in _CLAUSE.finditer(sentence, after, period.start)]
        start = (breaks[0] if breaks else period.start) if after else _opening(sentence, period)
        words = period.of(sentence).lower()
        if re.search(r"scoreless $", sentence[max(period.start - 10, 0) : period.start]):
            current = min(max(period.quarters) + 1, OVERTIME)
        elif "half" in words and period.quarters == {1, 2} and "first" not in words:
            current = max(current, 2)
        elif current not in period.quarters:
            current = min(period.quarters)
        changes.append((shift + start, current))
        after = period.end
    return changes
