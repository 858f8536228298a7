"""Numbers in digits or words, with their sign, currency, scale and unit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from spacy_drop.mentions import Extent, NumberMention
from spacy_drop.text.articles import ARTICLE, read_article
from spacy_drop.text.compounds import read_compound
from spacy_drop.text.digits import DIGITS, VULGAR, read_digits, read_vulgar, unknown_end
from spacy_drop.text.nouns import counted_noun, counts_things, known_unit
from spacy_drop.text.spelled import FIRST_WORD, Spelled, read_spelled
from spacy_drop.text.unit_table import CURRENCIES, SCALES, SHORT_SCALES, SPELLINGS
from spacy_drop.text.words import is_plural

_CODES = (
    *sorted(key for key in CURRENCIES if len(key) == 3),
    *("USD", "EUR", "GBP", "JPY", "INR", "RMB", "RM", "Rs", "Rp", "Dh"),
)
"""Currencies whose letters may touch the digits, as in "CHF40"."""
_AFTER_CODE = "|".join(
    rf"(?<=\b(?:{'|'.join(code for code in _CODES if len(code) == size)}))" for size in (2, 3)
)
_BODY = re.compile(
    rf"(?:(?P<digits>{DIGITS})|(?P<vulgar>[{VULGAR}])"
    rf"|(?ai:(?=[adefhnostz])(?:(?P<article>{ARTICLE})|(?P<word>{FIRST_WORD})))(?!\w))"
)
_START = re.compile(
    rf"(?:(?<!\w)|(?=[0-9])(?:{_AFTER_CODE}|(?<=\bEuro|.\$US)|(?<=\$A)))(?<!\w[0-9]\.){_BODY.pattern}"
)
_SCALE_WORDS = {**SCALES, "lac": SCALES["lakh"]}
_SCALE_WORD = re.compile(rf"[ -]?({'|'.join(_SCALE_WORDS)})s?\b", re.IGNORECASE | re.ASCII)
_SCALE_LETTERS = re.compile(
    rf" ?({'|'.join(SHORT_SCALES)})(?!(?u:\w)|&|/[hs]\b|-[a-z]{{0,2}}shirt)",
    re.IGNORECASE | re.ASCII,
)
_PREFIX = re.compile(
    r"(?P<sign>(?<![^\s(\[=:~/])[-−–]|\b(?:[Mm]inus|[Nn]egative) )?"
    rf"(?:(?P<currency>(?:\b(?:[A-Z]{{1,3}}|U\.S\.|Can|Cdn|Mex)"
    rf"|\b(?:US|U\.S\.|{'|'.join(_CODES)}) )?\$"
    rf"|\$(?:US|A)\Z|[€£¥₹₩₦]|\b(?:Rs\.|Euro\Z|{'|'.join(_CODES)})) ?"
    r"(?P<inner>[-−])?)?\Z"
)
_OTHER_SPELLINGS = {"rs": "₹", "rm": "MYR", "rp": "IDR", "us": "$", "a": "AUD"}
_SYMBOLS = tuple("$€£¥₹")
_REST_OF_WORD = re.compile(r"(?: ?[×x*] ?(?=10))?[\w^+−-]*")
_TIMES = re.compile(r"[x×](?!\w| ?[0-9$€£])|-?fold\b")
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
    unit: str | None = None
    while match := _START.search(text, position, limit):
        position = match.end()
        follows_number = floor > 0 and match.start() == floor + 1
        if match[0] == "second" and follows_number and not text.startswith("-", position):
            continue  # the unit of the number before
        body = _body(text, match)
        if body is None or body.end > limit:
            position = _word_end(text, position)
            continue
        whole = read_compound(text, match.start(), body, _body_at)
        if whole and whole.end <= limit and text[match.start() - 1 : match.start()] not in _SYMBOLS:
            reading = _Reading(NumberMention(match.start(), whole.end, whole.value, whole.unit), 1)
        elif match["digits"] and (unknown := unknown_end(text, match.start(), body.end)):
            position = unknown
            continue
        else:
            reading = _dress(text, match.start(), body, floor, limit)
            if unit in CURRENCIES and _closes_prices(text, floor, reading.number):
                reading = _dress(text, match.start(), body, floor, limit, unit)
        unit = reading.number.unit
        position = floor = reading.number.end
        yield reading


def _closes_prices(text: str, floor: int, number: NumberMention) -> bool:
    """True of the 10 in "$5-10m" and "$5 to 10 million", but not in "$500 to 10 charities"."""
    if number.unit in UNITS and not text.startswith("m", number.end):
        return False
    link = text[floor : min(number.start, floor + _PREFIX_REACH)]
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


def dress(text: str, start: int, body: Spelled, floor: int, limit: int) -> NumberMention:
    """The bare number at `start`, with the sign, currency, scale and unit in `floor..limit`."""
    return _dress(text, start, body, floor, limit).number


def _dress(
    text: str, start: int, body: Spelled, floor: int, limit: int, currency: str | None = None
) -> _Reading:
    if body.ordinal:
        noun = counted_noun(text, body.end)
        return _Reading(NumberMention(start, body.end, body.value, noun, "ordinal"), 1)
    start, negative, unit = _prefix(text, start, floor)
    unit = unit or currency
    scale, end = _scale(text, body.end, limit, unit)
    if unit is None and (times := _TIMES.match(text, end)):
        unit, end = "times", times.end()
    elif unit == "$" and (found := known_unit(text, end)) and found[0] in CURRENCIES:
        unit = found[0]  # "$500 CAD"
    elif unit is None and (found := known_unit(text, end)):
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
    currency = match["currency"] and currency_key(match["currency"])
    if match["sign"] and floor and _joins(text, floor, match):
        return match.end("sign"), bool(match["inner"]), currency
    return match.start(), bool(match["sign"] or match["inner"]), currency


def currency_key(written: str) -> str:
    """The unit for a symbol or code that stands before a number. An unknown one is its own."""
    spelling = written.lower().replace(".", "")
    letters = spelling.strip(" $")
    key = SPELLINGS.get(spelling) or _OTHER_SPELLINGS.get(letters) or SPELLINGS.get(letters)
    return key if key and key in CURRENCIES else written


def _joins(text: str, floor: int, prefix: re.Match[str]) -> bool:
    """After a number, as in "24 -17" or "90 births minus 40", a sign is a dash or an operator."""
    gap = text[floor : prefix.start()]
    if prefix["sign"].lower() == "minus ":
        return len(gap) < _PREFIX_REACH and all(map(is_plural, gap.split()))
    return gap in ("", " ") and prefix["sign"] in "-–"


def _scale(text: str, end: int, limit: int, currency: str | None) -> tuple[int, int]:
    scale = 1
    while (word := _SCALE_WORD.match(text, end, limit)) and _SCALE_WORDS[word[1].lower()] > scale:
        scale, end = scale * _SCALE_WORDS[word[1].lower()], word.end()
    letters = _SCALE_LETTERS.match(text, end, limit) if scale == 1 else None
    if letters and _is_scale(text, letters, currency):
        return SHORT_SCALES[letters[1].lower()], letters.end()
    return scale, end


def _is_scale(text: str, letters: re.Match[str], currency: str | None) -> bool:
    """Alone, "3m" is metres; "$3m" and "3m viewers" are millions."""
    short, attached = letters[1].lower(), letters[0] == letters[1]
    after = known_unit(text, letters.end())
    if after and after[0] in CURRENCIES:
        currency = currency or after[0]
    if short in ("l", "cr"):
        # Beside other money, CR marks a credit.
        return currency == "₹" or (currency is None and letters[1] in ("cr", "Cr"))
    if currency:
        return True
    if text.startswith("/", letters.end()) or short in ("t", "mil", "mill"):
        return False
    if len(short) > 1 and short != "mm":
        return True
    is_measure = letters[1] == "mm" or (
        short == "mm" and text[letters.end() : letters.end() + 4].isupper()
    )
    return attached and not is_measure and (short == "k" or counts_things(text, letters.end()))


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
