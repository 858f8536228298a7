"""Searches for the programs and groundings that reach a number."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import product
from typing import cast

from ...examples import Grounding
from ...mentions import Extent
from ...problems.problem import Problem
from ...programs.answers import as_asked
from ...programs.operations import OPERATIONS
from ...programs.selection import RANKS
from ...programs.trees import Program, parse
from ...programs.values import Quantity, Undefined
from ...text.units import UNITS, asked_scale, asked_unit
from .. import cues
from .operands import Operand, Way
from .scores import about_scores, one_score

_OPERANDS = {"number", "sum", "mean", "count", *RANKS}
_ORDERED = {"share", "percent_change", "ratio"}
_MAX_WAYS = 40
_HALF_CENT = Decimal("0.005")


def numeric_groundings(
    problem: Problem, answer: Decimal, entities: tuple[Extent, ...]
) -> Iterator[Grounding]:
    whole = Operand(problem, None)
    sides = (
        [Operand(problem, *entities), Operand(problem, *entities[::-1])]
        if entities
        else [whole] * 2
    )
    wanted = asked_unit(problem.asked)
    units = {m.unit for m in problem.numbers if m.unit and m.unit in UNITS}
    converts = bool(asked_scale(problem.asked)) or any(_convertible(u, wanted) for u in units)
    for name, belief in cues.numeric_programs(problem, entities).items():
        program = parse(name)
        if program.operation in _OPERANDS:
            ways = iter(whole.ways(program))
        else:
            operands = sides if len(program.arguments) == 2 else [whole]
            ways = _combined(program, operands, entities, None if converts else answer)
        for way in ways:
            if not isinstance(value := way.value, Quantity):
                continue
            if converts:
                value = as_asked(value, problem.asked)
            # DROP's answers have no sign.
            size = abs(value.value) if program.operation == "percent_change" else value.value
            if abs(size - answer) < _HALF_CENT:
                yield Grounding(name, way.picks, belief + way.weight)


def _convertible(unit: str, wanted: str | None) -> bool:
    return bool(wanted and unit != wanted and UNITS[unit].dimension == UNITS[wanted].dimension)


def _combined(
    program: Program, operands: list[Operand], entities: tuple[Extent, ...], gap: Decimal | None
) -> Iterator[Way]:
    """With `gap`, a difference is tried only on operands that far apart, which is much faster."""
    problem = operands[0].problem
    apply = OPERATIONS[program.operation].function
    choices = [
        operand.ways(argument)[: _MAX_WAYS if len(operands) == 2 else None]
        for operand, argument in zip(operands, program.arguments, strict=True)
    ]
    # With nothing to tell two like operands apart, the slots follow the passage's order.
    in_order = not entities and len(set(program.arguments)) == 1 and len(choices) == 2
    in_order = in_order and program.operation not in _ORDERED
    scores = about_scores(problem) and program.name == "difference(number, number)"
    found = _apart(gap, *choices) if gap is not None and program.operation == "difference" else None
    for ways in found or product(*choices):
        if len(ways) == 2 and not _compatible(*ways, in_order):
            continue
        try:
            value = apply(*(way.value for way in ways))
        except Undefined:
            continue
        weight = sum(way.weight for way in ways) / len(ways) - _mismatch(ways)
        weight += min(0.0, *(way.weight for way in ways)) / 2
        if scores:
            weight += 1.0 if one_score(problem, *value.sources) else -4.0
        yield Way(value, tuple(pick for way in ways for pick in way.picks), weight)


def _apart(gap: Decimal, firsts: list[Way], seconds: list[Way]) -> Iterator[tuple[Way, ...]]:
    by_value = defaultdict(list)
    for way in seconds:
        by_value[cast(Quantity, way.value).value].append(way)
    for way in firsts:
        value = cast(Quantity, way.value).value
        for wanted in sorted({value - gap, value + gap}):
            yield from ((way, other) for other in by_value[wanted])


def _compatible(first: Way, second: Way, in_order: bool) -> bool:
    a, b = first.value.sources, second.value.sources
    if not a or not b:
        return True
    return set(a).isdisjoint(b) and not (in_order and a[0].start > b[0].start)


def _mismatch(ways: tuple[Way, ...]) -> float:
    """A cost for operands of which only one is measured, as in 12% less 5."""
    measured = {w.value.unit in UNITS for w in ways if isinstance(w.value, Quantity)}
    return 2.0 * (len(measured) > 1)
