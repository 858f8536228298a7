"""Exact evaluation of a program over the likeliest picks of its leaves."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal, localcontext
from itertools import count
from math import prod

from ..mentions import Extent
from .operations import OPERATIONS, Operation
from .trees import LEAVES, Program
from .values import EXACT, Quantity, Several, Undefined, Value

BEAM = 12
"""Results kept at each node, after equal ones are merged."""
_MIN_SHARE = 1e-3
_MISSING = {
    "number": "The passage does not give a number that the question needs.",
    "date": "The passage does not give a date that the question needs.",
}
NOT_FOUND = "The passage does not hold what the question asks for."

Picker = Callable[[str, int, Extent | None], Sequence[tuple[float, Value | None]]]
"""Given a leaf, its place among the leaves, and the mention that a holder is to have: picks with
their chances. None is "nothing"."""


@dataclass(frozen=True, slots=True)
class Derivation:
    """A value, and how it came about."""

    operation: str
    value: Value
    operands: tuple["Derivation", ...] = ()

    def walk(self) -> Iterator["Derivation"]:
        """Every step, each after its operands."""
        for operand in self.operands:
            yield from operand.walk()
        yield self


@dataclass(frozen=True, slots=True)
class Outcome:
    """A result, or the reason why there is none."""

    chance: float
    done: tuple[Derivation, ...] = ()
    """The result's derivation, or else those of the operands that were found."""
    declined: str | None = None
    missing: int | None = None
    """The leaf that found nothing, if that is the reason."""

    @property
    def value(self) -> Value | None:
        return None if self.declined else self.done[0].value

    @property
    def steps(self) -> list[Derivation]:
        return [step for derivation in self.done for step in derivation.walk()]

    def then(self, operation: str, value: Value) -> "Outcome":
        return replace(self, done=(Derivation(operation, value, self.done),))


def run(
    program: Program, pick: Picker, operations: Mapping[str, Operation] = OPERATIONS
) -> list[Outcome]:
    """The program's likeliest results, best first."""
    with localcontext(EXACT):
        return _Run(pick, operations, count()).outcomes(program)


def merged(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Add up the chances of equal results, and keep the steps of the likeliest way to each."""
    groups: dict[object, list[Outcome]] = {}
    for outcome in sorted(outcomes, key=lambda o: -o.chance):
        value = outcome.value
        key = (value.parts, _unit(value)) if value else (outcome.declined, outcome.missing)
        groups.setdefault(key, []).append(outcome)
    best = [replace(same[0], chance=sum(o.chance for o in same)) for same in groups.values()]
    best.sort(key=lambda o: -o.chance)
    return [o for o in best[:BEAM] if o.chance >= _MIN_SHARE * best[0].chance]


def _unit(value: Value) -> str | None:
    return value.unit if isinstance(value, Quantity) else None


@dataclass(frozen=True)
class _Run:
    pick: Picker
    operations: Mapping[str, Operation]
    places: Iterator[int]

    def outcomes(self, node: Program) -> list[Outcome]:
        if node.is_constant:
            return [Outcome(1.0).then("constant", Quantity(Decimal(node.operation)))]
        if node.operation in LEAVES:
            return self._picked(node.operation, next(self.places), None)
        operation = self.operations[node.operation]
        ways: list[tuple[Outcome, ...]] = [()]
        for argument in node.arguments:
            ways = sorted(ways, key=lambda way: -prod(o.chance for o in way))[: BEAM**2]
            if argument.operation == "holder":
                place = next(self.places)
                ways = [(held, holder) for (held,) in ways for holder in self._holders(held, place)]
            else:
                choices = self.outcomes(argument)
                reuse = operation.reuses
                ways = [(*way, new) for way in ways for new in choices if reuse or _apart(way, new)]
        return merged([_applied(operation, way) for way in ways])

    def _picked(self, leaf: str, place: int, anchor: Extent | None) -> list[Outcome]:
        picked = [
            Outcome(chance, (), _MISSING.get(leaf, NOT_FOUND), place)
            if value is None
            else Outcome(chance, (Derivation(leaf, value),))
            for chance, value in self.pick(leaf, place, anchor)
        ]
        return sorted(picked, key=lambda outcome: -outcome.chance)

    def _holders(self, held: Outcome, place: int) -> list[Outcome]:
        value = held.value
        if value is None:
            return [Outcome(1.0, (), held.declined, held.missing)]
        if not isinstance(value, Several):
            return self._picked("holder", place, next(iter(value.sources), None))
        best = [self._picked("holder", place, member.sources[0])[0] for member in value.members]
        chance = prod(outcome.chance for outcome in best)
        if failed := next((outcome for outcome in best if outcome.declined), None):
            return [replace(failed, chance=chance)]
        holders = Several(tuple(outcome.value for outcome in best if outcome.value))
        return [Outcome(chance).then("holder", holders)]


def _apart(way: Sequence[Outcome], new: Outcome) -> bool:
    """Two operands never rest on the very same words."""
    if new.value is None or not new.value.sources:
        return True
    return all(old.value is None or old.value.sources != new.value.sources for old in way)


def _applied(operation: Operation, operands: Sequence[Outcome]) -> Outcome:
    found = Outcome(prod(o.chance for o in operands), tuple(d for o in operands for d in o.done))
    if failed := next((operand for operand in operands if operand.declined), None):
        return replace(found, declined=failed.declined, missing=failed.missing)
    try:
        return found.then(operation.name, operation(*(done.value for done in found.done)))
    except Undefined as reason:
        return replace(found, declined=str(reason))
