"""One amount written in several units: "2h 15m", "3 lb 4 oz", 5'11", "an hour and a half"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from spacy_drop.text.spelled import Spelled
from spacy_drop.text.unit_table import SPELLINGS, UNITS

_LADDERS = (
    ("week", "day", "hour", "minute", "second"),
    ("year", "month"),
    ("foot", "inch"),
    ("mile", "yard"),
    ("stone", "pound", "ounce"),
    ("kilometre", "metre", "centimetre"),
    ("kilogram", "gram"),
)
_SMALLER = {
    unit: ladder[index + 1 : index + 3]
    for ladder in _LADDERS
    for index, unit in enumerate(ladder[:-1])
}
_SIZES = {key: unit.size for key, unit in UNITS.items()} | {"stone": 14 * UNITS["pound"].size}
_SHORT = {
    "w": ("week",),
    "d": ("day",),
    "m": ("minute", "month", "metre"),
    "s": ("second",),
    "y": ("year",),
    "in": ("inch",),
    "ins": ("inch",),
    "st": ("stone",),
    "stone": ("stone",),
    **dict.fromkeys(("'", "′"), ("foot",)),
    **dict.fromkeys(('"', "″", "''"), ("inch",)),
}
"""Spellings that are units only beside another unit."""
_UNIT = re.compile(
    r"[ -]?(?!(?:km|mi|m|yd)[23](?![0-9]|s\b))([A-Za-z]{1,12})(?![A-Za-z/²³])|(''|['′\"″])"
)
_LINK = re.compile(r"(?:(?<=\b[a-z]{2})\.)?(?:,? and |, |[ -])?")
_AND_A_PART = re.compile(r"[ -]and[ -]a[ -](half|quarter)\b")
_SEPARATE = re.compile(r",? respectively\b| (?:an?|per|each|every) (?:day|week|month)\b")
_NO_UNIT = re.compile(r"(?![\w%'/]|[.,:][0-9]|[ -](?!tall|high|long|and|to)[a-z]{3})")
_BETWEEN = re.compile(r"\b[Bb]etween \Z")
_DEGREES = re.compile(r"° ?\Z")
_REACH = 8

ReadNumber = Callable[[str, int], Spelled | None]


@dataclass(frozen=True, slots=True)
class Compound:
    """The whole amount, in the smallest of its units."""

    value: Decimal
    unit: str
    end: int


def read_compound(text: str, start: int, first: Spelled, read: ReadNumber) -> Compound | None:
    """The compound that opens with the number `first`. `read` gives the number at a position."""
    units, end = _units_at(text, first.end)
    if not units or first.ordinal or first.value % 1:
        return None
    if units[0] in UNITS and (part := _AND_A_PART.match(text, end)):
        share = Decimal("0.5" if part[1] == "half" else "0.25")
        return Compound(first.value + share, units[0], part.end())
    reach = max(0, start - _REACH)
    if _DEGREES.search(text, reach, start):
        return None  # 51° 30' 11" is a latitude
    for unit in units:
        whole = opening = Compound(first.value, unit, end)
        while longer := _extended(text, whole, read):
            whole = longer
        is_range = text.startswith(" and ", end) and _BETWEEN.search(text, reach, start)
        if whole is not opening and not is_range:
            return whole
    return None


def _units_at(text: str, position: int) -> tuple[tuple[str, ...], int]:
    match = _UNIT.match(text, position)
    if match is None:
        return (), position
    spelling = (match[1] or match[2]).lower()
    key = SPELLINGS.get(spelling)
    return _SHORT.get(spelling, (key,) if key else ()), match.end()


def _extended(text: str, whole: Compound, read: ReadNumber) -> Compound | None:
    link = _LINK.match(text, whole.end)
    part = read(text, link.end()) if link and whole.unit in _SMALLER else None
    if link is None or part is None or part.ordinal:
        return None
    units, end = _units_at(text, part.end)
    # The last unit may go unsaid: 5'11, 6 ft 2, 2h30.
    implied = link[0] in {"foot": ("", " ", "-"), "hour": ("",)}.get(whole.unit, ())
    implied = implied and text[whole.end - 2 : part.end] not in ("ft2", "ft3")
    if not units and implied and _NO_UNIT.match(text, part.end):
        units, end = _SMALLER[whole.unit][:1], part.end
    unit = next((unit for unit in units if unit in _SMALLER[whole.unit]), None)
    if unit is None or _SEPARATE.match(text, end):
        return None
    # After a word in full, a lone letter is something else: "in 2 years 5m people left".
    is_letter = not text[end - 2].isalpha() and text[end - 1] in "msdwy"
    if is_letter and whole.unit != "hour" and text[max(0, whole.end - 4) : whole.end].isalpha():
        return None
    # Two lengths or weights in a list are two things, as in "3 km and 400 m races".
    listed = "," in link[0] or ("and" in link[0] and whole.unit.startswith(("kilo", "metre")))
    if listed and unit not in (*_LADDERS[0], "month", "inch", "ounce"):
        return None
    ratio = _SIZES[whole.unit] / _SIZES[unit]
    if part.value >= ratio:
        return None
    return Compound(whole.value * int(ratio) + part.value, unit, end)
