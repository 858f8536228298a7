"""Exact evaluation of a program over the likeliest picks of its leaves."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import localcontext
from itertools import count
from math import prod

from ..mentions import Extent, NumberMention
from ..text.case import Case
from ..text.units import UNITS, asked_rate, asked_scale, asked_unit
from .arithmetic import in_unit
from .grammar import LEAVES, Program
from .operations import OPERATIONS
from .values import EXACT, Option, Phrase, Quantity, Several, Undefined, Value

BEAM = 12
"""Results kept at each node, after equal ones are merged."""
_MIN_SHARE = 1e-3
_MISSING = {
    "number": "The passage does not give a number that the question needs.",
    "date": "The passage does not give a date that the question needs.",
}
_NOT_FOUND = "The passage does not hold what the question asks for."

Picker = Callable[[str, int, Extent | None], Sequence[tuple[float, Value | None]]]
"""Given a leaf, its slot and the mention that a holder is to have: picks with their chances.
None is the null mention."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """A result, or the reason why there is none, with the steps that led to it."""

    chance: float
    value: Value | None
    steps: tuple[tuple[str, Value], ...] = ()
    declined: str | None = None


def run(
    program: Program, pick: Picker, case: Case, options: tuple[Extent, Extent] | None = None
) -> list[Outcome]:
    """The program's likeliest results, best first. `options` are the question's two."""
    with localcontext(EXACT):
        outcomes = _outcomes(program, pick, count(), None)
        return _merged([_finished(outcome, case, options) for outcome in outcomes])


def as_asked(quantity: Quantity, question: str) -> Quantity:
    """The quantity in the unit and scale that the question asks for."""
    value, unit = quantity.value, quantity.unit
    wanted = asked_unit(question)
    if _converts(unit, wanted):
        value, unit = in_unit(quantity, wanted), wanted
    scale = asked_scale(question)
    # Far smaller operands are in that scale already, as in "output (millions) was 3.5".
    sizes = [abs(m.value) for m in quantity.sources if isinstance(m, NumberMention)]
    if scale and unit != "%" and max([abs(value), *sizes]) * 100 >= scale:
        value /= scale
    return Quantity(value, unit, quantity.sources)


def _converts(unit: str | None, wanted: str | None) -> bool:
    source, target = UNITS.get(unit or ""), UNITS.get(wanted or "")
    return bool(source and target and source.dimension == target.dimension)


def _as_rate(ratio: Quantity, steps: Sequence[tuple[str, Value]], case: Case) -> Quantity:
    """A ratio in the units asked for: milligrams per kilogram, or per hour from minutes."""
    asked = asked_rate(case.asked) if steps[-1][0] == "ratio" else None
    if asked is None:
        return ratio
    operands = {step.sources: step for _, step in steps[:-1] if isinstance(step, Quantity)}
    second = operands[steps[-2][1].sources]
    first = operands[ratio.sources[: len(ratio.sources) - len(second.sources)]]
    # In "At 20 minutes per day, how long?" the rate is an operand, and not the answer.
    given = any(case.question.holds(source) for source in second.sources)
    if given or first.unit == second.unit or not _converts(second.unit, asked[1]):
        return ratio
    above = asked[0] if _converts(first.unit, asked[0]) else first.unit
    unit = f"{above}/{asked[1]}" if above in UNITS else None
    return Quantity(in_unit(first, above) / in_unit(second, asked[1]), unit, ratio.sources)


def _outcomes(
    node: Program, pick: Picker, slots: Iterator[int], anchor: Extent | None
) -> list[Outcome]:
    name = node.operation
    if name in LEAVES:
        picked = [
            Outcome(chance, None, (), _MISSING.get(name, _NOT_FOUND))
            if value is None
            else Outcome(chance, value, ((name, value),))
            for chance, value in pick(name, next(slots), anchor)
        ]
        return sorted(picked, key=lambda outcome: -outcome.chance)
    partial: list[tuple[Outcome, ...]] = [()]
    for argument in node.arguments:
        if argument.operation == "holder":
            slot = next(slots)
            partial = [
                (ranked, holder)
                for (ranked,) in partial
                for holder in _holders(argument, ranked, pick, slot)
            ]
        else:
            choices = _outcomes(argument, pick, slots, None)
            partial = [(*done, new) for done in partial for new in choices if _apart(done, new)]
    return _merged([_applied(name, arguments) for arguments in partial])


def _holders(leaf: Program, ranked: Outcome, pick: Picker, slot: int) -> list[Outcome]:
    if ranked.value is None:
        return [Outcome(1.0, None)]
    if not isinstance(ranked.value, Several):
        return _outcomes(leaf, pick, iter([slot]), ranked.value.sources[0])
    best = [_outcomes(leaf, pick, iter([slot]), m.sources[0])[0] for m in ranked.value.members]
    holders = Several(tuple(outcome.value for outcome in best if outcome.value))
    declined = next((outcome.declined for outcome in best if outcome.declined), None)
    return [Outcome(prod(o.chance for o in best), holders, (("holder", holders),), declined)]


def _apart(done: Sequence[Outcome], new: Outcome) -> bool:
    """Two operands never rest on the very same words."""
    if new.value is None or not new.value.sources:
        return True
    return all(old.value is None or old.value.sources != new.value.sources for old in done)


def _applied(name: str, arguments: Sequence[Outcome]) -> Outcome:
    chance = 1.0
    for argument in arguments:
        chance *= argument.chance
    steps = tuple(step for argument in arguments for step in argument.steps)
    if failed := next((a.declined for a in arguments if a.declined), None):
        return Outcome(chance, None, steps, failed)
    try:
        value = OPERATIONS[name].apply(*(argument.value for argument in arguments))
    except Undefined as reason:
        return Outcome(chance, None, steps, str(reason))
    return Outcome(chance, value, (*steps, (name, value)))


def _merged(outcomes: list[Outcome]) -> list[Outcome]:
    """Add up the chances of equal results, and keep the steps of the likeliest way to each."""
    groups: dict[object, list[Outcome]] = {}
    for outcome in sorted(outcomes, key=lambda o: -o.chance):
        key = outcome.declined if outcome.value is None else outcome.value.parts
        groups.setdefault(key, []).append(outcome)
    merged = [
        Outcome(sum(o.chance for o in group), group[0].value, group[0].steps, group[0].declined)
        for group in groups.values()
    ]
    merged.sort(key=lambda o: -o.chance)
    return [o for o in merged[:BEAM] if o.chance >= _MIN_SHARE * merged[0].chance]


def _finished(outcome: Outcome, case: Case, options: tuple[Extent, Extent] | None) -> Outcome:
    value, steps = outcome.value, outcome.steps
    if isinstance(value, Option):
        if options is None:
            return Outcome(outcome.chance, None, steps, "The question does not offer two options.")
        value = Phrase(options[value.index].of(case.text), value.sources)
        steps = (*steps[:-1], (steps[-1][0], value))
    elif isinstance(value, Quantity):
        converted = as_asked(_as_rate(value, steps, case), case.asked)
        if converted.value != value.value:
            value, steps = converted, (*steps, ("convert", converted))
    elif isinstance(value, Several):
        if not value.members:
            return Outcome(outcome.chance, None, steps, _NOT_FOUND)
        distinct = Several(tuple({m.parts[0].lower(): m for m in value.members}.values()))
        if distinct != value:
            value, steps = distinct, (*steps, ("distinct", distinct))
    return Outcome(outcome.chance, value, steps, outcome.declined)
