"""Units of measure: their sizes, their spellings, and the one that a question asks for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from types import MappingProxyType


@dataclass(frozen=True, slots=True)
class Unit:
    """Units of one dimension convert by the ratio of their sizes."""

    dimension: str
    size: Decimal


# dimension: "key size other|spellings". A spelling also stands for its plural in -s.
_TABLE = {
    "length": (
        "millimetre 0.001 millimeter|mm; centimetre 0.01 centimeter|cm; metre 1 meter|m;"
        "kilometre 1000 kilometer|km; inch 0.0254 inches; foot 0.3048 feet|ft;"
        "yard 0.9144 yd; mile 1609.344 mi; nautical_mile 1852 nmi"
    ),
    "area": (
        "square_metre 1 square_meter|sq_m|m2|m²; hectare 10000 ha; acre 4046.8564224;"
        "square_kilometre 1000000 square_kilometer|square_km|sq_km|km2|km²;"
        "square_foot 0.09290304 square_feet|sq_ft|ft²; square_yard 0.83612736 sq_yd;"
        "square_mile 2589988.110336 sq_mi|mi2|mi²"
    ),
    "mass": (
        "milligram 0.001 mg; gram 1 gramme|g; kilogram 1000 kilogramme|kilo|kg;"
        "tonne 1000000 metric_ton|metric_tonne; ounce 28.349523125 oz; pound 453.59237 lb"
    ),
    # A ton is short, long or metric by country, so it converts to nothing.
    "ton": "ton 1",
    "volume": (
        "millilitre 0.001 milliliter|ml; centilitre 0.01 centiliter|cl; litre 1 liter|l;"
        "cubic_metre 1000 cubic_meter|m3|m³; gallon 3.785411784 gal; quart 0.946352946;"
        "pint 0.473176473"
    ),
    "duration": (
        "millisecond 0.001 ms; second 1 sec; minute 60 min; hour 3600 hr|h; day 86400;"
        "week 604800; fortnight 1209600"
    ),
    # Months differ in length, so they do not convert to days.
    "calendar": "month 1; year 12 yr; decade 120; century 1200 centuries",
    "speed": (
        "km/h 1 kph|kmh|kilometres_per_hour|kilometers_per_hour|km_per_hour;"
        "mph 1.609344 miles_per_hour; knot 1.852"
    ),
    "energy": (
        "joule 1; kilojoule 1000 kj; megajoule 1000000 mj; kilocalorie 4184 kcal;"
        "Wh 3600 watt_hour; kWh 3600000 kilowatt_hour; MWh 3600000000 megawatt_hour;"
        "GWh 3600000000000 gigawatt_hour; TWh 3600000000000000 terawatt_hour"
    ),
    "power": "watt 1; kilowatt 1000 kw; megawatt 1000000 mw; gigawatt 1000000000 gw",
    "data": (
        "byte 1; kilobyte 1000 kb; megabyte 1000000 mb; gigabyte 1000000000 gb;"
        "terabyte 1000000000000 tb"
    ),
    "%": "% 1 percent|per_cent|pct|percentage_point",
    # Temperature scales have different zeros, so no ratio converts them.
    "°C": "°C 1 °_c|ºc|℃|celsius|degree_celsius|degrees_celsius|degrees_c|degrees_centigrade",
    "°F": "°F 1 °_f|ºf|℉|fahrenheit|degree_fahrenheit|degrees_fahrenheit|degrees_f",
    "kelvin": "kelvin 1",
    "$": "$ 1 dollar|usd|us_dollar|u.s._dollar; cent 0.01",
    "€": "€ 1 euro|eur",
    "£": "£ 1 gbp|pound_sterling|pounds_sterling|british_pound; penny 0.01 pence|pennies",
    "¥": "¥ 1 yen|jpy",
    "₹": "₹ 1 rupee|inr",
}

# The plurals of other two-letter symbols are words: "has", "mis".
_SHORT_WITH_PLURAL = ("hr", "kg", "km", "lb", "yd", "yr")


def _read_table() -> tuple[dict[str, Unit], dict[str, str]]:
    units, keys = {}, {}
    for dimension, rows in _TABLE.items():
        for row in rows.split(";"):
            key, size, *others = (cell.replace("_", " ") for cell in row.replace("|", " ").split())
            units[key] = Unit(dimension, Decimal(size))
            for spelling in (key.lower(), *others):
                keys[spelling] = key
                if len(spelling) > 2 or spelling in _SHORT_WITH_PLURAL:
                    keys.setdefault(f"{spelling}s", key)
    return units, keys


_UNITS, _KEYS = _read_table()
UNITS: Mapping[str, Unit] = MappingProxyType(_UNITS)
SCALES: Mapping[str, int] = MappingProxyType(
    {
        "dozen": 12,
        "hundred": 100,
        "thousand": 10**3,
        "lakh": 10**5,
        "million": 10**6,
        "crore": 10**7,
        "billion": 10**9,
        "trillion": 10**12,
    }
)

_UNIT_WORDS = re.compile(r"%|[\w°℃℉.]+(?:/h)?(?:[ -][\w.]+){0,2}")
_WORD_END = re.compile(r"(?<=[\w%℃℉])(?![\w&])|(?<=%)")
_LONGEST_SPELLING = max(map(len, _KEYS))
_SCALE = "|".join(SCALES)
_HOW_MANY = r"\bhow (?:many|much) (?:(?:more|fewer|less|total|extra|additional|combined) )*"
_ASKS_UNIT = re.compile(
    rf"(?:(?P<how>{_HOW_MANY}|\b(?:total|what) number of )|\b(?:in|into) )"
    rf"(?:(?:{_SCALE})s? (?:of )?)?"
)
_ASKS_PERCENT = re.compile(r"\b(?:what|which) (?:(?:is|was) the )?(?:percent|per cent|%)")
_ASKS_SCALE = re.compile(rf"{_HOW_MANY}({_SCALE})s?\b|\bin ({_SCALE})s\b")
# In the singular it must close a phrase, unlike "in million-dollar homes" or "in Thousand Oaks".
_ASKS_SINGULAR_SCALE = re.compile(
    rf"\b[Ii]n (?:[$€£¥₹] ?)?({_SCALE})(?: [\w$€£¥₹]+){{0,3}}?"
    r"(?: ?[?.,)]|\Z| (?:is|are|was|were|did|does|do)\b)"
)
_PER = re.compile(r"\bper (?!cent\b)")
_SPEEDS = {"km/h": ("kilometre", "hour"), "mph": ("mile", "hour")}
_UNIT_BEFORE = re.compile(r"\w+ \Z")
_MONEY = re.compile(
    r"£|\b(?:cost|costs|paid|pay|price|spen[dt]|earn(?:ed|s)?|worth|fined?|budget|revenue|"
    r"profit|salary|debt|fee|owed?|money|pence|[0-9]{1,2}p)\b",
    re.IGNORECASE,
)
_MONEY_REACH = 60


def unit_at(text: str, position: int) -> tuple[str, int] | None:
    """The key of the unit that is spelled at `position`, and where its spelling ends."""
    match = _UNIT_WORDS.match(text, position, position + _LONGEST_SPELLING + 1)
    if match is None:
        return None
    for boundary in reversed(list(_WORD_END.finditer(text, position + 1, match.end() + 1))):
        end = boundary.start()
        spelling = text[position:end].lower().replace("-", " ")
        key = _KEYS.get(spelling)
        if key == "pound" and spelling.startswith("pound"):
            near = text[max(0, position - _MONEY_REACH) : end + _MONEY_REACH // 2]
            # Where prices are in dollars, pounds are a weight.
            return "£" if _MONEY.search(near) and "$" not in near else key, end
        if key:
            return key, end
    return None


def asked_unit(question: str) -> str | None:
    """The known unit that the question wants its answer in."""
    question = question.lower()
    counted = None
    for cue in _ASKS_UNIT.finditer(question):
        if found := unit_at(question, cue.end()):
            key, end = found
            if cue["how"]:
                counted = counted or (key if _names_unit(question, key, end) else None)
            elif _ends_phrase(question, end) and not (counted and question[end:].strip("?.) ")):
                return key
    return counted or ("%" if _ASKS_PERCENT.search(question) else None)


def asked_rate(question: str) -> tuple[str | None, str] | None:
    """The units above and below the line, if the question asks for so much per a known unit."""
    question, above = question.lower(), asked_unit(question)
    if above in _SPEEDS:
        return _SPEEDS[above]
    for cue in _PER.finditer(question):
        if below := unit_at(question, cue.end()):
            word = _UNIT_BEFORE.search(question, 0, cue.start())
            before = unit_at(question, word.start()) if word else None
            return before[0] if before else above, below[0]
    return None


def asked_scale(question: str) -> Decimal | None:
    """The multiple that the question wants its answer in: a million for "How many million"."""
    match = _ASKS_SCALE.search(question.lower()) or _ASKS_SINGULAR_SCALE.search(question)
    return Decimal(SCALES[match[1] or match[2]]) if match else None


def _names_unit(question: str, key: str, end: int) -> bool:
    # "How many second half touchdowns" counts touchdowns.
    return key != "second" or question[end - 1] == "s"


def _ends_phrase(question: str, end: int) -> bool:
    # "in kg?" and "in years did" ask for a unit; "in week 5" and "in second place" do not.
    if re.match(r" \d", question[end:]):
        return False
    singular = re.search(r"\b(?:second|minute|hour|day|week|month|year|yard)$", question[:end])
    return singular is None
