"""Brings quantities into one unit, and refuses those that do not mix."""

from collections.abc import Sequence
from decimal import Decimal
from typing import cast

from ..text.unit_table import CURRENCIES, UNITS
from ..text.words import is_plural
from .values import Quantity, Several, Undefined


def dimension(unit: str | None) -> str | None:
    return UNITS[unit].dimension if unit and unit in UNITS else None


def is_money(unit: str | None) -> bool:
    return dimension(unit) in CURRENCIES


def converts(unit: str | None, wanted: str | None) -> bool:
    return dimension(unit) is not None and dimension(unit) == dimension(wanted)


def in_unit(quantity: Quantity, unit: str | None) -> Decimal:
    """The quantity's value in `unit`. Two counted things mix, as boys and girls do."""
    own = quantity.unit
    if own is None or unit is None or own == unit:
        return quantity.value
    if converts(own, unit):
        return quantity.value * UNITS[own].size / UNITS[unit].size
    if (own in UNITS and unit in UNITS) or (is_money(unit) and _counts(own)):
        raise Undefined(f"The numbers are in units that do not mix: {unit} and {own}.")
    return quantity.value


def aligned(*quantities: Quantity) -> tuple[list[Decimal], str | None]:
    """Their values in the first unit of measure among them."""
    units = [q.unit for q in quantities if q.unit]
    unit = next((u for u in units if u in UNITS), units[0] if units else None)
    return [in_unit(q, unit) for q in quantities], unit


def members_of(numbers: Several) -> Sequence[Quantity]:
    if not numbers.members:
        raise Undefined("The passage has no numbers of the kind asked about.")
    return cast(Sequence[Quantity], numbers.members)


def _counts(unit: str) -> bool:
    return unit not in UNITS and is_plural(unit)
