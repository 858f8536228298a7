"""Give a number the scale and the unit of its place, where they apply to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from spacy_drop.document.measures import CURRENCY, Measure, is_only_measure, label_measure
from spacy_drop.document.natures import Nature, is_no_money, nature
from spacy_drop.mentions import NumberMention
from spacy_drop.text.affixes import SCALED_CODE
from spacy_drop.text.numbers import scaled
from spacy_drop.text.rates import labelled_rate
from spacy_drop.text.unit_table import CURRENCIES, UNITS

_BARE = re.compile(rf"(?:{CURRENCY}|[-−–—+(). ,'\d]|[Nn]il)+")
ACCOUNTS = re.compile(
    r"\b(?:revenues?|sales|income|profit|margin|costs?|expenses?|assets|cash|debt|equity)\b", re.I
)
_PERIOD = re.compile(r"\b(?:actual|budget|plan|forecast|year|quarter|month|\w+(?= \d))\b", re.I)
_PLAIN_COUNT = re.compile(
    r"(?!.*\b(?:share|option|unit|award))\w.* \((?:number|no\.?|#|count|head ?count|ftes?)\)", re.I
)
_RATIO = re.compile(r"\b(?:ratio|rate|margin|return)", re.IGNORECASE)
_PEOPLE = re.compile(r"\b(?:employees|people|volunteers|users|units|at|open\w*|end)\b", re.I)
_FUND = re.compile(r"\b(?:Index|Yield)\b")
_LARGEST_RATIO, _LARGEST_WHOLE_PRICE = 1000, 20


@dataclass(frozen=True, slots=True)
class Place:
    """What is said about a number, from the nearest to the farthest."""

    label: str
    """Its row's label, or its field's name."""
    headers: Sequence[str] = ()
    section: str = ""
    general: Sequence[Measure] = ()
    """What holds for the whole table, list or document."""
    usual: str | None = None
    """The currency or the percent sign that is written at the top of its column."""
    money: bool = False
    """Whether other numbers of its table are money."""
    summed: bool = False
    """Whether a total comes below it."""
    summed_across: bool = False
    """Whether a total comes to its right."""
    itemised: bool = False
    """Whether its table only breaks down a sum of money, so that "Rooms" is one line of that."""


def measured(number: NumberMention, written: str, place: Place) -> NumberMention:
    """The number with its place's scale and unit, unless it has its own."""
    priced = number.unit in CURRENCIES
    if number.kind != "amount" or not _BARE.fullmatch(written) or SCALED_CODE.search(written):
        return number
    if number.unit in UNITS and not priced:
        return number
    own, near, outer = _measures(place)
    labelled = [*own, *near]
    if not priced and (
        any(measure.unit == "%" for measure in labelled)
        or (place.usual == "%" and not any(m.unit for m in own) and not any(m.unit for m in near))
    ):
        return replace(number, unit="%")
    sort = _sort(number, written, place, priced)
    if sort is None and any(measure.excepts(place.label) for measure in (*near, *outer)):
        sort = "each" if priced else "count"
    money = place.money or any(m.money or "share" in m.excepted for m in (*near, *outer))
    unpriced = not priced and any(map(is_no_money, (place.label, *place.headers[:1])))
    scale, unit = None, number.unit if priced else None
    for measure in (*labelled, *outer):
        # "Term (years)" is not in thousands of dollars, nor in thousands at all.
        if unit and unit != measure.unit and unit not in CURRENCIES:
            if measure.unit or (money and measure not in labelled):
                continue
        elif unit and measure.unit not in (None, unit) and not (priced and measure.money):
            continue
        if (measure.counted and priced) or (measure.rate and unit and not measure.money):
            continue
        if unpriced and measure.money and not measure.scale and measure not in labelled:
            continue
        meant = (measure in own and not measure.excepted) or (measure.counted and sort == "things")
        if meant or _takes_scale(sort, measure, money and measure not in labelled):
            scale = scale or measure.scale
        if meant or _takes_unit(sort, measure):
            unit = unit or measure.unit
    if unit is None and sort in (None, "each") and place.usual in CURRENCIES:
        unit = place.usual
    value = number.value if unit == "%" else scaled(number.value, scale or 1)
    per = number.per or next(filter(None, map(labelled_rate, (place.label, *place.headers))), None)
    return replace(number, value=value, unit=unit or number.unit, per=per)


