"""Numbers in digits or words, with their sign, currency, scale and unit."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from spacy_drop.mentions import Extent, NumberMention
from spacy_drop.text.compounds import read_compound
from spacy_drop.text.nouns import counted_noun, counts_things, known_unit
from spacy_drop.text.spelled import FIRST_WORD, Spelled, divided, read_spelled
from spacy_drop.text.units import SCALES
from spacy_drop.text.words import is_plural

MAX_DIGITS = 24
"""Longer runs are identifiers or noise, and would not stay exact in `Decimal` arithmetic."""

_VULGAR = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_DIGITS = (
    r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])"
    r"|[0-9]{1,2}(?:,[0-9]{2}){1,4},[0-9]{3}(?![0-9])"
    # Spaces group digits only where the groups could not be numbers of their own.
    r"|[0-9]{1,3}(?= 0[0-9]{2}| [0-9]{3} 000)(?: [0-9]{3}(?![0-9]))+"
    r"|[0-9]+"
)
_CODES = (
    *("USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "NZD", "CNY", "RMB", "INR", "SEK", "NOK"),
    *("DKK", "PLN", "ZAR", "AED", "HKD", "SGD", "BRL", "MXN", "RM", "Rs", "Rp", "Dh"),
)
"""Currencies whose letters may touch the digits, as in "CHF40"."""
_AFTER_CODE = "|".join(rf"(?<=\b{code})" for code in _CODES)
_BODY = re.compile(
    rf"(?:(?P<digits>(?:{_DIGITS})(?:\.[0-9]+)?|(?<![^\s(\[$€£=~−-])\.[0-9]+)"
    rf"|(?P<vulgar>[{_VULGAR}])|(?P<word>(?ai:(?=[adefhnostz]){FIRST_WORD}))(?!\w))"
)
_START = re.compile(rf"(?:(?<!\w)|(?=[0-9])(?:{_AFTER_CODE})){_BODY.pattern}")
_PROPER_FRACTION = re.compile(r"([1-9])[/⁄]([2348])(?![0-9/]|[.,][0-9])")
_MIXED_FRACTION = re.compile(rf" ?([{_VULGAR}])|[ +-]([1-9][0-9]?)[/⁄]([2-8]|10|16|32)(?![0-9/])")
_ORDINAL_SUFFIX = re.compile(r"(?:st|nd|rd|th)\b", re.IGNORECASE)
_SCALE_WORD = re.compile(rf"[ -]?({'|'.join(SCALES)})s?\b", re.IGNORECASE | re.ASCII)
_SCALE_LETTERS = re.compile(r" ?(bn|bln|mn|mln|tn|[kmb])(?![\w/])", re.IGNORECASE | re.ASCII)
_LETTER_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9, "t": 10**12}
_PREFIX = re.compile(
    r"(?P<sign>(?<![^\s(\[=:~/])[-−–]|\b(?:[Mm]inus|[Nn]egative) )?"
    r"(?:(?P<currency>(?:\b(?:US|[ACS]|AU|CA|NZ|HK))?\$|[€£¥₹]"
    rf"|\b(?:Rs\.|{'|'.join(_CODES)})) ?"
    r"(?P<inner>[-−])?)?\Z"
)
_CURRENCY_CODES = {
    "USD": "$",
    "EUR": "€",
    "GBP": "£",
    "Rs": "₹",
    "Rs.": "₹",
    "INR": "₹",
    "JPY": "¥",
}
_SYMBOLS = tuple("$€£¥₹")
_PREFIX_REACH = 14
_BELOW_ZERO = re.compile(r"(?: degrees?(?: [CF]\w*)?| ?°[CF]?)? below zero\b")
_RANGE_LINK = re.compile(r" ?[-–—] ?|-? (?:to|or) |-to-")
_BETWEEN = re.compile(r"[Bb]etween \Z")


@dataclass(frozen=True, slots=True)
class _Reading:
    number: NumberMention
    scale: int


def find_numbers(text: str, taken: Sequence[Extent] = ()) -> list[NumberMention]:
    """Amounts and ordinals outside the `taken` extents, which are in order."""
    readings: list[_Reading] = []
    starts = [0, *(extent.end for extent in taken)]
    ends = [*(extent.start for extent in taken), len(text)]
    for start, end in zip(starts, ends, strict=True):
        readings.extend(_read_between(text, start, end))
    for index in reversed(range(len(readings) - 1)):
        readings[index] = _share_range(text, readings[index], readings[index + 1])
    return [reading.number for reading in readings]


def _read_between(text: str, position: int, limit: int) -> Iterator[_Reading]:
    floor = position
    while match := _START.search(text, position, limit):
        position = match.end()
        follows_number = floor > 0 and match.start() == floor + 1
        if match[0] == "second" and follows_number and not text.startswith("-", position):
            continue  # the unit of the number before
        body = _body(text, match)
        if body is None or body.end > limit:
            continue
        whole = read_compound(text, match.start(), body, _body_at)
        if whole and whole.end <= limit and text[match.start() - 1 : match.start()] not in _SYMBOLS:
            reading = _Reading(NumberMention(match.start(), whole.end, whole.value, whole.unit), 1)
        else:
            reading = _dress(text, match.start(), body, floor, limit)
        position = floor = reading.number.end
        yield reading


def _body_at(text: str, position: int) -> Spelled | None:
    match = _BODY.match(text, position)
    return _body(text, match) if match else None


def _body(text: str, match: re.Match[str]) -> Spelled | None:
    if match["word"]:
        return read_spelled(text, *match.span())
    if match["vulgar"]:
        return Spelled(_vulgar(match[0]), match.end())
    digits = match[0].replace(",", "").replace(" ", "")
    if len(digits) > MAX_DIGITS:
        return None
    value = Decimal(digits)
    if "." in digits:
        return Spelled(value, match.end())
    if suffix := _ORDINAL_SUFFIX.match(text, match.end()):
        return Spelled(value, suffix.end(), ordinal=True)
    if (part := _PROPER_FRACTION.match(text, match.start())) and int(part[1]) < int(part[2]):
        return Spelled(divided(value, part[2]), part.end())
    if part := _MIXED_FRACTION.match(text, match.end()):
        fraction = _vulgar(part[1]) if part[1] else divided(part[2], part[3])
        if fraction < 1:
            return Spelled(value + fraction, part.end())
    return Spelled(value, match.end())


def _vulgar(character: str) -> Decimal:
    numerator, denominator = unicodedata.normalize("NFKC", character).split("⁄")
    return divided(numerator, denominator)


def _dress(text: str, start: int, body: Spelled, floor: int, limit: int) -> _Reading:
    """Add to a bare number what stands before and after it."""
    if body.ordinal:
        noun = counted_noun(text, body.end)
        return _Reading(NumberMention(start, body.end, body.value, noun, "ordinal"), 1)
    start, negative, unit = _prefix(text, start, floor)
    scale, end = _scale(text, body.end, limit, money=unit is not None)
    if unit is None and (found := known_unit(text, end)):
        unit = found[0]
        end = found[1] if unit == "%" and text[found[1] - 1] == "%" else end
    value, negative = scaled(body.value, scale), negative or bool(_BELOW_ZERO.match(text, end))
    number = NumberMention(
        start, end, -value if negative else value, unit or counted_noun(text, end)
    )
    return _Reading(number, scale * body.scale)


def _prefix(text: str, start: int, floor: int) -> tuple[int, bool, str | None]:
    match = _PREFIX.search(text, max(floor, start - _PREFIX_REACH), start)
    if match is None:
        return start, False, None
    written = match["currency"]
    currency = written and _CURRENCY_CODES.get(written, "$" if "$" in written else written)
    if match["sign"] and floor and _joins(text, floor, match):
        return match.end("sign"), bool(match["inner"]), currency
    return match.start(), bool(match["sign"] or match["inner"]), currency


def _joins(text: str, floor: int, prefix: re.Match[str]) -> bool:
    """After a number, as in "24 -17" or "90 births minus 40", a sign is a dash or an operator."""
    gap = text[floor : prefix.start()]
    if prefix["sign"].lower() == "minus ":
        return len(gap) < _PREFIX_REACH and all(map(is_plural, gap.split()))
    return gap in ("", " ") and prefix["sign"] in "-–"


def _scale(text: str, end: int, limit: int, money: bool) -> tuple[int, int]:
    scale = 1
    while (word := _SCALE_WORD.match(text, end, limit)) and SCALES[word[1].lower()] > scale:
        scale, end = scale * SCALES[word[1].lower()], word.end()
    if scale == 1 and (letters := _SCALE_LETTERS.match(text, end, limit)):
        short = letters[1].lower()
        attached = letters[0] == letters[1]
        # Alone, "3m" is metres; "$3m" and "3m viewers" are millions.
        counts = attached and (short == "k" or counts_things(text, letters.end()))
        if money or len(short) > 1 or counts:
            return _LETTER_SCALES[short[0]], letters.end()
    return scale, end


def scaled(value: Decimal, scale: int) -> Decimal:
    """1.5 million is 1500000, with no decimal place left over."""
    if scale == 1:
        return value
    product = value * scale
    return Decimal(int(product)) if product == int(product) else product


def _share_range(text: str, first: _Reading, second: _Reading) -> _Reading:
    """In "2 to 3 million tonnes", the scale and the unit are the first number's too."""
    low, high = first.number, second.number
    if low.kind != "amount" or high.kind != "amount":
        return first
    between = _BETWEEN.search(text, max(0, low.start - _PREFIX_REACH), low.start)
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
        return _Reading(
            replace(low, value=scaled(low.value, second.scale), unit=high.unit), second.scale
        )
    return _Reading(replace(low, unit=high.unit), first.scale)
