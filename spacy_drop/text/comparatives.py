"""An earlier period's figure in brackets, which shares the words around it: "9.1 (8.4) million"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from spacy_drop.mentions import NumberMention
from spacy_drop.text.affixes import dress, scaled
from spacy_drop.text.spelled import Spelled
from spacy_drop.text.unit_table import CURRENCIES, UNITS

_BARE = re.compile(r"[-−–]?[0-9][0-9,.]*")
_YEAR = re.compile(r"(?:1[0-9]|20)[0-9]{2}")
_BETWEEN = re.compile(r"(?: per ?cent)? \(")
_LARGEST_RATIO = 5
"""Further apart, a bare number after "$4 million" may as well be a count or a note's mark."""


def share_with_comparatives(text: str, numbers: Sequence[NumberMention]) -> list[NumberMention]:
    shared = list(numbers)
    for at, (now, then) in enumerate(pairwise(numbers)):
        if _is_pair(text, now, then):
            shared[at : at + 2] = _after(text, now, then) or _before(text, now, then) or (now, then)
    return shared


def _is_pair(text: str, now: NumberMention, then: NumberMention) -> bool:
    return bool(
        now.kind == then.kind == "amount"
        and _BETWEEN.fullmatch(text, now.end, then.start)
        and text.startswith(")", then.end)
        and _BARE.fullmatch(then.of(text))
        and not (_YEAR.fullmatch(then.of(text)) or _YEAR.fullmatch(now.of(text)))
    )


def _after(text: str, now: NumberMention, then: NumberMention) -> list[NumberMention]:
    """Both take the scale or the unit that follows the brackets."""
    outside = dress(text, then.start, Spelled(then.value, then.end + 1), then.start, len(text))
    unit = now.unit or outside.number.unit
    is_bare = text[now.end - 1].isdigit() and (now.unit is None or now.unit in CURRENCIES)
    if not is_bare or (outside.scale == 1 and outside.number.unit not in UNITS):
        return []
    return [replace(n, value=scaled(n.value, outside.scale), unit=unit) for n in (now, then)]


def _before(text: str, now: NumberMention, then: NumberMention) -> list[NumberMention]:
    """The bracketed one takes the scale and the unit of the one before."""
    digits = _BARE.search(text, now.start, now.end)
    if not (digits and now.unit in (*CURRENCIES, "%") and len(then.of(text)) > 1):
        return []
    scale = dress(text, digits.start(), Spelled(now.value, digits.end()), now.start, now.end).scale
    value = scaled(then.value, scale)
    low, high = sorted((abs(now.value), abs(value)))
    is_row = scale == 1 and text[then.end + 1 : then.end + 2] in ("", "\n")
    if high > _LARGEST_RATIO * low or is_row:
        return []
    return [now, replace(then, value=value, unit=now.unit)]
