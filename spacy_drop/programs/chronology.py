"""The time between dates, by the Gregorian calendar, extended backwards and with no year 0."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import cmp_to_key, partial
from typing import cast

from .operations import operation
from .values import Moment, Quantity, Several, Undefined

_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097
_COMMON_YEAR, _LEAP_YEAR, _YEAR_DAYS = 2001, 2004, 365
DAY_SECONDS = 86_400
_TWO = "Date Date -> Number"


def _year(moment: Moment) -> int:
    """The astronomical year, in which 1 BC is 0."""
    if moment.year is None:
        raise Undefined(f"The passage gives no year for {moment.text}.")
    return moment.year + (moment.year < 0)


def _years(first: Moment, second: Moment) -> tuple[int, int]:
    """Both years. A date with no year is taken to share the other's."""
    known = [_year(m) for m in (first, second) if m.year is not None]
    if known:
        return known[0], known[-1]
    leap = any((m.month, m.day) == (2, 29) for m in (first, second))
    return (_LEAP_YEAR, _LEAP_YEAR) if leap else (_COMMON_YEAR, _COMMON_YEAR)


def _day_number(year: int, moment: Moment) -> int:
    if moment.month is None or moment.day is None:
        raise Undefined(f"The passage gives no exact day for {moment.text}.")
    # `date` holds no BC years, but the calendar repeats every 400.
    cycles, rest = divmod(year, _CYCLE_YEARS)
    try:
        day = date(_CYCLE_YEARS + rest, moment.month, moment.day)
    except ValueError:
        raise Undefined(f"{moment.text} is not a day of the calendar.") from None
    return cycles * _CYCLE_DAYS + day.toordinal()


def order(first: Moment, second: Moment) -> int:
    """Negative if the first is earlier, and 0 if the parts that both have do not tell."""
    if first.seconds is not None and second.seconds is not None:
        return -_seconds_between(first, second)
    months = (first.month, second.month)
    within = months if any(months) else (first.quarter, second.quarter)
    for a, b in (_years(first, second), within, (first.day, second.day)):
        if a is None or b is None:
            break
        if a != b:
            return a - b
    return 0


def _seconds_between(first: Moment, second: Moment) -> int:
    seconds = (second.seconds or 0) - (first.seconds or 0)
    if first.utc_offset is not None and second.utc_offset is not None:
        seconds -= 60 * (second.utc_offset - first.utc_offset)
    if first.day and second.day:
        a, b = _years(first, second)
        seconds += DAY_SECONDS * (_day_number(b, second) - _day_number(a, first))
    return seconds


def _interval(length: int | Decimal, unit: str, first: Moment, second: Moment) -> Quantity:
    return Quantity(abs(Decimal(length)), unit, first.sources + second.sources, first.line)


@operation("time_between", _TWO, "{1} − {0}")
def time_between(start: Moment, end: Moment) -> Quantity:
    """From one clock time to the next, which may be past midnight."""
    if start.seconds is None or end.seconds is None:
        raise Undefined("The passage does not give the time of day of both events.")
    seconds = _seconds_between(start, end)
    if not (start.day and end.day) or -DAY_SECONDS < seconds < 0:
        seconds %= DAY_SECONDS
    return _interval(Decimal(seconds) / 60, "minute", start, end)


@operation("years_between", _TWO, symmetric=True, compares=True)
def years_between(first: Moment, second: Moment) -> Quantity:
    """time-diff."""
    return _interval(_year(second) - _year(first), "year", first, second)


@operation("age", _TWO, symmetric=True)
def age(first: Moment, second: Moment) -> Quantity:
    start, end = sorted((first, second), key=cmp_to_key(order))
    anniversary = Moment(end.year, start.month, start.day, start.text)
    return _interval(_year(end) - _year(start) - (order(end, anniversary) < 0), "year", start, end)


@operation("months_between", _TWO, symmetric=True, compares=True)
def months_between(first: Moment, second: Moment) -> Quantity:
    if first.month and second.month:
        months = second.month - first.month
    elif first.quarter and second.quarter:
        months = 3 * (second.quarter - first.quarter)
    else:
        raise Undefined("The passage does not give the month of both dates.")
    a, b = _years(first, second)
    return _interval(12 * (b - a) + months, "month", first, second)


@operation("days_between", _TWO, symmetric=True, compares=True)
def days_between(first: Moment, second: Moment) -> Quantity:
    a, b = _years(first, second)
    days = _day_number(b, second) - _day_number(a, first)
    if first.year is None and second.year is None and _over_new_year(first, second, days):
        days = _YEAR_DAYS - abs(days)
    return _interval(days, "day", first, second)


def _over_new_year(first: Moment, second: Moment, days: int) -> bool:
    """Whether the text tells of, say, 28 December and then 5 January."""
    placed = first.sources and second.sources
    told_first = not placed or first.sources[0].start < second.sources[0].start
    return (-days if told_first else days) > _YEAR_DAYS * 3 // 4


@operation("weeks_between", _TWO, symmetric=True, compares=True)
def weeks_between(first: Moment, second: Moment) -> Quantity:
    return _interval(days_between(first, second).value / 7, "week", first, second)


@operation("years_spanned", _TWO, symmetric=True)
def years_spanned(first: Moment, second: Moment) -> Quantity:
    return _interval(years_between(first, second).value + 1, "year", first, second)


@operation("days_spanned", _TWO, symmetric=True)
def days_spanned(first: Moment, second: Moment) -> Quantity:
    return _interval(days_between(first, second).value + 1, "day", first, second)


def extreme(sign: int, dates: Several) -> Moment:
    if not dates.members:
        raise Undefined("The passage has no dates of the kind asked about.")
    members = cast(tuple[Moment, ...], dates.members)
    return (max if sign > 0 else min)(members, key=cmp_to_key(order))


operation("latest", "Dates -> Date")(partial(extreme, 1))
operation("earliest", "Dates -> Date")(partial(extreme, -1))


@operation("duration", "Dates -> Number")
def duration(dates: Several) -> Quantity:
    """From the earliest to the latest, in the finest unit that both give."""
    start, end = extreme(-1, dates), extreme(1, dates)
    if start.seconds is not None and end.seconds is not None:
        return time_between(start, end)
    if start.day and end.day:
        return days_between(start, end)
    return (months_between if start.month and end.month else years_between)(start, end)


def longer_by(
    between: Callable[[Moment, Moment], Quantity], first: Several, second: Several
) -> Quantity:
    """By how much one period outlasts the other. Each runs from its earliest date to its latest."""
    if min(len(first.members), len(second.members)) < 2:
        raise Undefined("The passage does not give the start and the end of both periods.")
    a, b = (between(extreme(-1, dates), extreme(1, dates)) for dates in (first, second))
    return Quantity(abs(a.value - b.value), a.unit, a.sources + b.sources)


for _between in (years_between, months_between, days_between):
    _name = _between.__name__.replace("between", "longer")
    operation(_name, "Dates Dates -> Number", symmetric=True)(partial(longer_by, _between))
