"""Operations that choose among the members of a set, or count them."""

import operator
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from .arithmetic import aligned, members_of
from .operations import operation
from .values import Phrase, Quantity, Several, Undefined

RANKS = {"max": -1, "second_max": -2, "third_max": -3, "min": 0, "second_min": 1, "third_min": 2}
"""Where each rank stands among numbers in rising order."""
THRESHOLDS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    "above": operator.gt,
    "below": operator.lt,
    "at_least": operator.ge,
    "at_most": operator.le,
}
PLACES = {"first": 0, "second": 1, "last": -1}
"""Where each stands among numbers in the order that the text tells of them."""
TOUCHDOWN, FIELD_GOAL = 7, 3
_TOO_FEW = "The passage has too few numbers of the kind asked about."


def ranked(place: int, numbers: Several) -> Quantity:
    """find-max-num and find-min-num, and the runners-up."""
    members = members_of(numbers)
    if not -len(members) <= place < len(members):
        raise Undefined(_TOO_FEW)
    values, _ = aligned(*members)
    return members[sorted(range(len(members)), key=values.__getitem__)[place]]


for _name, _place in RANKS.items():
    _types = {"second": "Term", "third": ""}.get(_name.split("_")[0], "Term Contender")
    operation(_name, f"Numbers -> Ranked Answer {_types}")(partial(ranked, _place))


def nth(sign: int, numbers: Several, place: Quantity) -> Quantity:
    """The `place`-th largest number (`sign` 1) or smallest (-1)."""
    if place.value < 1 or place.value % 1:
        raise Undefined(f"{place.parts[0]} is no place in a ranking.")
    return ranked(-int(place.value) if sign > 0 else int(place.value) - 1, numbers)


for _name, _sign in (("nth_max", 1), ("nth_min", -1)):
    operation(_name, "Numbers Number -> Ranked Answer")(partial(nth, _sign))


@operation("count", "Things -> Term Contender Answer")
def count(things: Several) -> Quantity:
    return Quantity(Decimal(len(things.members)), None, things.sources)


def meeting(test: Callable[[Decimal, Decimal], bool], numbers: Several, limit: Quantity) -> Several:
    """The numbers that pass `test` against a limit."""
    return Several(tuple(m for m in members_of(numbers) if test(*aligned(m, limit)[0])))


for _name, _test in THRESHOLDS.items():
    operation(_name, "Numbers Number -> Kept Answer")(partial(meeting, _test))


@operation("between", "Numbers Number Number -> Kept Answer")
def between(numbers: Several, first: Quantity, second: Quantity) -> Several:
    def inside(member: Quantity) -> bool:
        (value, a, b), _ = aligned(member, first, second)
        return min(a, b) <= value <= max(a, b)

    return Several(tuple(member for member in members_of(numbers) if inside(member)))


def placed(place: int, numbers: Several) -> Quantity:
    members = members_of(numbers)
    if place >= len(members):
        raise Undefined(_TOO_FEW)
    return members[place]


for _name, _place in PLACES.items():
    operation(_name, "Numbers -> Ranked Term Answer")(partial(placed, _place))


def extremes(sign: int, numbers: Several, size: Quantity) -> Several:
    """The `size` largest numbers (`sign` 1) or smallest (-1), in the text's order."""
    members = members_of(numbers)
    if size.value not in range(1, len(members) + 1):
        raise Undefined(_TOO_FEW)
    values, _ = aligned(*members)
    order = sorted(range(len(members)), key=lambda i: -sign * values[i])
    return Several(tuple(members[i] for i in sorted(order[: int(size.value)])))


for _name, _sign in (("top", 1), ("bottom", -1)):
    operation(_name, "Numbers Number -> Kept Answer")(partial(extremes, _sign))


@operation("spread", "Numbers -> Contender")
def spread(numbers: Several) -> Quantity:
    """From the smallest to the largest: of an old and a new value, the size of the change."""
    values, unit = aligned(*members_of(numbers))
    return Quantity(max(values) - min(values), unit, numbers.sources)


@operation("commonest", "Things -> Answer")
def commonest(things: Several) -> Phrase:
    """The name that recurs most. Names that end alike are one, as "Ann Lee" and "Lee" are."""
    names = [(name.lower().split() or [""])[-1] for name in things.parts]
    if not names:
        raise Undefined("The passage names nothing of the kind asked about.")
    winner = Counter(names).most_common(1)[0][0]
    same = Several(tuple(things.members[i] for i, name in enumerate(names) if name == winner))
    return Phrase(max(same.parts, key=len), same.sources)


@operation("points", "Things Things -> Answer")
def points(touchdowns: Several, field_goals: Several) -> Quantity:
    """In American football, with every touchdown's extra point taken as made."""
    score = TOUCHDOWN * len(touchdowns.members) + FIELD_GOAL * len(field_goals.members)
    return Quantity(Decimal(score), "points", touchdowns.sources + field_goals.sources)
