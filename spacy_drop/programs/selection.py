"""Operations that choose among the members of a set, or count them."""

import operator
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import cast

from .chronology import order
from .measures import aligned, members_of
from .operations import operation, rows_of
from .values import Moment, Phrase, Quantity, Several, Undefined, Value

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
_TOO_FEW = "The passage has too few numbers of the kind asked about."


def ranked(place: int, numbers: Several) -> Quantity:
    """find-max-num and find-min-num, and the runners-up."""
    members = members_of(numbers)
    if not -len(members) <= place < len(members):
        raise Undefined(_TOO_FEW)
    values, _ = aligned(*members)
    return members[sorted(range(len(members)), key=values.__getitem__)[place]]


for _name, _place in RANKS.items():
    operation(_name, "Numbers -> Number")(partial(ranked, _place))


def nth(sign: int, numbers: Several, place: Quantity) -> Quantity:
    """The `place`-th largest number (`sign` 1) or smallest (-1)."""
    if place.value < 1 or place.value % 1:
        raise Undefined(f"{place.parts[0]} is no place in a ranking.")
    return ranked(-int(place.value) if sign > 0 else int(place.value) - 1, numbers)


for _name, _sign in (("nth_max", 1), ("nth_min", -1)):
    operation(_name, "Numbers Number -> Number")(partial(nth, _sign))


@operation("count", "Texts|Numbers|Dates -> Number")
def count(things: Several) -> Quantity:
    return Quantity(Decimal(len(things.members)), None, things.sources)


def meeting(test: Callable[[Decimal, Decimal], bool], numbers: Several, limit: Value) -> Several:
    """The numbers that pass `test` against a limit, or each against the limit in its row."""
    members_of(numbers)
    rows = cast(list[tuple[Quantity, Quantity]], rows_of(numbers, limit))
    return Several(tuple(row[0] for row in rows if test(*aligned(*row)[0])))


for _name, _test in THRESHOLDS.items():
    operation(_name, "Numbers Number|Numbers -> Numbers")(partial(meeting, _test))


def dated(sign: int, dates: Several, limit: Value) -> Several:
    """The dates after a limit (`sign` 1) or before it (-1)."""
    rows = cast(list[tuple[Moment, Moment]], rows_of(dates, limit))
    return Several(tuple(row[0] for row in rows if sign * order(*row) > 0))


operation("dated_after", "Dates Date|Dates -> Dates")(partial(dated, 1))
operation("dated_before", "Dates Date|Dates -> Dates")(partial(dated, -1))


@operation("alongside", "Number|Numbers|Date|Dates Numbers -> Numbers")
def alongside(kept: Value, column: Several) -> Several:
    """The numbers of one column in the rows that another column's were kept from."""
    chosen = kept.members if isinstance(kept, Several) else (kept,)
    lines = {one.line for one in cast(tuple[Quantity | Moment, ...], chosen)}
    return Several(tuple(member for member in members_of(column) if member.line in lines))


@operation("between", "Numbers Number Number -> Numbers")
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
    operation(_name, "Numbers -> Number")(partial(placed, _place))


def extremes(sign: int, numbers: Several, size: Quantity) -> Several:
    """The `size` largest numbers (`sign` 1) or smallest (-1), in the text's order."""
    members = members_of(numbers)
    if size.value % 1 or not 1 <= size.value <= len(members):
        raise Undefined(_TOO_FEW)
    values, _ = aligned(*members)
    ranking = sorted(range(len(members)), key=lambda i: -sign * values[i])
    return Several(tuple(members[i] for i in sorted(ranking[: int(size.value)])))


for _name, _sign in (("top", 1), ("bottom", -1)):
    operation(_name, "Numbers Number -> Numbers")(partial(extremes, _sign))


@operation("spread", "Numbers -> Number")
def spread(numbers: Several) -> Quantity:
    """From the smallest to the largest: of an old and a new value, the size of the change."""
    values, unit = aligned(*members_of(numbers))
    return Quantity(max(values) - min(values), unit, numbers.sources)


@operation("commonest", "Texts -> Text")
def commonest(things: Several) -> Phrase:
    """The name that recurs most. Names that end alike are one, as "Ann Lee" and "Lee" are."""
    names = [(name.lower().split() or [""])[-1] for name in things.parts]
    if not names:
        raise Undefined("The passage names nothing of the kind asked about.")
    winner = Counter(names).most_common(1)[0][0]
    same = Several(tuple(things.members[i] for i, name in enumerate(names) if name == winner))
    return Phrase(max(same.parts, key=len), same.sources)
