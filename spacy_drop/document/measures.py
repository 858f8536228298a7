"""The scale and the unit that a label or a caption states: "in thousands", "(£m)", "Weight, kg"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from spacy_drop.text.scan import scan
from spacy_drop.text.units import SCALES, UNITS, unit_at

_CODES = "USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|RMB|INR|SEK|NOK|DKK|PLN|ZAR|AED|HKD|SGD|BRL|MXN|KRW"
CURRENCY = rf"(?:\b[A-Z]{{1,3}})?\$|[€£¥₹]|(?<![A-Za-z])[TMk]?(?:{_CODES}|Rs\.?)"
_WORDS = "|".join(word for word in SCALES if word not in ("dozen", "hundred"))
_SHORT = {
    **dict.fromkeys(("k", "000", "thous", "ths"), 10**3),
    **dict.fromkeys(("m", "mm", "mn", "mil", "mio", "mln", "mill"), 10**6),
    **dict.fromkeys(("b", "bn", "bil", "bln"), 10**9),
    **{"tn": 10**12, "cr": 10**7, "lac": 10**5},
}
_LETTERS = "|".join(sorted(_SHORT, key=len, reverse=True))
_MONEY = re.compile(
    rf"(?P<currency>{CURRENCY})(?: ?(?:in )?'?(?P<scale>(?i:{_WORDS}|{_LETTERS}))(?:'?s)?)?"
    r"(?![A-Za-z]| ?\(?[\d.]*\d|[,.]\d)"
)
_SCALE = re.compile(
    rf"(?:(?P<lead>\bin |\A|[(\[,/] ?|[a-z]_)(?P<word>{_WORDS})s?\b"
    r"(?! of (?!\w+\W*(?:\Z|[,)])|u\.?s))"
    rf"|\b(?:dollars?|euros?|pounds|shares|tonnes|tons) (?P<after>{_WORDS})s?\b"
    r"|(?<![\d,.])(?:'|\(|\bin |\Ax ?1,?|\(x ?1,?|\A)(?P<zeros>000)(?:'?s)?\b(?![,.]\d)"
    r"|[(\[](?:in )?(?P<short>(?-i:M|MM|B)|k|mn|bn|mln|mio)[)\]])",
    re.IGNORECASE,
)
_NAMED_CURRENCY = re.compile(
    r"(?:\b(?:in|of) |\(|\A)((?:u\.?s\.? |canadian |australian )?(?:dollars|euros?|yen|rupees)"
    r"|(?:pounds )?sterling)\b",
    re.IGNORECASE,
)
_PERCENT = re.compile(
    r"(?<![\d.])(?<!\d )%|(?<!\d )\bper ?cent(?:age|ages)?\b|\bpct\b|\(pp\)", re.I
)
_UNIT_PLACE = re.compile(
    r"[(\[](?:in )?|, (?:in )?|\bin | / |_|\A|\b(?:thousand|[mb]illion)s? (?:of )?"
)
_UNIT_END = re.compile(r"\.?(?:[)\],]|:?\Z)")
_EXCEPT = re.compile(r"\b(?:except|excluding|other than|unless)\b[^)]*", re.IGNORECASE)
_STATEMENT = re.compile(
    r"\b(?:figures|amounts|values|numbers|sums|prices|dollars|stated|expressed|reported|shown|"
    r"presented|given|are|follows?|following|table|below)\b",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\([^()]{1,160}\)")


@dataclass(frozen=True, slots=True)
class Measure:
    """What a bare number is to be multiplied by, and what it measures."""

    scale: int | None = None
    unit: str | None = None
    money: bool = False
    """Whether the unit is a currency."""
    excepted: str = ""
    """The words of its "except" clause."""


@lru_cache(maxsize=1 << 12)
def label_measure(label: str) -> Measure | None:
    """What a header, a row's label, a field's name or a heading says of its numbers."""
    excepted = " ".join(_EXCEPT.findall(label)).lower()
    label = _EXCEPT.sub("", label).strip(" ,")
    scale, unit = None, None
    if found := _SCALE.search(label):
        scale = _multiple(found["word"] or found["after"] or found["zeros"] or found["short"])
    for money in _MONEY.finditer(label):
        if not label[: money.start()].rstrip()[-1:].isdigit() or money["scale"] or label[-1] == "$":
            written = money["currency"]
            if len(written) == 4 and written[1:] in _CODES:  # TEUR, MSEK
                scale, written = 10**6 if written[0] == "M" else 10**3, written[1:]
            unit = unit or currency_unit(written)
            scale = scale or (_multiple(money["scale"]) if money["scale"] else None)
    if not unit and (named := _NAMED_CURRENCY.search(label)):
        unit = "£" if "sterling" in named[1].lower() else _unit_of(f"1 {named[1]}")
    if unit:
        return Measure(scale, unit, True, excepted)
    unit = "%" if not scale and _PERCENT.search(label) else _named_unit(label, found)
    return Measure(scale, unit, False, excepted) if scale or unit else None


def stated_measure(sentence: str) -> Measure | None:
    """What a sentence says of the numbers in a table or a list beside it."""
    if not _MAY_STATE.search(sentence):
        return None
    for aside in reversed(_BRACKETS.findall(sentence)):
        measure = label_measure(aside)
        if measure and (measure.scale or not any(map(str.isdigit, aside))):
            return measure
    short = sentence.count(" ") < 8
    opening = _IN_UNITS.search(sentence)
    if opening and (
        short or sentence[-1] == ":" or _STATEMENT.search(sentence, 0, opening.start())
    ):
        return label_measure(sentence[opening.start() :].rstrip(".:"))
    return None


_MAY_STATE = re.compile(r"\(|\b[Ii]n ")
_IN_UNITS = re.compile(
    rf"(?:(?:{CURRENCY}|\b[Dd]ollars) )?\b[Ii]n (?:(?i:(?:{_WORDS})s?\b|'?000|percent|per cent|%|"
    rf"(?:\S+ )?(?:dollars|euros|sterling|yen|rupees)\b)|(?:{CURRENCY})(?! ?[1-9])|\w+[.:]?\Z)"
)


def currency_unit(written: str) -> str:
    """The unit that the scanner gives to an amount in this currency."""
    return _unit_of(f"{written}{' ' if written[-1].isalpha() else ''}1") or written


@lru_cache(maxsize=256)
def _unit_of(amount: str) -> str | None:
    return next((number.unit for number in scan(amount).numbers), None)


def _multiple(written: str) -> int:
    return SCALES.get(written.lower()) or _SHORT[written.lower()]


def _named_unit(label: str, scale: re.Match[str] | None) -> str | None:
    for place in reversed(list(_UNIT_PLACE.finditer(label))):
        if scale and scale["short"] and place.start() == scale.start():
            continue
        if place.start() and label.startswith((" (s)", " [s]"), place.start() - 1):
            return "second"
        found = unit_at(label, place.end())
        if not found or not _UNIT_END.match(label, found[1]) or found[0] not in UNITS:
            continue
        # "Year", "Second" and "L" alone name a column. "(g)" and "(h)" may be footnotes.
        word = label[place.end() : found[1]]
        timely = UNITS[found[0]].dimension in ("calendar", "duration") and word[-1] not in "sS"
        if place[0] or not (timely or len(word) == 1 or word.lower() in ("ha", "cl", "mi", "ft")):
            return found[0]
    return None
