"""Operations on numbers. They expect the decimal context `EXACT`."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import cast

from ..text.units import UNITS
from .operations import operation
from .values import Option, Phrase, Quantity, Several, Undefined

HUNDRED = Decimal(100)
_PERIODS = ("day", "week", "month", "year")


def in_unit(quantity: Quantity, unit: str | None) -> Decimal:
    """The quantity's value in `unit`. Only units of measure are converted, or can clash."""
    source, target = UNITS.get(quantity.unit or ""), UNITS.get(unit or "")
    if quantity.unit == unit or source is None or target is None:
        return quantity.value
    if source.dimension != target.dimension:
        raise Undefined(f"The numbers are in units that do not mix: {unit} and {quantity.unit}.")
    return quantity.value * source.size / target.size


def aligned(*quantities: Quantity) -> tuple[list[Decimal], str | None]:
    units = [q.unit for q in quantities if q.unit]
    unit = next((u for u in units if u in UNITS), units[0] if units else None)
    return [in_unit(q, unit) for q in quantities], unit


def members_of(numbers: Several) -> Sequence[Quantity]:
    if not numbers.members:
        raise Undefined("The passage has no numbers of the kind asked about.")
    return cast(Sequence[Quantity], numbers.members)


def _in_percent(part: Quantity) -> Decimal:
    fraction = part.unit not in UNITS and 0 < part.value < 1  # as in "a quarter of them"
    return HUNDRED * part.value if fraction else in_unit(part, "%")


def _divided(a: Decimal, b: Decimal) -> Decimal:
    if not b:
        raise Undefined("The answer would need a division by zero.")
    return a / b


@operation("sum", "Numbers -> Amount Outlay Term Contender Answer")
def total(numbers: Several) -> Quantity:
    values, unit = aligned(*members_of(numbers))
    return Quantity(sum(values, Decimal(0)), unit, numbers.sources)


@operation("mean", "Numbers -> Term Contender Answer")
def mean(numbers: Several) -> Quantity:
    whole = total(numbers)
    return Quantity(whole.value / len(numbers.members), whole.unit, whole.sources)


@operation("subtract", "Outlay Outlay -> Answer")
def subtract(first: Quantity, second: Quantity) -> Quantity:
    (a, b), unit = aligned(first, second)
    return Quantity(a - b, unit, first.sources + second.sources)


@operation("add", "Product Amount -> Answer")
def add(first: Quantity, second: Quantity) -> Quantity:
    return total(Several((first, second)))


@operation("difference", "Term Term -> Answer")
def difference(first: Quantity, second: Quantity) -> Quantity:
    signed = subtract(first, second)
    return Quantity(abs(signed.value), signed.unit, signed.sources)


@operation("complement", "Amount -> Answer")
def complement(part: Quantity) -> Quantity:
    value = _in_percent(part)
    if not 0 <= value <= HUNDRED:
        raise Undefined("The number to take from 100% is not a share of a whole.")
    return Quantity(HUNDRED - value, "%", part.sources)


@operation("ratio", "Amount Amount -> Answer")
def ratio(first: Quantity, second: Quantity) -> Quantity:
    sources = first.sources + second.sources
    if first.unit != second.unit and second.unit in _PERIODS:  # hours a day are not a fraction
        return Quantity(_divided(first.value, second.value), None, sources)
    try:
        (a, b), _ = aligned(first, second)
    except Undefined:  # unlike units make a rate
        return Quantity(_divided(first.value, second.value), f"{first.unit}/{second.unit}", sources)
    return Quantity(_divided(a, b), None, sources)


@operation("product", "Amount Amount -> Product Outlay Answer")
def product(first: Quantity, second: Quantity) -> Quantity:
    if "%" in (first.unit, second.unit):
        return percent_of(first, second) if first.unit == "%" else percent_of(second, first)
    # With two units of measure, such as a speed and a time, neither is the result's.
    units = [q.unit for q in (first, second) if q.unit in UNITS]
    unit = units[0] if len(units) == 1 else None
    return Quantity(first.value * second.value, unit, first.sources + second.sources)


@operation("rescale", "Number Number Number -> Answer")
def rescale(amount: Quantity, given: Quantity, wanted: Quantity) -> Quantity:
    """If `amount` goes with `given`, what goes with `wanted`."""
    (a, b), _ = aligned(given, wanted)
    sources = amount.sources + given.sources + wanted.sources
    return Quantity(_divided(amount.value * b, a), amount.unit, sources)


@operation("share", "Amount Amount -> Answer")
def share(part: Quantity, whole: Quantity) -> Quantity:
    (a, b), _ = aligned(part, whole)
    return Quantity(_divided(HUNDRED * a, b), "%", part.sources + whole.sources)


@operation("percent_of", "Number Number -> Answer")
def percent_of(rate: Quantity, whole: Quantity) -> Quantity:
    value = _in_percent(rate) * whole.value / HUNDRED
    return Quantity(value, whole.unit, rate.sources + whole.sources)


@operation("plus_percent", "Number Number -> Answer")
def plus_percent(whole: Quantity, rate: Quantity) -> Quantity:
    return replace(add(whole, percent_of(rate, whole)), sources=whole.sources + rate.sources)


@operation("minus_percent", "Number Number -> Answer")
def minus_percent(whole: Quantity, rate: Quantity) -> Quantity:
    return replace(subtract(whole, percent_of(rate, whole)), sources=whole.sources + rate.sources)


@operation("percent_change", "Number Number -> Answer")
def percent_change(old: Quantity, new: Quantity) -> Quantity:
    (a, b), _ = aligned(old, new)
    return Quantity(abs(_divided(HUNDRED * (b - a), a)), "%", old.sources + new.sources)


def compare_numbers(sign: int, first: Quantity, second: Quantity) -> Option:
    """compare-num-gt (`sign` 1) and compare-num-lt (-1)."""
    gap = subtract(first, second)
    if not gap.value:
        raise Undefined("The two numbers are equal.")
    return Option(0 if gap.value * sign > 0 else 1, gap.sources)


def holds(sign: int, first: Quantity, second: Quantity) -> Phrase:
    gap = subtract(first, second)
    return Phrase("yes" if gap.value * sign > 0 else "no", gap.sources)


for _choice, _check, _sign in (("larger", "exceeds", 1), ("smaller", "falls_below", -1)):
    operation(_choice, "Contender Contender -> Answer", alike=True)(partial(compare_numbers, _sign))
    operation(_check, "Amount Amount -> Answer")(partial(holds, _sign))
