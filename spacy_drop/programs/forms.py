"""Holds results against the form that their question asks for, which the model can overlook."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ..mentions import DateMention
from ..text.case import Case
from ..text.names import full_name
from ..text.units import asked_unit
from .interpreter import Outcome
from .values import Moment, Phrase, Quantity, Several, Value

_MISFIT = 0.02
"""What is left of the chance of a result in the wrong form. It can still win, with no rival."""
_SIZES = {"two": 2, "three": 3, "four": 4, "five": 5, "2": 2, "3": 3, "4": 4, "5": 5}
_ASKS_SIZE = re.compile(
    rf"(?:which|what|who|name|list)(?: are| were)?(?: the)?(?: top)? ({'|'.join(_SIZES)}) "
)
_ASKS_COUNT = re.compile(r"\bhow many\b")
_ASKS_YEAR = re.compile(r"\b(?:what|which) year\b")
_VAGUE = re.compile(
    r"\b(?:no|none|all|both|some|few|several|many|most|numerous|half|single|once|twice"
    r"|(?:ten|dozen|score|hundred|thousand|million|billion)s?)\b",
    re.IGNORECASE,
)
_PERIODS = {"day", "week", "month", "year"}


def formed(outcomes: Iterable[Outcome], case: Case) -> list[Outcome]:
    """With people named in full, and results in the wrong form made unlikely."""
    return [
        replace(o, chance=o.chance * _MISFIT) if o.value and not _fits(o.value, case) else o
        for o in (_named_in_full(outcome, case) for outcome in outcomes)
    ]


def _named_in_full(outcome: Outcome, case: Case) -> Outcome:
    """A holder is picked beside its number, where a report often gives only the surname."""
    held = isinstance(outcome.value, Phrase) and outcome.steps[-1][0] == "relocate"
    if held and outcome.value and (name := full_name(outcome.value.sources[0], case)):
        value = Phrase.of(name, case.text)
        return replace(outcome, value=value, steps=(*outcome.steps, ("full_name", value)))
    return outcome


def _fits(value: Value, case: Case) -> bool:
    question = case.asked.lower()
    if isinstance(value, Quantity):
        # Years do not convert to days, so they are left as they were.
        units = {value.unit, asked_unit(question)}
        interval = all(isinstance(source, DateMention) for source in value.sources)
        return not (interval and len(units) == 2 and units <= _PERIODS)
    if _ASKS_COUNT.search(question):
        return _tells_amount(value, case)
    if isinstance(value, Several) and (size := _ASKS_SIZE.match(question)):
        return len(value.members) == _SIZES[size[1]]
    if isinstance(value, Moment) and _ASKS_YEAR.search(question):
        return value.month is None
    return True


def _tells_amount(value: Value, case: Case) -> bool:
    if isinstance(value, Phrase) and (value.text.isdigit() or _VAGUE.search(value.text)):
        return True
    amounts = [mention for mention in case.numbers if mention.kind == "amount"]
    return any(mention.overlaps(source) for mention in amounts for source in value.sources)
