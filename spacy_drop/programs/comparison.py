"""Operations that compare two numbers, two dates or two places in the text."""

import operator
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from .arithmetic import subtract
from .chronology import order
from .operations import operation
from .values import Moment, Option, Quantity, Several, Truth, Undefined

Test = Callable[[Decimal | int, int], bool]


def _gap(first: Quantity | Moment, second: Quantity | Moment) -> Decimal | int:
    if isinstance(first, Moment) and isinstance(second, Moment):
        return order(first, second)
    assert isinstance(first, Quantity) and isinstance(second, Quantity)
    return subtract(first, second).settled


def choose(test: Test, first: Quantity | Moment, second: Quantity | Moment) -> Option:
    """compare-num-gt and compare-num-lt, and the same for dates."""
    if not (gap := _gap(first, second)):
        if isinstance(first, Moment):
            dates = ", ".join((*first.parts, *second.parts))
            raise Undefined(f"The dates do not tell which came first: {dates}.")
        raise Undefined("The two numbers are equal.")
    return Option(0 if test(gap, 0) else 1, first.sources + second.sources)


def check(test: Test, first: Quantity | Moment, second: Quantity | Moment) -> Truth:
    gap = _gap(first, second)
    if not gap and (_is_vague(first) or _is_vague(second)):
        choose(test, first, second)  # which raises, since the same year or month is no tie
    return Truth(test(gap, 0), first.sources + second.sources)


def _is_vague(value: Quantity | Moment) -> bool:
    return isinstance(value, Moment) and not value.day and value.seconds is None


def choose_by_place(test: Test, first: Several, second: Several) -> Option:
    """For events that a story gives in order, with no dates that tell them apart."""
    if not first.sources or not second.sources:
        raise Undefined("The passage does not tell of both events.")
    if not (gap := first.sources[0].start - second.sources[0].start):
        raise Undefined("The passage does not tell the two events apart.")
    return Option(0 if test(gap, 0) else 1, first.sources + second.sources)


def keep(test: Test, first: Quantity, second: Quantity) -> Quantity:
    """The one of two numbers that applies, such as an amount or its cap."""
    kept = first if test(_gap(first, second), 0) else second
    return Quantity(kept.value, kept.unit, first.sources + second.sources, kept.line)


for _test, _number, _date, _kept in (
    (operator.gt, "larger", "later", "greater"),
    (operator.lt, "smaller", "earlier", "lesser"),
):
    operation(_number, "Number Number -> Text", compares=True)(partial(choose, _test))
    operation(_date, "Date Date -> Text", compares=True)(partial(choose, _test))
    operation(f"told_{_date}", "Texts Texts -> Text", compares=True)(
        partial(choose_by_place, _test)
    )
    operation(_kept, "Number Number -> Number", symmetric=True)(partial(keep, _test))

for _test, _sign, _number, _date in (
    (operator.gt, ">", "exceeds", "after"),
    (operator.lt, "<", "falls_below", "before"),
    (operator.ge, "≥", "reaches", "on_or_after"),
    (operator.le, "≤", "within", "on_or_before"),
):
    operation(_number, "Number Number -> Truth", f"{{0}} {_sign} {{1}}")(partial(check, _test))
    operation(_date, "Date Date -> Truth", f"{{0}} {_sign} {{1}}")(partial(check, _test))

operation("equals", "Number Number -> Truth", "{0} = {1}", symmetric=True)(
    partial(check, operator.eq)
)
