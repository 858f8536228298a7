"""Holds answers against the kind that their question asks for, which the model can overlook."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..mentions import DateMention, NumberMention
from ..problems.problem import Problem
from ..records import Kind
from ..text.units import asked_unit
from .answers import ASKS_YEAR
from .interpreter import Derivation, Outcome
from .measures import dimension, is_money
from .operations import Type
from .values import Moment, Phrase, Quantity, Several, Truth, Value

EXPECTED: dict[str, Type] = {
    "number": Type.NUMBER | Type.NUMBERS | Type.TEXT,
    "percent": Type.NUMBER | Type.NUMBERS | Type.TEXT,
    "date": Type.DATE | Type.TEXT,
    "time": Type.DATE | Type.TEXT,
    "text": Type.TEXT | Type.TEXTS,
    "list": Type.TEXTS | Type.NUMBERS | Type.DATES | Type.TEXT,
    "yes-no": Type.TRUTH,
}
"""What a user can expect, and the types of the programs that may give it."""
_MISFIT = 0.02
"""What is left of the chance of a result of the wrong kind. It can still win, with no rival."""
_MOST_GAIN = 50
_SIZES = {"two": 2, "three": 3, "four": 4, "five": 5, "2": 2, "3": 3, "4": 4, "5": 5}
_ASKS_SIZE = re.compile(
    rf"(?:which|what|who|name|list)(?: are| were)?(?: the)?(?: top)? ({'|'.join(_SIZES)}) "
)
ASKS_COUNT = re.compile(r"\bhow many\b")
_ASKS_MINUS = re.compile(r"\b(?:minus|subtract(?:ed)?)\b", re.IGNORECASE)
_ASKS_WHEN = re.compile(r"\Awhen\b|\b(?:what|which) (?:year|date)\b")
_ASKS_TIME = re.compile(r"\bwhat time (?!period|frame|span|of (?:the )?year)")
_ASKS_WHETHER = re.compile(
    r"(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|must|should)\b"
    r"(?!.*\b(?:or|how|what|which|who|when|where|why)\b)"
)
_ASKS_WHAT = re.compile(r"(?:how|what|which|who|whose|where|why)\b[^,.;:?]*\??\Z")
_VAGUE = re.compile(
    r"\b(?:no|none|all|both|some|few|several|many|most|numerous|half|single|once|twice"
    r"|(?:ten|dozen|score|hundred|thousand|million|billion)s?)\b",
    re.IGNORECASE,
)
_OF_A_SHARE = ("product", "percent_of", "plus_percent", "minus_percent")
_RESTATES = re.compile(
    r"(?: [a-z]+){0,3}[, (]+(?:or|(?:which|that) (?:is|was)|equal to|representing"
    r"|an? (?:increase|rise|gain|decrease|fall|drop) of)(?: about| nearly| some)? "
)
_PERIODS = {"day", "week", "month", "year"}


def stated(value: Value) -> Value:
    """The amount or date that a span gives, or else the value itself."""
    return value.states if isinstance(value, Phrase) and value.states else value


def kind_of(value: Value) -> Kind:
    match stated(value):
        case Quantity():
            return "number"
        case Moment(seconds=seconds):
            return "date" if seconds is None else "time"
        case Truth():
            return "yes-no"
        case Several(members=members):
            return "list" if len(members) > 1 else kind_of(members[0])
    return "text"


def is_expected(value: Value, expect: str | None) -> bool:
    if expect == "percent":
        return isinstance(amount := stated(value), Quantity) and dimension(amount.unit) == "%"
    if expect == "text":
        return isinstance(value, Phrase) or kind_of(value) == "text"
    if expect == "list":
        return isinstance(value, Several)
    return expect in (None, kind_of(value))


def checked(outcomes: Sequence[Outcome], problem: Problem, expect: str | None) -> list[Outcome]:
    """Only what the user expects, with what the question does not ask for made unlikely.

    What is left takes over the chance of the results of other kinds.
    """
    kept = [o for o in outcomes if o.value is None or is_expected(o.value, expect)]
    whole, left = (sum(o.chance for o in some) for some in (outcomes, kept))
    gain = min(whole / left, _MOST_GAIN) if left else 1.0
    return [
        replace(o, chance=o.chance * gain * (_MISFIT if _is_misfit(o, problem) else 1))
        for o in kept
    ]


def _is_misfit(outcome: Outcome, problem: Problem) -> bool:
    return outcome.value is not None and (
        not _fits(outcome.value, problem)
        or (outcome.done[0].operation == "difference" and bool(_ASKS_MINUS.search(problem.asked)))
        or any(
            _squares_money(step)
            or _takes_own_share(step, problem)
            or _names_all_rivals(step, problem)
            for step in outcome.steps
        )
    )


def _squares_money(step: Derivation) -> bool:
    """As £600 × £450 does. It is not refused, since a count may be misread as money."""
    values = [one.value for one in step.operands if isinstance(one.value, Quantity)]
    units = {value.unit for value in values}
    squared = step.operation == "product" and len(units) == 1 and is_money(units.pop())
    return squared and not any(value.per for value in values)


def _takes_own_share(step: Derivation, problem: Problem) -> bool:
    """In "$350, or 12% of her pay", the two say the same, and 12% of $350 means nothing."""
    values = [one.value for one in step.operands if not one.operands and one.value.sources]
    shares = [value for value in values if isinstance(value, Quantity) and value.unit == "%"]
    if step.operation not in _OF_A_SHARE or len(values) != 2 or len(shares) != 1:
        return False
    first, second = sorted((value.sources[0] for value in values), key=lambda at: at.start)
    return bool(_RESTATES.fullmatch(problem.text, first.end, second.start))


def _names_all_rivals(step: Derivation, problem: Problem) -> bool:
    """The largest cell of a row is told from the others by its column, and not by that row."""
    rivals = step.operands[0].operands if step.operation == "relocate" else ()
    if not rivals or not isinstance(among := rivals[0].value, Several) or len(among.members) < 2:
        return False
    cells = [problem.document.cell_at(one.sources[0].start) for one in among.members]
    labels = [{*cell.row_labels, *cell.column_labels} if cell else set() for cell in cells]
    return any(one.overlaps(at) for one in set.intersection(*labels) for at in step.value.sources)


def _fits(value: Value, problem: Problem) -> bool:
    question = problem.asked.lower()
    if isinstance(value, Truth):
        return not _ASKS_WHAT.match(question)
    if _ASKS_WHETHER.match(question):
        return False
    if isinstance(value, Moment) and _ASKS_TIME.search(question):
        return value.seconds is not None
    if isinstance(value, Quantity):
        if ASKS_COUNT.search(question) and _is_year(value):
            return False
        # Years do not convert to days, so they are left as they were.
        units = {value.unit, asked_unit(question)}
        interval = all(isinstance(source, DateMention) for source in value.sources)
        return not (interval and len(units) == 2 and units <= _PERIODS)
    if ASKS_COUNT.search(question):
        return _tells_amount(value, problem)
    if isinstance(value, Several) and (size := _ASKS_SIZE.match(question)):
        return len(value.members) == _SIZES[size[1]]
    if isinstance(value, Moment) and ASKS_YEAR.search(question):
        return value.month is None
    if isinstance(value, Phrase) and value.text.isdigit() and _ASKS_WHEN.search(question):
        # The number of a flight or an invoice is no mention at all.
        return any(one.overlaps(value.sources[0]) for one in (*problem.dates, *problem.numbers))
    return True


def _is_year(value: Quantity) -> bool:
    years = (at for at in value.sources if isinstance(at, NumberMention) and at.kind == "year")
    return any(year.value == value.value for year in years)


def _tells_amount(value: Value, problem: Problem) -> bool:
    if isinstance(value, Phrase) and (value.text.isdigit() or _VAGUE.search(value.text)):
        return True
    amounts = [mention for mention in problem.numbers if mention.kind == "amount"]
    return any(mention.overlaps(source) for mention in amounts for source in value.sources)
