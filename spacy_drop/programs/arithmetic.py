"""Operations that compute a number. They expect the decimal context `EXACT`."""

import statistics
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import partial

from ..text.units import UNITS
from .measures import aligned, converts, dimension, in_basis, in_unit, is_money, members_of
from .operations import operation
from .values import Quantity, Several, Undefined

HUNDRED = Decimal(100)
_PERIODS = ("day", "week", "month", "year")
_TWO = "Number Number -> Number"


def _result(value: Decimal, unit: str | None, *operands: Quantity) -> Quantity:
    sources = tuple(source for operand in operands for source in operand.sources)
    return Quantity(value, unit, sources, operands[0].line)


def _shared_basis(first: Quantity, second: Quantity) -> str | None:
    return first.per if first.per == second.per else None


def _is_rate(quantity: Quantity) -> bool:
    return dimension(quantity.unit) == "%"


def _in_percent(part: Quantity) -> Decimal:
    fraction = part.unit not in UNITS and 0 < part.value < 1  # as in "a quarter of them"
    return HUNDRED * part.value if fraction else in_unit(part, "%")


def _divided(a: Decimal, b: Decimal) -> Decimal:
    if not b:
        raise Undefined("The answer would need a division by zero.")
    return a / b


@operation("sum", "Numbers -> Number")
def total(numbers: Several) -> Quantity:
    values, unit = aligned(*members_of(numbers))
    return Quantity(sum(values, Decimal(0)), unit, numbers.sources)


@operation("mean", "Numbers -> Number")
def mean(numbers: Several) -> Quantity:
    whole = total(numbers)
    return Quantity(whole.value / len(numbers.members), whole.unit, whole.sources)


@operation("median", "Numbers -> Number")
def median(numbers: Several) -> Quantity:
    values, unit = aligned(*members_of(numbers))
    return Quantity(statistics.median(values), unit, numbers.sources)


@operation("add", _TWO, "{0} + {1}", symmetric=True)
def add(first: Quantity, second: Quantity) -> Quantity:
    (a, b), unit = aligned(first, second)
    return replace(_result(a + b, unit, first, second), per=_shared_basis(first, second))


@operation("midpoint", _TWO, "({0} + {1}) ÷ 2", symmetric=True)
def midpoint(first: Quantity, second: Quantity) -> Quantity:
    both = add(first, second)
    return _result(both.value / 2, both.unit, both)


@operation("subtract", _TWO, "{0} − {1}")
def subtract(first: Quantity, second: Quantity) -> Quantity:
    (a, b), unit = aligned(first, second)
    return replace(_result(a - b, unit, first, second), per=_shared_basis(first, second))


@operation("difference", _TWO, "|{0} − {1}|", symmetric=True, compares=True)
def difference(first: Quantity, second: Quantity) -> Quantity:
    return size(subtract(first, second))


@operation("change", _TWO, "{1} − {0}")
def change(old: Quantity, new: Quantity) -> Quantity:
    (a, b), unit = aligned(old, new)
    return _result(b - a, unit, old, new)


@operation("percent_change", _TWO, "({1} − {0}) ÷ {0}")
def percent_change(old: Quantity, new: Quantity) -> Quantity:
    (a, b), _ = aligned(old, new)
    return _result(_divided(HUNDRED * (b - a), a), "%", old, new)


@operation("size", "Number -> Number", "|{0}|")
def size(signed: Quantity) -> Quantity:
    """Such as a cost that a statement shows in brackets."""
    return _result(abs(signed.value), signed.unit, signed)


@operation("complement", "Number -> Number", "100% − {0}")
def complement(part: Quantity) -> Quantity:
    value = _in_percent(part)
    if not 0 <= value <= HUNDRED:
        raise Undefined("The number to take from 100% is not a share of a whole.")
    return _result(HUNDRED - value, "%", part)


@operation("ratio", _TWO, "{0} ÷ {1}")
def ratio(first: Quantity, second: Quantity) -> Quantity:
    if _is_rate(second) and not _is_rate(first):  # the whole, of which the first is that share
        whole = _divided(HUNDRED * first.value, in_unit(second, "%"))
        return _result(whole, first.unit, first, second)
    measures = dimension(first.unit), dimension(second.unit)
    if None in measures:
        value = _divided(first.value, second.value)
        unit = None if measures[1] or first.unit == second.unit else first.unit
        return _result(value, _converted(unit, second, larger=True), first, second)
    if first.unit != second.unit and second.unit in _PERIODS and first.unit not in _PERIODS:
        # Hours a day are no fraction.
        return _result(_divided(first.value, second.value), first.unit, first, second)
    if measures[0] != measures[1]:
        rate = f"{first.unit}/{second.unit}"
        return _result(_divided(first.value, second.value), rate, first, second)
    (a, b), _ = aligned(first, second)
    return _result(_divided(a, b), None, first, second)


