"""The numbers and dates that one cell writes, before its labels are considered."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import TypeVar

from spacy_drop.document.measures import CURRENCY, currency_unit
from spacy_drop.document.tables import NIL
from spacy_drop.mentions import DateMention, Extent, NumberMention
from spacy_drop.text.scan import scan

Mentions = tuple[list[NumberMention], list[DateMention]]
ExtentT = TypeVar("ExtentT", bound=Extent)

FOOTNOTE = re.compile(
    r"(?<=\S)(?:,? ?(?:\((?:\d|[a-fi-k]|1\d)(?:, ?\w)*\)|\[\w{1,2}\]|\[\^\w+\])"
    r"|[*†‡§]+|(?<=[a-z)]{3})[¹²³⁴-⁹]){1,4}:?\Z"
)
_PLAIN = re.compile(
    rf"(?P<sign>[-−–+])?(?P<outer>\()? ?(?P<currency>{CURRENCY})? ?(?P<inner>[-−–(])? ?"
    r"(?P<digits>(?:\d{1,3}(?:[, ]\d{3}){1,7}|\d{1,24})(?:\.\d{1,12})?|\.\d{1,12})"
    r"(?P<close>(?: ?[)%]){0,2})",
    re.ASCII,
)
_BRACKETED = re.compile(rf"(?:{CURRENCY})? ?\(([^()]+)\) ?[^\s\d()]{{0,8}}")
_SWAP_MARKS = str.maketrans(".,", ",.")


def shifted(mention: ExtentT, by: int) -> ExtentT:
    return replace(mention, start=mention.start + by, end=mention.end + by)


def without_footnote(text: str) -> str:
    mark = FOOTNOTE.search(text, max(0, len(text) - 24))
    kept = text[: mark.start()] if mark else text
    # In "$ (5)" the brackets are a sign.
    return kept if any(map(str.isalnum, kept)) and not re.fullmatch(CURRENCY, kept) else text


def read_value(text: str, start: int, decimal_comma: bool = False) -> NumberMention | None:
    """The amount that is the whole of a cell or a field's value. Brackets make it negative."""
    end = start + len(text)
    plain = _PLAIN.fullmatch(text.translate(_SWAP_MARKS) if decimal_comma else text)
    if plain and text.count("(") == text.count(")"):
        value = Decimal(plain["digits"].replace(",", "").replace(" ", ""))
        negative = plain["outer"] or plain["inner"] or plain["sign"] not in (None, "+")
        unit = currency_unit(plain["currency"]) if plain["currency"] else None
        unit = "%" if "%" in plain["close"] else unit
        return NumberMention(start, end, -value if negative else value, unit)
    if _BRACKETED.fullmatch(text):
        numbers = scan(text.replace("(", "").replace(")", "")).numbers
        if len(numbers) == 1 and numbers[0].start == 0 and numbers[0].kind == "amount":
            return replace(numbers[0], start=start, end=end, value=-abs(numbers[0].value))
    return None


def read_nil(text: str, start: int) -> NumberMention | None:
    if not NIL.fullmatch(text):
        return None
    currency = re.match(CURRENCY, text)
    unit = "%" if text[-1] == "%" else currency_unit(currency[0]) if currency else None
    return NumberMention(start, start + len(text), Decimal(0), unit)


def read_year(text: str, start: int) -> Mentions:
    year, end = int(text[:4]), start + 4
    return [NumberMention(start, end, Decimal(year), None, "year")], [DateMention(start, end, year)]


def read_words(text: str, start: int) -> Mentions:
    found = scan(text)
    return [shifted(n, start) for n in found.numbers], [shifted(d, start) for d in found.dates]