def _measures(place: Place) -> tuple[list[Measure], list[Measure], list[Measure]]:
    """What the number's own label states, what its headers do, and what the rest does."""
    own, near, section = (
        [measure for label in labels if (measure := label_measure(label))]
        for labels in ([place.label], place.headers, [place.section])
    )
    outer = [*section, *place.general]
    # "Employees (number)" states its own measure, though "Number" alone does not.
    if any(map(_PLAIN_COUNT.fullmatch, (place.label, *place.headers))):
        outer = []
    # In a table of pounds, the row "Loans in euros" is in pounds too.
    named = own and own[0].money and not own[0].scale and "(" not in place.label
    if named and any(measure.money for measure in (*near, *outer)):
        own = []
    # Under "Penalty (£m)", the row "Delays (minutes)" is in pounds.
    if own and not (own[0].money or own[0].scale) and own[0].unit != "%" and _in_money(place):
        own = []
    # The measure of "Rate (₹)" is meant for rates, and that of "shares in thousands" for shares.
    own += [m for header in place.headers if nature(header) and (m := label_measure(header))]
    labels = (place.label, *place.headers, place.section)
    names = " ".join(label for label in labels if not ((m := label_measure(label)) and m.parts))
    parts = [part for measure in (*near, *outer) if (part := measure.part_for(names))]
    if parts and nature(place.label) != "each":
        return [*own, parts[0]], [measure for measure in near if not measure.parts], []
    return own, near, outer


def _in_money(place: Place) -> bool:
    """Whether its column's own header names an amount of money, and not just a period."""
    header = place.headers[0] if place.headers else ""
    measure = label_measure(header)
    return bool(measure and measure.money and not is_only_measure(_PERIOD.sub("", header)))


def _is_only_name(place: Place) -> bool:
    """Under "Assets (S$m)", "Global Index" is no index and "Vehicles" no count."""
    if nature(place.label) not in ("ratio", "things") or _RATIO.search(place.label):
        return False
    return _in_money(place) and bool(ACCOUNTS.search(place.headers[0]) or _FUND.search(place.label))


def _sort(number: NumberMention, written: str, place: Place, priced: bool) -> Nature | None:
    # Below "2023", the header "Year" means all of it.
    headers = [h for h in place.headers if h.lower() != "year" or len(place.headers) == 1]
    labels = headers if _is_only_name(place) else (place.label, *headers)
    sorts = [sort for label in labels if (sort := nature(label))]
    # The end of a section is not marked, so its name counts only for numbers that suit it.
    section = nature(place.section)
    small = "." in written or abs(number.value) < _LARGEST_WHOLE_PRICE
    if section and (small if section == "each" else not ACCOUNTS.search(place.label)):
        sorts.append(section)
    # "Stores" names an amount of money only as one of the parts of a total.
    in_header = any(nature(header) == "things" for header in place.headers)
    summed = place.summed_across if in_header else place.summed
    summed = summed or (place.itemised and not _PEOPLE.search(" ".join(labels)))
    suits = {
        "ratio": abs(number.value) < _LARGEST_RATIO,
        "things": not (
            summed or "." in written or number.value < 0 or ACCOUNTS.match(place.section)
        ),
    }
    return next((s for s in sorts if s == "each" or (not priced and suits.get(s, True))), None)


def _takes_scale(sort: Nature | None, measure: Measure, about_money: bool) -> bool:
    if sort == "shares":
        excepted = re.search(r"(?<!per )(?<!per-)(?<!per common )share", measure.excepted)
        return not (measure.money or excepted)
    if sort in ("count", "things"):
        return not (measure.money or about_money or measure.excepted)
    return sort is None


def _takes_unit(sort: Nature | None, measure: Measure) -> bool:
    if measure.money:
        return sort in (None, "each")
    return sort in (None, "ratio") if measure.unit == "%" else sort != "name"
