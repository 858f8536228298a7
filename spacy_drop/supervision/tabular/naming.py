"""What a table's labels mean, and how people would say them."""

import re
from collections.abc import Collection
from functools import lru_cache
from random import Random

from ...document.contents import without_footnote
from ...text.words import STOP_WORDS, stem

MONTHS = "January February March April May June July August September October November December"
_MONTH = "|".join(f"{m[:3]}(?:{m[3:]})?" for m in MONTHS.split())
_YEAR = r"(?:1[89]|20)\d\d(?:[-–/](?:\d\d){1,2}){0,2}"
_WHEN = rf"(?:(?:\d\d? )?(?:{_MONTH})\b\.?(?: \d\d?\b)?|[QH][1-4]|FY ?(?:\d\d){{1,2}}|{_YEAR})\b"
_PERIOD = re.compile(rf"\b(?:fiscal )?{_WHEN}(?:[ ,]+{_WHEN})*", re.I)
_FILLER = re.compile(r"(?i)(?:\W|\b(?:for|the|fiscal|years?|end(?:ed|ing)|as|of|at|in)\b)*")
UNIT = re.compile(
    r"(?i)(?:[\W\d]|\b(?:in|of|us|usd|rmb|m|k|bn|000s|per ?cent|percentage|number|dollars|amount"
    r"|(?:thousand|million|billion)s?|mil|unaudited|except.*)\b)*"
)
"""A label that says only how its figures are written."""
RATE = re.compile(
    r"(?i)%|\w/[a-z]|\b(?:per|percent\w*|pct|rates?|ratio|avg|average|mean|median|margin|price|index"
    r"|share|yield|factor|density|age|height|elevation|temp\w*|speed|balance|cumulative|rating"
    r"|lo?ng|longest|max\w*|min\w*|high|low|peak|level|reading|proportion|prevalence|eps)\b"
)
"""Figures that cannot be added."""
CODE = re.compile(
    r"(?i)#|№|\b(?:no|nr|id|code|ref|rank\w*|pos|position|place|placing|seed|round|week|game|pick"
    r"|year|season|grid|lane|heat|episode|chart|channel|district|from|to|interval|limit|error"
    r"|event|division|tier|fin|finish|start|draw|order|series|class|car|shirt|squad|zip|phone|date|top|peak)\b"
)
"""Figures that are no amounts, or whose highest is their lowest."""
DERIVED = re.compile(r"(?i)change|increase|decrease|variance|growth|\bdiff|\bvs\b|\+")
"""Figures that compare others."""
ORDER = re.compile(
    r"(?i)\b(?:first|last|next|previous\w*|prior|preced\w+|follow\w+|before|after|top|bottom"
    r"|consecutive\w*|listed|final|earliest|latest|recent\w*)\b"
)
_GROUPS = """
    revenue/revenues/sales/turnover, profit/earnings/income, costs/expenses/spending, price/rate,
    cost/expense/spend, employees/staff/headcount, qty/quantity, pts/points, avg/average, tax/taxes,
    yds/yards, td/touchdowns, apps/appearances, gp/games played, pld/matches played, rec/receptions,
    population/inhabitants/residents, attendance/crowd, men/males, women/females, country/nation,
    passengers/pax, customer/client, customers/clients, r&d/research and development, team/club,
    capex/capital expenditures, debt/borrowings, inventory/inventories/stock, salary/pay/wages,
    hrs/hours, dept/department, usa/united states, uk/united kingdom, pct/percentage, wins/won,
    sg&a/selling general and administrative, eps/earnings per share, supplier/vendor, losses/lost,
    gf/goals for, ga/goals against, draws/drawn, venue/stadium, load factor/lf, flights/departures
"""
SYNONYMS = [group.strip().split("/") for group in _GROUPS.split(",")]
_WORD = re.compile(r"(?<!['’])\b\w+")
_SHORTER = (
    (r",.*| (?:and|&|including|excluding) .*", ""),
    (r"(?i) (?:expenses?|costs?|ltd|inc|plc|co|limited|county|district|region)\.?$", ""),
    (r"^[A-Z][a-z]+ [A-Z]\w+ (?=[A-Z]\w+ [A-Z]\w+$)", ""),
    (r"^([\w ]+), (\w+)$", r"\2 \1"),
    (r"(?i)^(?:total )?(?:number|no\.) of ", ""),
    (r"^(\w+) of (\w+)$", r"\2 \1"),
)


@lru_cache(maxsize=1 << 14)
def stems(text: str) -> frozenset[str]:
    """Those of the words that carry meaning."""
    return frozenset(stem(w) for w in _WORD.findall(text.lower()) if w not in STOP_WORDS)


@lru_cache(maxsize=1 << 12)
def with_synonyms(found: frozenset[str]) -> frozenset[str]:
    groups = (g for g in SYNONYMS if any(stems(w) and stems(w) <= found for w in g))
    return found.union(*(stems(word) for group in groups for word in group))


def is_period(name: str) -> bool:
    return _PERIOD.fullmatch(name) is not None


def period_order(name: str) -> tuple[int, int]:
    year, part = re.search(r"\d{4}|(?<=FY)\d\d", name), re.search(r"(?i)[QH](\d)", name)
    months = (n for n, month in enumerate(MONTHS.lower().split()) if month[:3] in name.lower())
    return int(year[0]) if year else 0, int(part[1]) if part else next(months, 0)


def period_noun(name: str) -> str:
    kinds = (
        (rf"\d\d? (?:{_MONTH}).*|(?:{_MONTH})\S* \d\d?\b.*|\d{{4}}-\d\d-\d\d", "date"),
        (rf"(?:{_MONTH}).*", "month"),
        (r".*Q\d.*", "quarter"),
        (r".*H\d.*", "period"),
    )
    return next((noun for form, noun in kinds if re.fullmatch(form, name, re.I)), "year")


def names_in(label: str) -> list[str]:
    """ "Cost 2023" is a measure and a period, and "Year ended" is nothing."""
    label = without_footnote(label).strip(" :*,")
    found = list(_PERIOD.finditer(label))
    if len(found) != 1 or 0 < found[0].start() < found[0].end() < len(label):
        return [] if label and label[0].isalpha() and _FILLER.fullmatch(label) else [label]
    rest = label.replace(found[0][0], "").strip(" ,-–")
    if _FILLER.fullmatch(rest):
        return [found[0][0]]
    return [label] if re.search(r"\b(?:from|to|of|at|vs|since)$", rest) else [rest, found[0][0]]


def spoken(name: str, others: Collection[str], rng: Random) -> str:
    """Shortened, reordered or in other words, where none of `others` could then be meant."""
    if is_period(name):
        year = re.fullmatch(r"\D+\d\d?[ ,]+(\d{4})", name)
        return year[1] if year and sum(year[1] in other for other in others) == 1 else name

    def clear(form: str) -> bool:
        return bool(stems(form)) and not any(stems(form) <= stems(o) for o in others if o != name)

    said = name
    if clear(bare := re.sub(r"\s*\([^)]*\)?|\s*\[.*?\]| [$£€]$", "", name).strip()):
        said = bare
    for pattern, replacement in _SHORTER:
        if rng.random() < 0.4 and clear(form := re.sub(pattern, replacement, said)):
            said = form
    for group in SYNONYMS:
        if said.lower() in group and rng.random() < 0.4 and group[0] not in ("price", "profit"):
            form = rng.choice(group)
            if not any(stems(w) <= stems(o) for w in group for o in others if o != name):
                said = form
            break
    return said.lower() if said[1:].islower() and " " in said else said
