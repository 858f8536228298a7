"""The numbers and dates that one cell writes, before its labels are considered."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from operator import attrgetter
from typing import TypeVar

from spacy_drop.document.contents import NIL
from spacy_drop.document.measures import CURRENCY, as_zeros, currency_unit
from spacy_drop.mentions import DateMention, Extent, NumberMention
from spacy_drop.text.affixes import SCALED_CODE
from spacy_drop.text.scan import scan

Mentions = tuple[list[NumberMention], list[DateMention]]
ExtentT = TypeVar("ExtentT", bound=Extent)

_PLAIN = re.compile(
    rf"(?P<sign>[-−–+])?(?P<outer>\()? ?(?P<currency>{CURRENCY})? ?(?P<inner>[-−–(])? ?"
    r"(?P<digits>(?:\d{1,3}(?:[, ']\d{3}){1,7}|\d{1,24})(?:\.\d{1,12})?|\.\d{1,12})"
    r"(?P<close>(?: ?[)%]){0,2})(?: ?(?P<after>[$€£¥₹])|(?P<minus>(?<=[.,]\d\d)-|(?<=,\d{3})-))?",
    re.ASCII,
)
_BRACKETED = re.compile(rf"(?:{CURRENCY})? ?\(([^()]+)\) ?[^\s\d()]{{0,8}}")
_ZEROS = re.compile(
    r"(?:(?<=[$€£¥₹'(])(?<!\d.)|(?<=[A-Z]{3} )|(?<=[$€£] )|(?<=in )|\A|\(?\bx ?1,?)"
    r"000(?![\d,.]?\d)|(?<=[a-z] )\(1,000\)\Z"
)
_ELAPSED = re.compile(r"(?:\d{1,3}:)?\d{1,3}:[0-5]\d")
_START = attrgetter("start")
_SWAP_MARKS = str.maketrans(".,", ",.")


def shifted(mention: ExtentT, by: int) -> ExtentT:
    return replace(mention, start=mention.start + by, end=mention.end + by)


def within(mentions: Sequence[Extent], extent: Extent) -> slice:
    """Those that start in the extent."""
    return slice(*(bisect_left(mentions, at, key=_START) for at in (extent.start, extent.end)))


def without_zeros(text: str) -> str:
    """The text, at the same offsets, less the zeros of "£000", which are a scale and no number."""
    return _ZEROS.sub(lambda zeros: " " * len(zeros[0]), as_zeros(text)) if "000" in text else text


def read_value(text: str, start: int, decimal_comma: bool = False) -> NumberMention | None:
    """The amount that is the whole of a cell or a field's value. Brackets make it negative."""
    end = start + len(text)
    plain = _PLAIN.fullmatch(text.translate(_SWAP_MARKS) if decimal_comma else text)
    if plain and text.count("(") == text.count(")") and not SCALED_CODE.search(text):
        value = Decimal(re.sub("[, ']", "", plain["digits"]))
        negative = (
            plain["outer"] or plain["inner"] or plain["minus"] or plain["sign"] not in (None, "+")
        )
        symbol = plain["currency"] or plain["after"]
        unit = currency_unit(symbol) if symbol else None
        unit = "%" if "%" in plain["close"] else unit
        return NumberMention(start, end, -value if negative and value else value, unit)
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


def read_elapsed(text: str, start: int, unit: str) -> NumberMention | None:
    """The length of time that 4:30 is, if its last two digits count the unit."""
    if not _ELAPSED.fullmatch(text):
        return None
    fields = text.split(":")
    value = sum(int(field) * 60**place for place, field in enumerate(reversed(fields)))
    return NumberMention(start, start + len(text), Decimal(value), "second" if fields[2:] else unit)


def read_year(text: str, start: int) -> Mentions:
    year, end = int(text[:4]), start + 4
    return [NumberMention(start, end, Decimal(year), None, "year")], [DateMention(start, end, year)]
