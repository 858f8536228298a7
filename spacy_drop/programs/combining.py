"""A template's operation: computes a decomposition's result from its subanswers, exactly."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal, localcontext
from typing import cast

from ..text.case import Case
from ..text.units import UNITS
from .arithmetic import in_unit
from .decomposition import Node
from .grammar import parse
from .interpreter import BEAM, Outcome, run
from .subanswers import Picks
from .templates import Pair, Template
from .values import EXACT, Quantity, Several, Value


def combine(
    tree: Node,
    program: str,
    read: Sequence[Picks],
    registered: Mapping[str, Template],
    case: Case,
    options: Pair | None = None,
) -> list[Outcome]:
    """The likeliest results. `read` has the picks for each of the tree's leaves, in order."""
    picks = iter(read)
    if tree.registered:
        return _outcomes(tree, picks, registered)
    # The interpreter runs the classifier's own program, with our operands as its leaves.
    parsed = parse(program)
    slots = [
        _outcomes(n, picks, registered) for n in (tree.operands if parsed.compares else [tree])
    ]
    outcomes = run(parsed, lambda _, i, __: [(o.chance, o.value) for o in slots[i]], case, options)
    behind = {id(outcome.value): outcome.steps for slot in slots for outcome in slot}
    return [
        replace(o, steps=tuple(s for step in o.steps for s in behind.get(id(step[1]), [step])))
        for o in outcomes
    ]


def _outcomes(
    node: Node, picks: Iterator[Picks], registered: Mapping[str, Template]
) -> list[Outcome]:
    """What can fill one leaf of a program: a subanswer, a sum's terms or a user's result."""
    if not node.operands:
        missing = f"The passage does not give a {node.operation} that the question needs."
        return [
            Outcome(chance, value, ((node.operation, value),))
            if value
            else Outcome(chance, None, (), missing)
            for chance, value in next(picks)
        ]
    ways = [Outcome(1.0, Several(()))]
    for operand in node.operands:
        choices = _outcomes(operand, picks, registered)
        # A sum counts no mention twice. A user's template may, as with one price for two goods.
        ways = _best(
            [_joined(w, new) for w in ways for new in choices if node.registered or _apart(w, new)]
        )
    if node.registered:
        return _best([_applied(registered[node.operation], way) for way in ways])
    return ways


def _apart(way: Outcome, new: Outcome) -> bool:
    return not isinstance(way.value, Several) or new.value not in way.value.members


def _joined(way: Outcome, new: Outcome) -> Outcome:
    chance, steps = way.chance * new.chance, way.steps + new.steps
    if isinstance(way.value, Several) and new.value:
        return Outcome(chance, Several((*way.value.members, new.value)), steps)
    return Outcome(chance, None, steps, way.declined or new.declined)


def _best(outcomes: list[Outcome]) -> list[Outcome]:
    """Add up the chances of equal results, and keep the likeliest few."""
    groups: dict[Value | str | None, list[Outcome]] = defaultdict(list)
    for outcome in sorted(outcomes, key=lambda o: -o.chance):
        groups[outcome.value or outcome.declined].append(outcome)
    merged = [replace(same[0], chance=sum(o.chance for o in same)) for same in groups.values()]
    return sorted(merged, key=lambda o: -o.chance)[:BEAM]


def _applied(template: Template, way: Outcome) -> Outcome:
    if not isinstance(way.value, Several):
        return way
    with localcontext(EXACT):
        numbers = _in_like_units(cast(Sequence[Quantity], way.value.members))
        try:
            result = template.combine([number.value for number in numbers])
        except ArithmeticError:
            result = None
    if not isinstance(result, Decimal | int | None):
        raise TypeError(
            f"The combine of the template {template.name} must give a Decimal, an int or None, "
            f"not {type(result).__name__}."
        )
    if result is None or not Decimal(result).is_finite():
        reason = f"The template {template.name} has no result for these numbers."
        return Outcome(way.chance, None, way.steps, reason)
    units = {number.unit for number in numbers} - {None}
    unit = template.unit or (units.pop() if len(units) == 1 else None)
    value = Quantity(Decimal(result), unit, way.value.sources)
    return Outcome(way.chance, value, (*way.steps, (template.name, value)))


def _in_like_units(numbers: Sequence[Quantity]) -> list[Quantity]:
    """Each length in the unit of the first length, and so on for every dimension."""
    first: dict[object, str] = {}
    converted = []
    for number in numbers:
        if number.unit and number.unit in UNITS:
            unit = first.setdefault(UNITS[number.unit].dimension, number.unit)
            number = Quantity(in_unit(number, unit), unit, number.sources)
        converted.append(number)
    return converted
