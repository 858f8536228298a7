"""Writes an amount for a reader: `$1,500`, `25%`, `3 weeks`, `$12 per hour`."""

from decimal import Decimal

from ..text.unit_table import CURRENCIES, UNITS
from ..text.words import is_plural

_PLURALS = {
    "foot": "feet",
    "square foot": "square feet",
    "inch": "inches",
    "penny": "pence",
    "century": "centuries",
    "mph": "mph",
    "km/h": "km/h",
}


def amount(digits: str, unit: str | None, scale: str = "", *, grouped: bool = True) -> str:
    """`digits` are as in an answer's parts, and `scale` is a word such as "million"."""
    if unit and "/" in unit and unit not in UNITS:
        above, _, below = unit.rpartition("/")
        return f"{amount(digits, above, scale)} per {below}"
    sign, size = "−" * digits.startswith("-"), Decimal(digits).copy_abs()
    cents = unit in CURRENCIES and not scale and size.as_tuple().exponent == -1
    figure = f"{size:{',' * grouped}f}{'0' * cents} {scale}".rstrip()
    if unit in CURRENCIES:
        return f"{sign}{unit}{' ' * unit.isalpha()}{figure}"
    if unit == "%":
        return f"{sign}{figure}%"
    return f"{sign}{figure} {_noun(unit or '', size == 1 and not scale)}".rstrip()


def _noun(unit: str, one: bool) -> str:
    if unit in UNITS:
        return unit if one or not unit.islower() else _PLURALS.get(unit, f"{unit}s")
    # Any other unit is the word that followed a number, which may not be what it counts.
    return unit if is_plural(unit) and not one else ""
