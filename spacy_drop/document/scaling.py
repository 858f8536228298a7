"""Give a number the scale and the unit of its place, where they apply to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from spacy_drop.document.measures import CURRENCY, Measure, label_measure
from spacy_drop.mentions import NumberMention
from spacy_drop.text.numbers import scaled
from spacy_drop.text.units import UNITS

Nature = Literal["each", "ratio", "shares", "count", "things", "name"]

_ASIDE = re.compile(r"\([^()]*\)|\bexcept\b.*|[*†‡:]")
_NATURES: tuple[tuple[Nature, re.Pattern[str]], ...] = (
    ("shares", re.compile(r"\bshares (?:used|outstanding)|\baverage (?:\w+ ){0,4}shares\b")),
    (
        "each",
        re.compile(
            r"\bper[- ](?!cent|annum|year|month|quarter)\w|\b[ed]ps\b|\barpu\b"
            r"|\b(?:exercise|share|stock|unit|average|closing|selling|strike|market) price\b"
            r"|\baverage (?:\w+[- ]){0,3}fair value\b|\Aprice\Z"
        ),
    ),
    (
        "ratio",
        re.compile(
            r"\A(?!.*\bat\b).*\b(?:rates?|ratios?|yield|multiple|volatility|index|score)\Z"
            r"|\A(?:ratio|rate) of\b|\b(?:remaining|useful|expected) (?:\w+ )?(?:term|life|lives)\b"
        ),
    ),
    (
        "shares",
        re.compile(r"\A(?:number of |no\. of )(?:\w+ )*(?:shares|options|units)\b|\Ashares\Z"),
    ),
    ("count", re.compile(r"\A(?:\w+ )?(?:number|no\.|#) of\b|\b(?:head ?count|count|ftes?|qty)\b")),
    ("count", re.compile(r"\A(?:number|quantity|age|days\b.*)\Z")),
    (
        "things",
        re.compile(
            r"\A(?:(?!to |from |for |by |of |on |and )[\w-]+ ){0,3}(?:employees|staff|people|"
            r"branches|stores|offices|sites|locations|outlets|shops|customers|members|vehicles|"
            r"restaurants|countries|subscribers|users|units)(?: (?:at|open\w*|sold|closed)\b.*)?\Z"
        ),
    ),
    (
        "name",
        re.compile(
            r"\A(?:notes?|#|rank|page|year|code|ref\w*|phone|version)\Z"
            r"|(?:\A|[ _])(?:id|no\.?|code)\Z"
            r"|\b(?:invoice|order|account|phone) number\Z"
        ),
    ),
)
_BARE = re.compile(rf"(?:{CURRENCY}|[-−–+(). ,'\d—]|[Nn]il)+")
_HAS_CURRENCY = re.compile(CURRENCY)
_LARGEST_RATIO = 1000


@dataclass(frozen=True, slots=True)
class Place:
    """What is said about a number, from the nearest to the farthest."""

    labels: Sequence[str]
    """Its row's label and its column's headers, or its field's name."""
    section: str = ""
    general: Sequence[Measure] = ()
    """What holds for the whole table, list or document."""
    money: bool = False
    """Whether other numbers there have a currency."""
    summed: bool = False
    """Whether a total follows that it is a part of."""
    fallback: str | None = None
    """The currency of the amounts above it."""


@lru_cache(maxsize=1 << 12)
def nature(label: str) -> Nature | None:
    """What sort of number a label names, if it is one that a caption's scale may not fit."""
    lowered = label[:200].lower()
    if re.search(r"\(per \w", lowered):
        return "each"
    words = " ".join(_ASIDE.sub(" ", lowered).split())
    return next((name for name, pattern in _NATURES if pattern.search(words)), None)


def measured(number: NumberMention, written: str, place: Place) -> NumberMention:
    """The number with its place's scale and unit, unless it has its own."""
    if number.kind != "amount" or not _BARE.fullmatch(written):
        return number
    priced = _HAS_CURRENCY.search(written) is not None
    if not priced and number.unit in UNITS:
        return number
    near = [m for label in place.labels if (m := label_measure(label))]
    if not priced and any(measure.unit == "%" for measure in near):
        return replace(number, unit="%")
    outer = [m for m in (label_measure(place.section), *place.general) if m]
    sort = _sort(number, written, place, priced)
    money = place.money or any(m.money or "share" in m.excepted for m in outer)
    scale, unit = None, number.unit if priced else None
    for measure in (*near, *outer):
        # A row's own label is about that row, but a header is about all that are under it.
        own = bool(place.labels) and measure is label_measure(place.labels[0])
        own = own and not measure.excepted
        other = measure.unit and unit and measure.unit != unit
        if other and not (measure.money and (priced or any(m.money for m in near))):
            continue
        if scale is None and (own or _takes_scale(sort, measure, money, unit, priced, near)):
            scale = measure.scale
        if unit is None and (own or sort in (None, "each") or not measure.money):
            unit = measure.unit if measure.unit != "%" or sort in (None, "ratio") else None
    if unit is None and sort in (None, "each"):
        unit = place.fallback
    if unit == "%":
        scale = None
    return replace(number, value=scaled(number.value, scale or 1), unit=unit or number.unit)


def _sort(number: NumberMention, written: str, place: Place, priced: bool) -> Nature | None:
    sorts = [sort for label in place.labels if (sort := nature(label))]
    # The end of a section is not marked, so its name counts only for numbers that suit it.
    if (sort := nature(place.section)) and (sort != "each" or "." in written or not number.value):
        sorts.append(sort)
    for sort in sorts:
        small = abs(number.value) < _LARGEST_RATIO
        whole = not (place.summed or "." in written)
        if sort == "each" or (not priced and {"ratio": small, "things": whole}.get(sort, True)):
            return sort
    return None


def _takes_scale(
    sort: Nature | None,
    measure: Measure,
    money: bool,
    unit: str | None,
    priced: bool,
    near: Sequence[Measure],
) -> bool:
    if sort == "shares":
        return not (measure.money or re.search(r"(?<!per )(?<!per-)share", measure.excepted))
    if sort in ("count", "things"):
        return not measure.money and (not money or measure in near) and not measure.excepted
    # "Term (years)" under "in thousands" is in years.
    has_unit = unit is not None and not priced and not any(m.money for m in near)
    return sort is None and not (
        has_unit and measure not in near and measure.unit != unit and money
    )
