"""Turns a program's result into the answer, in the unit, scale and sign that the question asks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import localcontext

from ..mentions import Extent, NumberMention
from ..problems.names import full_name
from ..problems.problem import Problem
from ..text.units import UNITS, asked_rate, asked_scale, asked_unit
from .interpreter import NOT_FOUND, Derivation, Outcome, merged
from .measures import converts, dimension, in_unit, is_money
from .operations import OPERATIONS
from .values import EXACT, Moment, Option, Phrase, Quantity, Several

Options = tuple[Extent, Extent]
"""The two things that a question offers, in the problem's text."""
ASKS_YEAR = re.compile(r"\b(?:what|which) year\b", re.IGNORECASE)
_ASKS_FALL = re.compile(
    r"\b(?:f[ae]ll(?:s|en|ing)?|drop(?:s|ped)?|decreas\w+|declin\w+|reduc(?:e[ds]?|tion)|cut"
    r"|shr[iau]nk|contract(?:ed|ion)|dip(?:ped)?|slip(?:ped)?|narrow(?:ed)?|down|lower|less|fewer"
    r"|smaller|cheaper|shorter|below|under|sav(?:ed?|ing)|discount|off|markdown|los[et])\b",
    re.IGNORECASE,
)
_ASKS_SIGN = re.compile(
    r"\b(?:change[ds]?|increase[ds]?|growth|gr[eo]w|r[io]se|negative|signed)\b", re.IGNORECASE
)
_ASKS_LOSS = re.compile(
    r"\A(?!.*\b(?:income|profit|earnings|gain|surplus|inflow|better|worse|improv)\w*)"
    r".*\b(?:loss(?:es)?|deficits?|outflows?)\b",
    re.IGNORECASE,
)
_BY_MAGNITUDE = ("larger", "smaller", "exceeds", "falls_below", "reaches", "within")
_PER_ROUND_NUMBER = re.compile(r"(?:\bper |/ ?)(?:100|1,?000|hundred|thousand)", re.IGNORECASE)
_SIGNED = ("change", "percent_change")
_SMALL_COINS = {"cent": "$", "penny": "£"}


def as_answers(
    outcomes: Sequence[Outcome], problem: Problem, options: Options | None = None
) -> list[Outcome]:
    with localcontext(EXACT):
        return merged([_answer(outcome, problem, options) for outcome in outcomes])


def as_asked(quantity: Quantity, question: str) -> Quantity:
    """The quantity in the unit and scale that the question asks for."""
    value, unit = quantity.value, quantity.unit
    wanted = asked_unit(question)
    if wanted == "pound" and is_money(unit):
        wanted = "£"
    if wanted is None and len(quantity.sources) > 1 and abs(value) >= 100:
        wanted = _SMALL_COINS.get(unit or "")  # 220 miles at 45p
    if converts(unit, wanted):
        value, unit = in_unit(quantity, wanted), wanted
    scale = asked_scale(question)
    # Far smaller operands are in that scale already, as in "output (millions) was 3.5".
    sizes = [abs(m.value) for m in quantity.sources if isinstance(m, NumberMention)]
    if scale and dimension(unit) != "%" and max([abs(value), *sizes]) * 100 >= scale:
        value /= scale
    return replace(quantity, value=value, unit=unit)


def _answer(outcome: Outcome, problem: Problem, options: Options | None) -> Outcome:
    if outcome.value and _ASKS_LOSS.search(problem.asked):
        outcome = _by_size(outcome)
    value = outcome.value
    if isinstance(value, Option):
        if options is None:
            return replace(outcome, declined="The question does not offer two options.")
        chosen = Phrase(options[value.index].of(problem.text), value.sources)
        return replace(outcome, done=(replace(outcome.done[0], value=chosen),))
    if isinstance(value, Several):
        return _listed(outcome, value, problem)
    if isinstance(value, Quantity):
        return _amount(outcome, value, problem)
    if isinstance(value, Phrase):
        return _phrase(outcome, value, problem)
    computed = isinstance(value, Moment) and outcome.done[0].operation.startswith("date_")
    if computed and isinstance(value, Moment) and value.month and ASKS_YEAR.search(problem.asked):
        year = Moment(value.year, None, None, str(value.year), value.sources)
        return outcome.then("convert", year) if value.year else outcome
    return outcome


