"""The scale and the unit that a label or a caption states: "in thousands", "(£m)", "Weight, kg"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from spacy_drop.text.scan import scan
from spacy_drop.text.unit_table import CURRENCIES, SCALES, UNITS
from spacy_drop.text.units import unit_at

_ISO_CODES = {*filter(str.isalpha, CURRENCIES), "USD", "EUR", "GBP", "JPY", "INR"}
_CODES = "|".join(sorted(_ISO_CODES))
CURRENCY = rf"(?:\b[A-Z]{{1,3}})?\$|[€£¥₹]|(?<![A-Za-z])(?:[TMk]?(?:{_CODES})|RMB|Rs\.?)"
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
    # "Thousand Oaks" and "in thousands of cases the ..." state no scale.
    rf"(?:\bin |\A|[(\[,/] ?|[a-z]_|\b(?:dollars?|euros?|pounds|shares|tonnes|tons) )"
    rf"(?P<word>{_WORDS})s?\b"
    rf"(?= ?(?:[^\w ]|\Z)| (?:of )?(?:u\.?s\b|(?-i:{CURRENCY}))"
    r"| of (?:\w+ )?\w+\W*(?:\Z|[,);])| \w+ dollars"
    r"| (?-i:[a-z]+)(?: \w+)?(?:\Z|[,);])| (?:for|as|at|and)\b)"
    r"|(?<![\d,.])(?:'|\(|\bin |\Ax ?1,?|\((?:x ?)?1,?|\A)(?P<zeros>000)(?:'?s)?\b(?![,.]\d)"
    r"|[(\[](?:in )?(?P<short>(?-i:M|MM|B)|k|mn|bn|mln|mio)[)\]]",
    re.IGNORECASE,
)
_NAMED_CURRENCY = re.compile(
    r"(?:\b(?:in|of) |\(|\A)((?:u\.?s\.? |canadian |australian )?(?:dollars|euros?|yen|rupees)"
    r"|(?:pounds )?sterling)\b",
    re.IGNORECASE,
)
_PERCENT = re.compile(
    r"(?<![\d.])(?<!\d )%|(?<!\d )\bper ?cent(?:age|ages)?\b(?![- ]of[- ]completion)"
    r"|\bpct\b|\(pp\)",
    re.I,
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
_MEASURE_WORD = re.compile(
    rf"(?:{_WORDS}|amount|figure|number|count|percentage|point|sterling|unaudited|share)s?"
)
_LONGEST_MEASURE, _LONGEST_LABEL = 100, 400
_MAY_STATE = re.compile(r"\(|\b(?:[Ii]n|IN) ")
_IN_UNITS = re.compile(
    rf"(?:(?:{CURRENCY}|\b[Dd]ollars) )?\b(?i:in) (?:(?i:(?:{_WORDS})s?\b|'?000|percent|per cent|%|"
    rf"(?:\S+ )?(?:dollars|euros|sterling|yen|rupees)\b)|(?:{CURRENCY})(?! ?[1-9])|\w+[.:]?\Z)"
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
    label = label[-_LONGEST_LABEL:]
    excepted = " ".join(_EXCEPT.findall(label)).lower()
    label = _EXCEPT.sub("", label).strip(" ,")
    scale, unit = None, None
    if found := _SCALE.search(label):
        scale = _multiple(found["word"] or found["zeros"] or found["short"])
    for money in _MONEY.finditer(label):
        if not label[: money.start()].rstrip()[-1:].isdigit() or money["scale"] or label[-1] == "$":
            written = money["currency"]
            if len(written) == 4 and written[1:] in _ISO_CODES:  # TEUR, MSEK
                scale, written = 10**6 if written[0] == "M" else 10**3, written[1:]
            unit = unit or currency_unit(written)
            scale = scale or (_multiple(money["scale"]) if money["scale"] else None)
    if not unit and (named := _NAMED_CURRENCY.search(label)):
        unit = "£" if "sterling" in named[1].lower() else _unit_of(f"1 {named[1]}")
    if unit:
        return Measure(scale, unit, True, excepted)
    unit = "%" if not scale and _PERCENT.search(label) else _named_unit(label, found)
    return Measure(scale, unit, False, excepted) if scale or unit else None


@lru_cache(maxsize=1 << 12)
def is_only_measure(text: str) -> bool:
    """True of "£m", "(in thousands)" and "number", but not of "Cost (£m)"."""
    if len(text) > _LONGEST_MEASURE:
        return False
    words = re.findall(r"[^\W\d_]{4,}", _EXCEPT.sub("", text).lower())
    stated = label_measure(text) is not None or text.lower() in ("number", "count", "no.", "n")
    return stated and all(_MEASURE_WORD.fullmatch(word) or unit_at(word, 0) for word in words)


def heading_measure(heading: str) -> Measure | None:
    """As for a sentence, and also "Sales by region, £m", but not "Thousands flee"."""
    last = re.split(r", | [-–—] |: ", heading.rstrip(":"))[-1]
    return (
        stated_measure(heading)
        or (
            label_measure(last)
            if is_only_measure(last) and (last != heading or not last.isalpha())
            else None
        )
        or next((label_measure(m[0]) for m in _MONEY.finditer(heading) if m["scale"]), None)
    )


def stated_measure(sentence: str) -> Measure | None:
    """What a sentence says of the numbers in a table or a list beside it."""
    sentence = sentence[-_LONGEST_LABEL:]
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
