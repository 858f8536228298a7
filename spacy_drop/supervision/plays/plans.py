"""A program with the exact picks of its leaves, and the parts that such plans are made of."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...examples import Grounding, Pick
from ...mentions import Extent
from ...programs.selection import PLACES
from .filters import Filter
from .report import Play, Report

TOUCHDOWN, FIELD_GOAL = 7, 3
"""In points, with every touchdown's extra point taken as made."""
POINTS = f"add(product(count(things), {TOUCHDOWN}), product(count(things), {FIELD_GOAL}))"


@dataclass(frozen=True, slots=True)
class Plan:
    program: str
    picks: tuple[Pick, ...]
    plays: tuple[Play, ...]
    slots: tuple[Extent | None, ...] = ()
    pair: tuple[Extent, ...] = ()

    @property
    def grounding(self) -> Grounding:
        return Grounding(self.program, self.picks)


def things(extents: Sequence[Extent]) -> Pick:
    return Pick(tuple((Extent(at.start, at.end),) for at in extents))


def numbers(plays: Sequence[Play]) -> Pick:
    return Pick.of(*(play.yards for play in plays if play.yards))


def counted(wanted: Filter, report: Report) -> Plan:
    plays = tuple(wanted.plays(report))
    return Plan("count(things)", (things([play.thing for play in plays]),), plays)


def measured(wanted: Filter, report: Report, otherwise: str = "sum") -> Plan | None:
    """The yards of the play that the filter's order singles out, else of all its plays."""
    plays = tuple(wanted.plays(report))
    pick = numbers(plays)
    if not pick.chosen:
        return None
    if wanted.order == "third":  # no operation takes that place, so it is one number
        pick = numbers(plays[2:3])
        return Plan("number", (pick,), plays) if pick.chosen else None
    if wanted.order in PLACES:
        place = PLACES[wanted.order]
        if not all(play.yards is not None for play in (plays[: place + 1] or plays[-1:])):
            return None
    if not wanted.order and len(plays) == 1:
        return Plan("number", (pick,), plays)
    return Plan(f"{wanted.order or otherwise}(numbers)", (pick,), plays)


def joined(operation: str, first: Plan, second: Plan, pair: tuple[Extent, ...]) -> Plan:
    name = f"{operation}({first.program}, {second.program})"
    return Plan(name, first.picks + second.picks, first.plays + second.plays, pair, pair)
