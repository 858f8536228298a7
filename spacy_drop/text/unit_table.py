"""The known units and scales: their sizes and their spellings."""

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


_OTHER_CODES = "AED SAR QAR CZK HUF RON UAH PKR EGP ARS CLP COP ISK LKR NPR ETB RWF"
LETTER_SIGNS = {"R": "Ⓡ", "K": "Ⓚ", "N": "₦", "P": "Ⓟ"}
"""What the scanner puts in place of a letter that stands for a currency."""
RARE_SIGNS = "₩₦₱₺₪₫₽₵฿ⓇⓀⓅ"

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
        "millisecond 0.001 ms|msec; second 1 sec; minute 60 min; hour 3600 hr|h;"
        "day 86400 calendar_day; week 604800 wk|calendar_week; fortnight 1209600"
    ),
    # Months differ in length, so they do not convert to days.
    "calendar": (
        "month 1 mo|mos|mth|calendar_month; quarter 3 fiscal_quarter|calendar_quarter;"
        "year 12 yr|calendar_year; decade 120; century 1200 centuries"
    ),
    # How many days they span depends on the weekday that they start on.
    "business day": "business_day 1 working_day|workday|work_day|banking_day",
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
    "%": "% 1 percent|per_cent|pct|percentage_point|pp|ppt; basis_point 0.01 bp|bps",
    # Temperature scales have different zeros, so no ratio converts them.
    "°C": "°C 1 °_c|ºc|℃|celsius|degree_celsius|degrees_celsius|degrees_c|degrees_centigrade",
    "°F": "°F 1 °_f|ºf|℉|fahrenheit|degree_fahrenheit|degrees_fahrenheit|degrees_f",
    "kelvin": "kelvin 1",
    "$": "$ 1 dollar|usd|us$|us_dollar|u.s._dollar; cent 0.01 ¢",
    "€": "€ 1 euro|eur; euro_cent 0.01",
    "£": "£ 1 gbp|pound_sterling|pounds_sterling|british_pound; penny 0.01 pence|pennies",
    "¥": "¥ 1 yen|jpy",
    "₹": "₹ 1 rupee|inr",
} | {
    row.split()[0]: row
    for row in (
        "CAD 1 c$|ca$|can$|cdn$|canadian_dollar",
        "AUD 1 a$|au$|australian_dollar",
        "HKD 1 hk$|hong_kong_dollar",
        "NZD 1 nz$|nz_dollar|new_zealand_dollar",
        "SGD 1 s$|sg$|singapore_dollar",
        "TWD 1 nt$|taiwan_dollar",
        "BRL 1 r$|reais",
        "MXN 1 mx$|mex$|mexican_peso",
        "CHF 1 swiss_franc",
        "CNY 1 rmb|yuan|renminbi",
        "SEK 1 swedish_krona|swedish_kronor",
        "NOK 1 norwegian_krone|norwegian_kroner",
        "DKK 1 danish_krone|danish_kroner",
        "PLN 1 zloty|zł",
        "KRW 1 ₩|korean_won",
        "MYR 1 ringgit",
        "IDR 1 rupiah",
        "THB 1 baht|฿",
        "ZAR 1 rand|south_african_rand|ⓡ",
        "KES 1 ksh|kenyan_shilling",
        "UGX 1 ush|ugandan_shilling",
        "TZS 1 tsh|tanzanian_shilling",
        "BDT 1 tk|taka",
        "GHS 1 ₵|gh₵|cedi",
        "PHP 1 ₱",
        "TRY 1 ₺",
        "ILS 1 ₪|shekel",
        "VND 1 ₫",
        "RUB 1 ₽|rouble|ruble",
        # Several countries write each of these letters.
        "K 1 ⓚ|kwacha|kina|zmw|mwk",
        "P 1 ⓟ|pula|bwp",
        "NGN 1 ₦|naira",
        *(f"{code} 1" for code in _OTHER_CODES.split()),
    )
}

# The plurals of other two-letter symbols are words: "has", "mis".
_SHORT_WITH_PLURAL = ("hr", "kg", "km", "lb", "wk", "yd", "yr")


def _read_table() -> tuple[dict[str, Unit], dict[str, str]]:
    units, keys = {}, {}
    for dimension, rows in _TABLE.items():
        for row in rows.split(";"):
            key, size, *others = (cell.replace("_", " ") for cell in row.replace("|", " ").split())
            units[key] = Unit(dimension, Decimal(size))
            for spelling in others if key in LETTER_SIGNS else (key.lower(), *others):
                keys[spelling] = key
                if len(spelling) > 2 or spelling in _SHORT_WITH_PLURAL:
                    keys.setdefault(f"{spelling}s", key)
    return units, keys


_UNITS, SPELLINGS = _read_table()
UNITS: Mapping[str, Unit] = MappingProxyType(_UNITS)
CURRENCIES = frozenset(key for key in UNITS if re.fullmatch("[$€£¥₹KP]|[A-Z]{3}", key))
MONEY_SIGN = "|".join([f"[$€£¥₹{RARE_SIGNS}]", *sorted(key for key in CURRENCIES if len(key) == 3)])
"""A pattern for a currency's symbol or code."""
SHORT_SCALES: Mapping[str, int] = MappingProxyType(
    {
        "k": 10**3,
        "l": 10**5,
        **dict.fromkeys(("m", "mm", "mn", "mln", "mio", "mil", "mill"), 10**6),
        "cr": 10**7,
        **dict.fromkeys(("b", "bn", "bln", "bil", "mrd"), 10**9),
        **dict.fromkeys(("t", "tn", "trn"), 10**12),
    }
)
"""Most of these are scales only beside a currency."""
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