def _by_size(outcome: Outcome) -> Outcome:
    """Of two losses that the accounts give as negative, the smaller is the one nearer to zero."""
    last = outcome.done[0]
    losses = [o for o in last.operands if isinstance(o.value, Quantity) and o.value.value < 0]
    if last.operation not in _BY_MAGNITUDE or len(losses) != 2:
        return outcome
    sizes = tuple(Derivation("size", OPERATIONS["size"](loss.value), (loss,)) for loss in losses)
    value = OPERATIONS[last.operation](*(size.value for size in sizes))
    return replace(outcome, done=(Derivation(last.operation, value, sizes),))


def _amount(outcome: Outcome, value: Quantity, problem: Problem) -> Outcome:
    question, last = problem.asked, outcome.done[0]
    asks_fall = _ASKS_FALL.search(question) and not _ASKS_SIGN.search(question)
    if last.operation in _SIGNED and value.value < 0 and asks_fall:
        outcome = outcome.then("size", value := replace(value, value=-value.value))
    elif last.operation == "product" and _PER_ROUND_NUMBER.search(question):
        # In "litres per 100 km", the constant does not turn litres into centilitres.
        factors = (one.value for one in last.operands if one.value.sources)
        unit = next((factor.unit for factor in factors if isinstance(factor, Quantity)), None)
        if converts(unit, value.unit):
            value = replace(value, unit=unit)
            outcome = replace(outcome, done=(replace(last, value=value),))
    elif last.operation == "ratio":
        value = _as_rate(last, value, problem)
    converted = as_asked(value, question)
    same = isinstance(outcome.value, Quantity) and converted.value == outcome.value.value
    return outcome if same else outcome.then("convert", converted)


def _as_rate(ratio: Derivation, value: Quantity, problem: Problem) -> Quantity:
    """A ratio in the units asked for: milligrams per kilogram, or per hour from minutes."""
    asked, (first, second) = asked_rate(problem.asked), (one.value for one in ratio.operands)
    if not (asked and isinstance(first, Quantity) and isinstance(second, Quantity)):
        return value
    # In "At 20 minutes per day, how long?" the rate is an operand, and not the answer.
    given = any(problem.question.holds(source) for source in second.sources)
    if given or first.unit == second.unit or not converts(second.unit, asked[1]):
        return value
    above = asked[0] if converts(first.unit, asked[0]) else first.unit
    unit = f"{above}/{asked[1]}" if above in UNITS else None
    return Quantity(in_unit(first, above) / in_unit(second, asked[1]), unit, value.sources)


def _phrase(outcome: Outcome, value: Phrase, problem: Problem) -> Outcome:
    if outcome.done[0].operation == "relocate":
        # A holder is picked beside its number, where a report often gives only the surname.
        name = full_name(value.sources[0], problem)
        return (
            outcome.then("full_name", Phrase(name.of(problem.text), (name,))) if name else outcome
        )
    if isinstance(value.states, Quantity):
        converted = as_asked(value.states, problem.asked)
        if converted.value != value.states.value:
            return outcome.then("convert", converted)
    return outcome


def _listed(outcome: Outcome, value: Several, problem: Problem) -> Outcome:
    if not value.members:
        return replace(outcome, declined=NOT_FOUND)
    distinct = Several(tuple({m.parts[0].lower(): m for m in value.members}.values()))
    outcome = outcome if distinct == value else outcome.then("distinct", distinct)
    if len(distinct.members) == 1 and isinstance(only := distinct.members[0], Quantity):
        return _amount(
            replace(outcome, done=(replace(outcome.done[0], value=only),)), only, problem
        )
    return outcome
