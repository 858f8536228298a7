"""Which programs a question's wording allows, each with the log of a prior belief.

Many programs reach a given number by accident. These rules keep most of them out of training.
"""

import re
from collections.abc import Iterator

from ..mentions import Extent, NumberMention
from ..problems.problem import Problem

_HIGH = r"longest|largest|highest|biggest|greatest|farthest|furthest|(?<!at )most|top|oldest"
_LOW = r"shortest|smallest|lowest|(?<!at )least|fewest|closest|youngest"
_RANK = re.compile(rf"\b(?:(second|2nd|third|3rd)[ -](?:to )?(?:the )?)?(?:({_HIGH})|{_LOW})\b")
FAR_RANK = re.compile(
    rf"\b(?:fourth|fifth|sixth|seventh|eighth|ninth|tenth|\d+th)[ -](?:{_HIGH}|{_LOW})\b", re.I
)
"""The search does not try these ranks, and would take them for the first."""
_RUNNER_UP = {"second": "second_", "2nd": "second_", "third": "third_", "3rd": "third_", None: ""}
_THRESHOLDS = {
    "between": r"(between|from) \S+( yards?)? ?(and|to|-) ?\S+",
    "at_least": r"at least \S+|\d\S*( \w+)? (or|and) (more|longer|over|greater|higher|above)",
    "at_most": r"(at most|within) \S+|\d\S*( \w+)? (or|and) (less|fewer|shorter|under|lower|below)",
    "above": r"(over|above|beyond|exceed\w*|(more|longer|greater|higher|larger|f.rther) than) \S+",
    "below": r"(under|below|inside|(less|fewer|shorter|lower|smaller) than) \S+",
}
_GAP = re.compile(
    r"\b(more|fewer|less|\w+er than|longer|shorter|larger|smaller|higher|lower|bigger|greater|"
    r"older|younger|f.rther|differ\w*|compared?|increase\w*|decrease\w*|drop\w*|gr[eo]wn?|rise|"
    r"rose|fall|fell|declin\w+|change\w*|improve\w*|separat\w+|margin|lead\w*|trail\w*|behind|"
    r"ahead|outnumber\w*|beat|gain\w*|reduc\w+|go (up|down)|gap|deficit)\b|\bby\W*$|^by |"
    r"\b(win|won|winning|lose|lost|losing|up|down) (by|against)\b"
)
_NEGATED = re.compile(r"\b(not|non|no|never|other than|except|besides|excluding|without)\b|n'?t\b")
_REMAINDER = re.compile(r"\b(left|remain\w*|surviv\w+|rest|other|need\w*|before|previous\w*)\b")
_JOINED = re.compile(r"\b(total|combined?|and|or|all|(al)?together|both|either|overall|two|sum)\b")
_PERCENT = re.compile(r"percent|per cent|%")
_SPAN_OF_TIME = re.compile(r"how many (?:\w+ ){0,2}?(year|month|week|day)s?\b|how (old|long)")
_MEASURED = re.compile(
    r"how many (\w+ ){0,2}?(yards?|points?|percent\w*|years?|months?|days?|dollars?|miles?)\b"
)
_MORE = r"more|larger|bigger|higher|greater|longer|most|largest|biggest|highest|longest"
_LESS = r"fewer|less|smaller|lower|shorter|least|fewest|smallest|lowest|shortest"
_DIRECTIONS = {
    "larger": re.compile(rf"\b({_MORE})\b"),
    "smaller": re.compile(rf"\b({_LESS})\b"),
    "earlier": re.compile(r"\b(first|earlier|earliest|before|sooner)\b"),
    "later": re.compile(r"\b(second|later|last|latest|after|recently|recent)\b"),
}


def ranks(words: str) -> list[str]:
    """The ranks named, in order: "second longest" is `second_max`."""
    return [_RUNNER_UP[m[1]] + ("max" if m[2] else "min") for m in _RANK.finditer(words.lower())]


def directions(words: str) -> list[str]:
    """The comparisons that the words outside a question's options ask for."""
    return [name for name, cue in _DIRECTIONS.items() if cue.search(words.lower())]


