"""Scales that a text states once and means for several amounts."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from spacy_drop.mentions import Extent, NumberMention
from spacy_drop.text.affixes import scaled
from spacy_drop.text.nouns import counted_noun
from spacy_drop.text.unit_table import CURRENCIES
from spacy_drop.text.units import SCALES, UNITS, unit_at
from spacy_drop.text.words import is_plural

_START = attrgetter("start")
_IN_MILLIONS = re.compile(r"[0-9][\d,]*(?:\.[0-9]+)?[mM]")
_LETTER_M = re.compile(r"[mM](?![\w/²³])")
_RANGE = re.compile(r"m(?: to | and | ?[-–] ?)")
_LENGTH_BEFORE = re.compile(
    r"\b(?:an?|the|(?:length|height|depth|width|altitude|elevation|distance|span)(?: \w+){1,2}|"
    r"measur\w+|spans?|stands) \Z",
    re.IGNORECASE,
)
_LENGTH_AFTER = re.compile(
    r"m(?:-[a-z]| (?:long|high|tall|deep|wide|thick|away|apart|across|above sea|below|"
    r"in (?:length|height|depth|width|diameter))\b)"
)
_SCALED = re.compile(r"[0-9] ?(?:[kK]|bn|mn|thousand|million|billion)\Z")
_ABOUT_LENGTH = re.compile(
    r"\b(?:met(?:re|er)s?|length|height|depth|width|altitude|elevation|tall|deep|wide|levels?|"
    r"jump\w*|leap\w*|thr[eo]w\w*|clear\w*|climb\w*|ran|runs?|races?|swam|waves?)\b"
)
_CUE_REACH = 32
_ECHO_REACH = 400
"""Characters: a few sentences."""
_ECHO_RATIO = 30
"""Counts of one thing are of like size, so 6.8m passengers say nothing about 900m."""
_BILLIONS_RATIO = 2000
"""Millions are set beside billions even when they are far smaller."""

_HEADING = re.compile(
    r"(?P<lead>(?:[,(]|\b(?:figures|amounts|values|are|all|given|stated|expressed|measured)) ?)?"
    rf"\bin (?P<symbol>[$€£¥₹]|(?-i:R))? ?(?P<scale>{'|'.join(SCALES)})s?"
    r"(?: (?:of )?(?P<what>[^\W\d]+(?: [^\W\d]+){0,2}?|[$€£¥₹]))??"
    r"(?: ?[:,)]| (?:was|were|is|are)\b)",
    re.IGNORECASE | re.ASCII,
)
_BARE = re.compile(r"[-−–]?[$€£¥₹]?[-−]?[0-9.,]+")


def share_scales(
    text: str, numbers: Sequence[NumberMention], sentences: Sequence[Extent]
) -> list[NumberMention]:
    """The numbers, with the scale that the words around each imply."""
    millions = [number for number in numbers if _counts_millions(text, number)]
    shared = [_echoed(text, number, millions) for number in numbers]
    for at, (low, high) in enumerate(pairwise(numbers), 1):
        if low.unit in CURRENCIES and _RANGE.fullmatch(text, low.end - 1, high.start):
            shared[at] = _echoed(text, high, [low])  # "EUR 72m to 78m"
    for sentence in sentences:
        first, last = (bisect_left(shared, at, key=_START) for at in (sentence.start, sentence.end))
        peers = [number for number in shared[first:last] if _is_scaled_count(text, number)]
        if peers and not _ABOUT_LENGTH.search(text, sentence.start, sentence.end):
            shared[first:last] = [
                number if _names_thing(text, number) else _echoed(text, number, peers)
                for number in shared[first:last]
            ]
        # In a question, "in thousands" is about the answer.
        if text[sentence.end - 1] == "?":
            continue
        end = sentence.end
        for heading in reversed(list(_HEADING.finditer(text, sentence.start, end))):
            if _is_heading(text, heading):
                first, last = (bisect_left(shared, at, key=_START) for at in (heading.end(), end))
                shared[first:last] = [_headed(text, n, heading) for n in shared[first:last]]
                end = heading.start()
    return shared


def _counts_millions(text: str, number: NumberMention) -> bool:
    return _IN_MILLIONS.fullmatch(text, number.start, number.end) is not None


def _is_scaled_count(text: str, number: NumberMention) -> bool:
    """True of "800k users" and "$2bn", but not of a measure such as "3 million tonnes"."""
    counted = number.unit not in UNITS or number.unit in ("$", "€", "£", "¥", "₹")
    return counted and _SCALED.search(text, number.start, number.end) is not None


def _names_thing(text: str, number: NumberMention) -> bool:
    """As in "its 3m wall"."""
    return counted_noun(text, number.end + 1) not in (None, "overall", "altogether", "worldwide")


def _echoed(text: str, number: NumberMention, millions: Sequence[NumberMention]) -> NumberMention:
    """Near "6.8m passengers", "4.1m" is passengers too, unless it is worded as a length."""
    if not (millions and _LETTER_M.match(text, number.end)) or number.kind != "amount":
        return number
    reach = max(0, number.start - _CUE_REACH)
    if _LENGTH_BEFORE.search(text, reach, number.start) or _LENGTH_AFTER.match(text, number.end):
        return number
    value, end = scaled(number.value, SCALES["million"]), number.end + 1
    place = bisect_left(millions, number.start, key=_START)
    for other in millions[max(0, place - 1) : place + 1]:
        low, high = sorted((abs(value), other.value))
        ratio = _BILLIONS_RATIO if other.value >= SCALES["billion"] > value else _ECHO_RATIO
        if abs(other.start - number.start) <= _ECHO_REACH and high <= ratio * low:
            noun = counted_noun(text, end)
            unit = noun if noun and is_plural(noun) else other.unit
            return replace(number, end=end, value=value, unit=unit)
    return number


def _is_heading(text: str, heading: re.Match[str]) -> bool:
    """True of "Sales, in thousands of copies:", but not of "it ended in thousands of deaths:"."""
    if heading["what"] and not unit_at(text, heading.start("what")):
        return heading["lead"] is not None and is_plural(heading["what"].split()[-1].lower())
    return True


def _headed(text: str, number: NumberMention, heading: re.Match[str]) -> NumberMention:
    unit = "ZAR" if heading["symbol"] == "R" else heading["symbol"]
    if what := heading["what"]:
        found = unit_at(text, heading.start("what"))
        unit = found[0] if found else what if len(what) == 1 else what.split()[-1].lower()
    # "12%", "3 regions" and the label of "Zone 3: 842" are not among the amounts listed.
    has_own = number.unit is not None and (number.unit in UNITS or is_plural(number.unit))
    fits = not has_own or number.unit == unit or (unit is None and text[number.start] in "$€£¥₹")
    is_bare = number.kind == "amount" and _BARE.fullmatch(text, number.start, number.end)
    if not (fits and is_bare) or text.startswith(":", number.end):
        return number
    value = scaled(number.value, SCALES[heading["scale"].lower()])
    return replace(number, value=value, unit=unit or number.unit)
