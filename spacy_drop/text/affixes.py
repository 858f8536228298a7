"""What stands around a number: its sign, currency, scale and unit."""

import re
from dataclasses import dataclass
from decimal import Decimal

from spacy_drop.mentions import NumberMention
from spacy_drop.text.nouns import counted_noun, counts_things, known_unit
from spacy_drop.text.spelled import Spelled
from spacy_drop.text.unit_table import CURRENCIES, RARE_SIGNS, SCALES, SHORT_SCALES, SPELLINGS
from spacy_drop.text.words import is_plural

_CODES = (
    *sorted(key for key in CURRENCIES if len(key) == 3),
    *("USD", "EUR", "GBP", "JPY", "INR", "RMB", "RM", "Rs", "Rp", "Dh"),
    *("KSh", "Ksh", "USh", "TSh", "Tk", "ZMW", "MWK", "BWP"),
)
"""Currencies whose letters may touch the digits, as in "CHF40"."""
AFTER_CODE = "|".join(
    rf"(?<=\b(?:{'|'.join(code for code in _CODES if len(code) == size)}))" for size in (2, 3)
)
SCALED_CODE = re.compile(r"(?<![A-Za-z])([MTKk])(EUR|USD|GBP|CHF|SEK|NOK|DKK|CZK|PLN)\b")
"""A currency with its scale: "MSEK" is millions, and "TEUR" and "kUSD" are thousands."""
_CODE_BEFORE = re.compile(rf"{SCALED_CODE.pattern} \Z")
_CODE_AFTER = re.compile(rf" ?{SCALED_CODE.pattern}(?! -?[0-9])")
_SCALE_WORDS = {**SCALES, "lac": SCALES["lakh"]}
_SCALE_WORD = re.compile(rf"[ -]?({'|'.join(_SCALE_WORDS)})s?\b", re.IGNORECASE | re.ASCII)
_SCALE_LETTERS = re.compile(
    rf" ?({'|'.join(SHORT_SCALES)})(?!(?u:\w)|&|/[hs]\b|-[a-z]{{0,2}}shirt)",
    re.IGNORECASE | re.ASCII,
)
_PREFIX = re.compile(
    r"(?P<sign>(?<![^\s(\[=:~/])[-−–](?<!\+/.)|(?<!plus or )\b(?:[Mm]inus|[Nn]egative) )?"
    rf"(?:(?P<currency>(?:\b(?:[A-Z]{{1,3}}|U\.S\.|Can|Cdn|Mex)"
    rf"|\b(?:US|U\.S\.|{'|'.join(_CODES)}) )?\$"
    rf"|\$(?:US|A)\Z|[€£¥₹{RARE_SIGNS}]|\b(?:Rs\.|[KUT][Ss]hs?\.?|GH₵|Euro\Z|{'|'.join(_CODES)})) ?"
    r"(?P<inner>[-−])?)?\Z"
)
_OTHER_SPELLINGS = {"rs": "₹", "rm": "MYR", "rp": "IDR", "us": "$", "a": "AUD"}
_SIGN_DUE = re.compile(
    r"(?:\A|[\n|:=.]|\b(?:is|are|was|were|be|been|of|at|to|from|by|between|and|or|versus|vs|"
    r"against|with|an?|now|still|only|about|around|reach\w*|hit|show\w*|reads?|totall?ed)) ?\Z",
    re.IGNORECASE,
)
_TIMES = re.compile(r"[x×](?!\w| ?[0-9$€£])|-?fold\b")
_PREFIX_REACH = 14
_COUNTED_BEFORE = re.compile(
    r"\b(?:population|pax|passengers|users|customers|subscribers|visitors|viewers|members|"
    r"downloads|revenue|turnover|sales|profit)(?::| of| was| were| is| reached)? [0-9.]+\Z",
    re.IGNORECASE,
)
_COUNTED_REACH = 32
_BELOW_ZERO = re.compile(r"(?: degrees?(?: [CF]\w*)?| ?°[CF]?)? below zero\b")


@dataclass(frozen=True, slots=True)
class Reading:
    """A number, and the scale that it was written with."""

    number: NumberMention
    scale: int


def dress(
    text: str, start: int, body: Spelled, floor: int, limit: int, currency: str | None = None
) -> Reading:
    """The bare number at `start`, with what stands around it within `floor..limit`."""
    if body.ordinal:
        noun = counted_noun(text, body.end)
        return Reading(NumberMention(start, body.end, body.value, noun, "ordinal"), 1)
    start, negative, unit = _prefix(text, start, floor)
    unit = unit or currency
    scale, end = _scale(text, body.end, limit, unit)
    if scale == 1 and (
        code := _CODE_BEFORE.search(text, max(floor, start - _PREFIX_REACH), start)
        or _CODE_AFTER.match(text, end)
    ):
        start, end, unit = min(start, code.start()), max(end, code.end()), _currency_key(code[2])
        scale = SCALES["million" if code[1] == "M" else "thousand"]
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
    return Reading(number, scale * body.scale)


def _prefix(text: str, start: int, floor: int) -> tuple[int, bool, str | None]:
    match = _PREFIX.search(text, max(floor, start - _PREFIX_REACH), start)
    if match is None:
        return start, False, None
    currency = match["currency"] and _currency_key(match["currency"])
    if match["sign"] and (_deducts(text, match) or (floor and _joins(text, floor, match))):
        return match.end("sign"), bool(match["inner"]), currency
    return match.start(), bool(match["sign"] or match["inner"]), currency


def _currency_key(written: str) -> str:
    """The unit for a symbol or code that stands before a number. An unknown one is its own."""
    spelling = written.lower().replace(".", "")
    letters = spelling.strip(" $")
    key = SPELLINGS.get(spelling) or _OTHER_SPELLINGS.get(letters) or SPELLINGS.get(letters)
    return key if key and key in CURRENCIES else written


def _deducts(text: str, prefix: re.Match[str]) -> bool:
    """True of "send it back, minus $35", but not of "the balance was minus $35"."""
    if prefix["sign"] != "minus " or not prefix["currency"]:
        return False
    return not _SIGN_DUE.search(text, max(0, prefix.start() - _PREFIX_REACH), prefix.start())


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
    named = _COUNTED_BEFORE.search(text, max(0, letters.start() - _COUNTED_REACH), letters.start())
    counts = short == "k" or bool(named and letters[1] == "m") or counts_things(text, letters.end())
    return attached and not is_measure and counts


def scaled(value: Decimal, scale: int) -> Decimal:
    """1.5 million is 1500000, with no decimal place left over."""
    if scale == 1:
        return value
    product = value * scale
    return Decimal(int(product)) if product == int(product) else product
