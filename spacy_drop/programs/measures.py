"""Brings quantities into one unit, and refuses those that do not mix."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import cast

from ..mentions import NumberMention
from ..text.unit_table import CURRENCIES, UNITS
from ..text.words import is_plural
from .values import Quantity, Several, Undefined

_HAVE_CENTS = frozenset(("€", "AUD", "CAD", "HKD", "NZD", "SGD", "ZAR"))


def dimension(unit: str | None) -> str | None:
    return UNITS[unit].dimension if unit and unit in UNITS else None


def is_money(unit: str | None) -> bool:
    return dimension(unit) in CURRENCIES


def converts(unit: str | None, wanted: str | None) -> bool:
    if "cent" in (unit, wanted) and {unit, wanted} & _HAVE_CENTS:
        return True
    return dimension(unit) is not None and dimension(unit) == dimension(wanted)


def in_unit(quantity: Quantity, unit: str | None) -> Decimal:
    """The quantity's value in `unit`. Two counted things mix, as boys and girls do."""
    own = quantity.unit
    if own is None or unit is None or own == unit:
        return quantity.value
    if converts(own, unit):
        return quantity.value * UNITS[own].size / UNITS[unit].size
    if {own, unit} == {"day", "business day"} and not _is_elapsed(quantity):
        return quantity.value
    if {own, unit} == {"pound", "£"}:
        return quantity.value
    if (own in UNITS and unit in UNITS) or (is_money(unit) and _counts(own)):
        raise Undefined(f"The numbers are in units that do not mix: {unit} and {own}.")
    return quantity.value


def aligned(*quantities: Quantity) -> tuple[list[Decimal], str | None]:
    """Their values in the first unit of measure among them."""
    units = [q.unit for q in quantities if q.unit]
    unit = next((u for u in units if u in UNITS), units[0] if units else None)
    if "business day" in units and unit == "day":
        unit = "business day"
    if "£" in units and unit == "pound":
        unit = "£"
    return [in_unit(q, unit) for q in quantities], unit


def in_basis(measure: Quantity, rate: Quantity) -> Quantity:
    """Minutes as hours, beside a rate by the hour. A day's work is no set part of a week's pay."""
    if rate.per is None or measure.unit is None or not converts(measure.unit, rate.per):
        return measure
    own, basis = UNITS[measure.unit], UNITS[rate.per]
    is_period = basis.dimension in ("duration", "calendar") and rate.per not in ("minute", "hour")
    if is_period or own.size >= basis.size:
        return measure
    return replace(measure, value=in_unit(measure, rate.per), unit=rate.per)


def members_of(numbers: Several) -> Sequence[Quantity]:
    if not numbers.members:
        raise Undefined("The passage has no numbers of the kind asked about.")
    return cast(Sequence[Quantity], numbers.members)


def _is_elapsed(days: Quantity) -> bool:
    """ "19 days" beside working days are such days too, but the days between two dates are not."""
    return not all(isinstance(source, NumberMention) for source in days.sources)


def _counts(unit: str) -> bool:
    return unit not in UNITS and is_plural(unit)