def threshold(problem: Problem) -> tuple[str, list[NumberMention]] | None:
    """A condition such as "over 30 yards", and its numbers."""
    for name, pattern in _THRESHOLDS.items():
        for match in re.finditer(pattern, problem.asked, re.IGNORECASE):
            at = problem.from_question(Extent(*match.span()))
            limits = [m for m in problem.numbers if m.overlaps(at) and m.kind == "amount"]
            if len(limits) == (2 if name == "between" else 1):
                return name, limits
    return None


def numeric_programs(problem: Problem, entities: tuple[Extent, ...]) -> dict[str, float]:
    """The programs allowed for a question whose answer is a number."""
    allowed: dict[str, float] = {}
    for program, belief in _numeric(problem, entities):
        allowed[program] = max(belief, allowed.get(program, belief))
    return allowed


def _numeric(problem: Problem, entities: tuple[Extent, ...]) -> Iterator[tuple[str, float]]:
    question = problem.asked.lower()
    condition = threshold(problem)
    joined, percent = bool(_JOINED.search(question)), bool(_PERCENT.search(question))
    countable = "how many" in question and not _MEASURED.search(question)
    gap = bool(_GAP.search(question)) and not (condition and not entities)
    if match := _SPAN_OF_TIME.search(question):
        yield from _time_programs(match[1] or match[2])
    if condition:
        kept = f"{condition[0]}(numbers{', number' * len(condition[1])})"
        yield f"count({kept})", 0.0
        yield f"sum({kept})", -2.0
    if _NEGATED.search(question):
        yield "complement(number)", 0.0 if percent else -1.5
        yield "complement(sum(numbers))", -1.0 if joined else -4.0
        yield "difference(number, number)", -4.0 if percent else -1.0
    if gap:
        yield from _gap_programs(problem, entities, countable)
    named = ranks(question)
    if named and not gap:
        yield f"{named[0]}(numbers)", 0.0
    if re.search(r"\b(average|mean)\b", question):
        yield "mean(numbers)", -1.0
    if percent:
        yield "complement(number)", -3.0
        yield "share(number, number)", -4.0
        yield "percent_change(number, number)", -4.0
    if re.search(r"times (as|more|\w+er)|ratio|\bper\b|\beach\b", question):
        yield "ratio(number, number)", -3.0
        yield "product(number, number)", -4.0
    yield "number", -3.0 if gap or named else -0.5
    if re.search(
        r"how many (different |of the )?(years|months|days) (are|were|had|have)", question
    ):
        yield "count(things)", -2.5
    if not entities or not gap:
        yield "sum(numbers)", -5.0 if gap else -0.5 if joined else -2.0
        yield "difference(number, number)", -1.5 if _REMAINDER.search(question) else -4.5
        if countable:
            yield "count(things)", -3.0 if gap else 0.0


def _time_programs(unit: str) -> Iterator[tuple[str, float]]:
    if unit in ("year", "old", "long"):
        yield "years_between(date, date)", -0.5 if unit == "old" else 1.0
        yield "age(date, date)", 1.0 if unit == "old" else -1.5
        yield "years_spanned(date, date)", -3.0
    else:
        yield f"{unit}s_between(date, date)", 1.0
    if unit == "day":
        yield "days_spanned(date, date)", -1.0


def _gap_programs(
    problem: Problem, entities: tuple[Extent, ...], countable: bool
) -> Iterator[tuple[str, float]]:
    named = [name for name in ranks(problem.asked) if not name.startswith("third")]
    sides = [ranks(entity.of(problem.text)) for entity in entities]
    if len(named) >= 2:
        yield f"difference({named[0]}(numbers), {named[1]}(numbers))", 0.5
    elif named and sides:
        first, second = (f"{named[0]}(numbers)" if side else "number" for side in sides)
        yield f"difference({first}, {second})", 0.5
    yield "difference(number, number)", -2.0 if named else 0.0
    if countable:
        yield "difference(count(things), count(things))", -1.5
    sums = [bool(_JOINED.search(entity.of(problem.text).lower())) for entity in entities]
    whole = bool(_JOINED.search(problem.asked.lower()))
    if sums:
        yield "difference(sum(numbers), number)", -1.5 if sums[0] else -5.0
        yield "difference(number, sum(numbers))", -1.5 if sums[1] or whole else -5.0
        yield "difference(sum(numbers), sum(numbers))", -3.5 if all(sums) else -7.0
