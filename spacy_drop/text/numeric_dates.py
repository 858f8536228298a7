"""Dates all in digits: 2021-03-03, 25/03/2021, 3.4.2021, 23/10/24."""

import re
from collections.abc import Iterator

from spacy_drop.mentions import DateMention
from spacy_drop.text.dates import FoundDate, is_day
from spacy_drop.text.nouns import counts_things, known_unit
from spacy_drop.text.years import date_part, full_year

_NUMERIC = re.compile(
    r"(?<![\w/])(?<![0-9][-.,])(?:"
    r"(?P<iso>[12][0-9]{3})(?P<dash>[-/.])(?P<month>[01]?[0-9])(?P=dash)(?P<day>[0-3]?[0-9])"
    r"|(?P<a>[0-3]?[0-9])(?P<mark>[-/.])(?P<b>[0-3]?[0-9])(?P=mark)"
    r"(?P<year>[12][0-9]{3}|[0-9]{2}(?![\w%]|[-,][0-9]))"
    r")(?![0-9]|[/.][0-9])"
)
_DAY_FIRST, _MONTH_FIRST = ("a", "b"), ("b", "a")
_DATE_CUE = re.compile(r"\b(?:on|dated?|due|since|until|born|died|as of|dob):? \Z", re.IGNORECASE)
_OTHER_TRIPLE = re.compile(
    r"\b(?:figures|record|scor\w+|split|ratio|line|averag\w+|odds|sizes?|version|section|"
    r"formation|went|won|lost)\b[^.,;0-9]*\Z",
    re.IGNORECASE,
)
_VERSION = re.compile(r"\b(?:version|build|firmware):? \Z", re.IGNORECASE)
_REACH = 24


def find_numeric_dates(text: str) -> Iterator[FoundDate]:
    """Numeric dates in order. One that reads two ways keeps only its year, unless others tell."""
    candidates = [match for match in _NUMERIC.finditer(text) if _readings(match)]
    marks = {match["mark"] for match in candidates if _looks_like_date(text, match, set())}
    matches = [match for match in candidates if _looks_like_date(text, match, marks)]
    readings = [_readings(match) for match in matches]
    shown = {orders[0] for orders in readings if len(orders) == 1} & {_DAY_FIRST, _MONTH_FIRST}
    for match, orders in zip(matches, readings, strict=True):
        group = "iso" if match["iso"] else "year"
        year = full_year(match[group])
        parts = [date_part(*match.span(group), year, "year")]
        if len(orders) == 2 and len(shown) == 1:
            orders = list(shown)
        if len(orders) == 2 and int(match["a"]) != int(match["b"]):
            yield FoundDate(DateMention(match.start(), match.end(), year), tuple(parts))
            continue
        day, month = orders[0]
        parts.append(date_part(*match.span(day), int(match[day]), "day"))
        date = DateMention(match.start(), match.end(), year, int(match[month]), int(match[day]))
        yield FoundDate(date, tuple(parts))


def _looks_like_date(text: str, match: re.Match[str], marks: set[str]) -> bool:
    """With a short year it may be a team's 10-5-11. `marks` are those of the text's sure dates."""
    start, end = match.span()
    reach = max(0, start - _REACH)
    if match["iso"] or len(match["year"]) == 4:
        return not ("." in match[0] and _VERSION.search(text, reach, start))
    padded = len(match["a"]) == len(match["b"]) == 2
    if _DATE_CUE.search(text, reach, start) and not known_unit(text, end):
        return padded or match["mark"] != "-"
    if _OTHER_TRIPLE.search(text, reach, start) or known_unit(text, end):
        return False
    has_zero = any(match[group][0] == "0" for group in ("a", "b", "year"))
    if match["mark"] == "/":
        return padded or has_zero or not counts_things(text, end)
    return padded and (has_zero or match["mark"] in marks)


def _readings(match: re.Match[str]) -> list[tuple[str, str]]:
    """The pairs of (day, month) groups that give a real date."""
    orders = [("day", "month")] if match["iso"] else [_DAY_FIRST, _MONTH_FIRST]
    year = full_year(match["iso"] or match["year"])
    return [
        (day, month) for day, month in orders if is_day(int(match[day]), int(match[month]), year)
    ]
