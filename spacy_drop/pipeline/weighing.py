"""Pools the candidates' chances by answer."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..metrics.drop import normalise
from ..programs.composition import is_composable
from ..programs.forms import stated
from ..programs.trees import COMPOSED, parse
from ..programs.values import Moment, Quantity
from .candidates import Candidate

_JOINS = re.compile(r",? and |, ")
_FOR_LISTS = 5
"""A list is shown in place of the span that joins its members, unless that much less likely."""


@dataclass(frozen=True)
class Way:
    """A candidate, with its chance among all."""

    chance: float
    candidate: Candidate


@dataclass(frozen=True)
class Pooled:
    """An answer or a decline, with the ways to it."""

    ways: Sequence[Way]

    @property
    def chance(self) -> float:
        return sum(way.chance for way in self.ways)

    @property
    def best(self) -> Candidate:
        return max(self.ways, key=_preference).candidate


@dataclass(frozen=True)
class Verdict:
    answers: list[Pooled]
    """Best first."""
    decline: Pooled

    def chance_of(self, candidate: Candidate) -> float:
        """Of the answer that it gives."""
        return sum(one.chance for one in self.answers if _key(one.best) == _key(candidate))

    def could_change(self, movable: float, decline_above: float) -> bool:
        """Whether this much more chance, wherever it went, could give another answer or none."""
        if not movable or self.decline.chance > decline_above:
            return False
        first, second, *_ = [*(answer.chance for answer in self.answers), 0.0, 0.0]
        return first - second <= movable or self.decline.chance + movable > decline_above


@lru_cache(maxsize=1024)
def composer_serves(template: str) -> bool:
    """Ranks are left to the modules, which learn them from DROP's answers alone too."""
    ranks = any(node.operation in ("max", "min") for node in parse(template).walk())
    return template == COMPOSED or (is_composable(parse(template)) and not ranks)


def direct_ways(
    found: Sequence[Candidate], chances: Mapping[str, float], composed_weight: float
) -> list[Way]:
    """The composer gets `composed_weight` of each answer that a template gives and it could.

    It cannot find an operand missing. So where the templates do, it loses that share of its own.
    """
    composed = [candidate for candidate in found if candidate.template == COMPOSED]
    ways, own = [], chances.get(COMPOSED, 0.0)
    handed_over = own
    for candidate in found:
        if candidate.template != COMPOSED:
            chance = chances[candidate.template] * candidate.outcome.chance
            shared = composed and composer_serves(candidate.template)
            lacks = candidate.outcome.missing is not None
            moved = chance * (-own if lacks else composed_weight) if shared else 0
            ways.append(Way(chance - moved, candidate))
            handed_over += moved
    return ways + [Way(handed_over * one.outcome.chance, one) for one in composed]


def weigh(ways: Iterable[Way]) -> Verdict:
    groups: dict[Hashable, list[Way]] = {}
    for way in ways:
        if way.chance:
            groups.setdefault(_key(way.candidate), []).append(way)
    decline = Pooled(groups.pop(None, ()))
    return Verdict(sorted(map(Pooled, groups.values()), key=lambda one: -one.chance), decline)


def _preference(way: Way) -> float:
    value = way.candidate.outcome.value
    return way.chance * (_FOR_LISTS if value and len(value.parts) > 1 else 1)


def _key(candidate: Candidate) -> Hashable:
    if (value := candidate.outcome.value) is None:
        return None
    meant = stated(value)
    if isinstance(meant, Moment) and (meant.day or meant.seconds is not None):
        return (meant.year, meant.month, meant.day) if meant.seconds is None else meant.seconds
    if isinstance(meant, Quantity):  # DROP's normalisation would drop a minus sign.
        return frozenset(meant.parts)
    members = (member for part in value.parts for member in _JOINS.split(part))
    return frozenset(member if member.isdigit() else normalise(member) for member in members)
