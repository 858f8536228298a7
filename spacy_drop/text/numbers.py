"""Numbers in digits or words, alone or as the ends of a range."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy_drop.mentions import Extent, NumberMention
from spacy_drop.text.affixes import AFTER_CODE, Reading, dress, scaled
from spacy_drop.text.articles import ARTICLE, read_article
from spacy_drop.text.compounds import read_compound
from spacy_drop.text.digits import DIGITS, VULGAR, read_digits, read_vulgar, unknown_end
from spacy_drop.text.spelled import FIRST_WORD, Spelled, read_spelled
from spacy_drop.text.unit_table import CURRENCIES, UNITS

_BODY = re.compile(
    rf"(?:(?P<digits>{DIGITS})|(?P<vulgar>[{VULGAR}])"
    rf"|(?ai:(?=[adefhnostz])(?:(?P<article>{ARTICLE})|(?P<word>{FIRST_WORD})))(?!\w))"
)
_START = re.compile(
    rf"(?:(?<!\w)|(?=[0-9])(?:{AFTER_CODE}|(?<=\bEuro|.\$US)|(?<=\$A)))(?<![\w.][0-9]\.){_BODY.pattern}"
)
_SYMBOLS = tuple("$€£¥₹")
_REST_OF_WORD = re.compile(r"(?: ?[×x*] ?(?=10))?[\w^+−-]*")
_REACH = 14
_AFTER_LETTERS = re.compile(r"\b[A-Za-z]{1,4}[0-9]{1,3},(?=[0-9]{3}\b)")
_OPEN_BRACKET = re.compile(r"([$€£¥₹]) ?\(\Z")
_RANGE_LINK = re.compile(r" ?[-–—] ?|-? (?:to|or) |-to-")
_BETWEEN = re.compile(r"[Bb]etween \Z")


def find_numbers(text: str, taken: Sequence[Extent] = ()) -> list[NumberMention]:
    """Amounts and ordinals outside the `taken` extents, which are in order."""
    readings: list[Reading] = []
    starts = [0, *(extent.end for extent in taken)]
    ends = [*(extent.start for extent in taken), len(text)]
    for start, end in zip(starts, ends, strict=True):
        readings.extend(_read_between(text, start, end))
    for index in reversed(range(len(readings) - 1)):
        readings[index] = _share_range(text, readings[index], readings[index + 1])
    return [reading.number for reading in readings]


def _read_between(text: str, position: int, limit: int) -> Iterator[Reading]:
    floor = position
    unit: str | None = None
    while match := _START.search(text, position, limit):
        position = match.end()
        follows_number = floor > 0 and match.start() == floor + 1
        if match[0] == "second" and follows_number and not text.startswith("-", position):
            continue  # the unit of the number before
        if _ends_unknown(text, match.start(), floor):
            continue
        body = _body(text, match)
        if body is None or body.end > limit:
            position = _word_end(text, position)
            continue
        whole = read_compound(text, match.start(), body, _body_at)
        if whole and whole.end <= limit and text[match.start() - 1 : match.start()] not in _SYMBOLS:
            reading = Reading(NumberMention(match.start(), whole.end, whole.value, whole.unit), 1)
        elif match["digits"] and (unknown := unknown_end(text, match.start(), body.end)):
            position = unknown
            continue
        else:
            outside = _OPEN_BRACKET.search(text, max(0, match.start() - 3), match.start())
            reading = dress(text, match.start(), body, floor, limit, outside and outside[1])
            if unit in CURRENCIES and _closes_prices(text, floor, reading.number):
                reading = dress(text, match.start(), body, floor, limit, unit)
        unit = reading.number.unit
        position = floor = reading.number.end
        yield reading


def _ends_unknown(text: str, start: int, floor: int) -> bool:
    """True of the 850 in "E1,850", whose currency is not known."""
    if text[start - 1 : start] != ",":
        return False
    heads = _AFTER_LETTERS.finditer(text, max(floor, start - _REACH), start + 4)
    return any(head.end() == start for head in heads)


def _closes_prices(text: str, floor: int, number: NumberMention) -> bool:
    """True of the 10 in "$5-10m" and "$5 to 10 million", but not in "$500 to 10 charities"."""
    if number.unit in UNITS and not text.startswith("m", number.end):
        return False
    link = text[floor : min(number.start, floor + _REACH)]
    is_scaled = text[number.end - 1].isalpha() and text[number.start].isdigit()
    return link in ("-", "–") or (link == " to " and is_scaled and number.unit is None)


def _word_end(text: str, position: int) -> int:
    rest = _REST_OF_WORD.match(text, position)
    return rest.end() if rest else position


def _body_at(text: str, position: int) -> Spelled | None:
    match = _BODY.match(text, position)
    return _body(text, match) if match else None


def _body(text: str, match: re.Match[str]) -> Spelled | None:
    if match["word"]:
        return read_spelled(text, *match.span())
    if match["article"]:
        return read_article(text, *match.span())
    if match["vulgar"]:
        return Spelled(read_vulgar(match[0]), match.end())
    return read_digits(text, *match.span())


def _share_range(text: str, first: Reading, second: Reading) -> Reading:
    """In "2 to 3 million tonnes", the scale and the unit are the first number's too."""
    low, high = first.number, second.number
    if low.kind != "amount" or high.kind != "amount":
        return first
    between = _BETWEEN.search(text, max(0, low.start - _REACH), low.start)
    joined = between and high.start - low.end == 5 and text.startswith(" and ", low.end)
    if not (joined or _RANGE_LINK.fullmatch(text, low.end, high.start)):
        return first
    # "5,200 or 12%" restates a count, where "5 or 6%" is a range.
    restated = text.startswith(" or ", low.end) and not (
        low.value * second.scale < high.value * first.scale <= 2 * low.value * second.scale
    )
    if restated or low.unit not in (None, high.unit):
        return first
    # "from 500 to 3 million" is a rise from 500, but "from 3.5 to 3 million" is a fall.
    if first.scale == 1 and abs(low.value) * second.scale < 10 * abs(high.value):
        return Reading(
            replace(low, value=scaled(low.value, second.scale), unit=high.unit), second.scale
        )
    return Reading(replace(low, unit=high.unit), first.scale)