@operation("product", _TWO, "{0} × {1}", symmetric=True)
def product(first: Quantity, second: Quantity) -> Quantity:
    if _is_rate(first) != _is_rate(second) and not (first.sources and second.sources):
        return _result(first.value * second.value, first.unit or second.unit, first, second)
    if _is_rate(first) or _is_rate(second):
        rate, whole = (first, second) if _is_rate(first) else (second, first)
        if dimension(whole.unit) == "calendar" or converts(whole.unit, rate.per):
            periods = in_unit(whole, rate.per) if converts(whole.unit, rate.per) else whole.value
            return _result(rate.value * periods, rate.unit, first, second)  # 5% a year for 3 years
        return _result(percent_of(rate, whole).value, whole.unit, first, second)
    first, second = in_basis(first, second), in_basis(second, first)
    for rate, measure in ((first, second), (second, first)):
        if rate.per and rate.per == measure.unit:  # 8 hours a day for 5 days
            return _result(first.value * second.value, rate.unit, first, second)
    # A price times a measure is money. Of two other measures, neither is the result's.
    units = [q.unit for q in (first, second) if q.unit in UNITS]
    units = [unit for unit in units if is_money(unit)] or units
    unit = _converted(_converted(units[0], first), second) if len(units) == 1 else None
    # 500 mg, 3 times a day, is so much a day.
    per = next((q.per for q in (first, second) if q.unit not in UNITS), None)
    return replace(_result(first.value * second.value, unit, first, second), per=per)


def _converted(unit: str | None, factor: Quantity, larger: bool = False) -> str | None:
    """Hours times the constant 60 are minutes, and are not to be converted again."""
    if factor.sources or not factor.value or not unit or unit not in UNITS or is_money(unit):
        return unit
    own = UNITS[unit]
    size = own.size * factor.value if larger else own.size / factor.value
    return next((key for key, other in UNITS.items() if other == replace(own, size=size)), unit)


@operation("rescale", "Number Number Number -> Number", "{0} × {2} ÷ {1}")
def rescale(amount: Quantity, given: Quantity, wanted: Quantity) -> Quantity:
    """If `amount` goes with `given`, what goes with `wanted`."""
    (a, b), _ = aligned(given, wanted)
    return _result(_divided(amount.value * b, a), amount.unit, amount, given, wanted)


@operation("share", _TWO, "{0} ÷ {1}")
def share(part: Quantity, whole: Quantity) -> Quantity:
    (a, b), _ = aligned(part, whole)
    return _result(_divided(HUNDRED * a, b), "%", part, whole)


@operation("percent_of", _TWO, "{0} × {1}")
def percent_of(rate: Quantity, whole: Quantity) -> Quantity:
    return _result(_in_percent(rate) * whole.value / HUNDRED, whole.unit, rate, whole)


def moved_by(sign: int, whole: Quantity, rate: Quantity) -> Quantity:
    value = whole.value * (1 + sign * _in_percent(rate) / HUNDRED)
    return replace(_result(value, whole.unit, whole, rate), per=whole.per)


def before_move(sign: int, now: Quantity, rate: Quantity) -> Quantity:
    """What the amount was, such as a price before tax."""
    factor = 1 + sign * _in_percent(rate) / HUNDRED
    return _result(_divided(now.value, factor), now.unit, now, rate)


operation("plus_percent", _TWO, "{0} × (1 + {1})")(partial(moved_by, 1))
operation("minus_percent", _TWO, "{0} × (1 − {1})")(partial(moved_by, -1))
operation("before_rise", _TWO, "{0} ÷ (1 + {1})")(partial(before_move, 1))
operation("before_cut", _TWO, "{0} ÷ (1 − {1})")(partial(before_move, -1))


def rounded(mode: str, number: Quantity) -> Quantity:
    return _result(number.settled.to_integral_value(mode), number.unit, number)


operation("round_up", "Number -> Number")(partial(rounded, ROUND_CEILING))
operation("round_down", "Number -> Number")(partial(rounded, ROUND_FLOOR))
