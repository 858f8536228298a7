"""Dates all in digits: 2021-03-03, 25/03/2021, 3.4.2021."""

import re
from collections.abc import Iterator

from spacy_drop.mentions import DateMention
from spacy_drop.text.dates import FoundDate, is_day
from spacy_drop.text.years import date_part

_NUMERIC = re.compile(
    r"(?<![\w/])(?<![0-9][-.,])(?:"
    r"(?P<iso>[12][0-9]{3})(?P<dash>[-/.])(?P<month>[01]?[0-9])(?P=dash)(?P<day>[0-3]?[0-9])"
    r"|(?P<a>[0-3]?[0-9])(?P<mark>[-/.])(?P<b>[0-3]?[0-9])(?P=mark)(?P<year>[12][0-9]{3})"
    r")(?![0-9]|[/.][0-9])"
)
_DAY_FIRST, _MONTH_FIRST = ("a", "b"), ("b", "a")


def find_numeric_dates(text: str) -> Iterator[FoundDate]:
    """Numeric dates in order. One that reads two ways keeps only its year, unless others tell."""
    matches = list(_NUMERIC.finditer(text))
    readings = [_readings(match) for match in matches]
    shown = {orders[0] for orders in readings if len(orders) == 1} & {_DAY_FIRST, _MONTH_FIRST}
    for match, orders in zip(matches, readings, strict=True):
        if not orders:
            continue
        group = "iso" if match["iso"] else "year"
        year = int(match[group])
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


def _readings(match: re.Match[str]) -> list[tuple[str, str]]:
    """The pairs of (day, month) groups that give a real date."""
    orders = [("day", "month")] if match["iso"] else [_DAY_FIRST, _MONTH_FIRST]
    year = int(match["iso"] or match["year"])
    return [
        (day, month) for day, month in orders if is_day(int(match[day]), int(match[month]), year)
    ]
