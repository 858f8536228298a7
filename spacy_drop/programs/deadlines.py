"""A date or a time of day, plus or minus a period."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import partial

import numpy as np
from dateutil.relativedelta import relativedelta

from .chronology import DAY_SECONDS
from .measures import dimension, in_unit
from .operations import operation
from .values import Moment, Quantity, Undefined

_COMMON_YEAR, _LEAP_YEAR = 2001, 2004


def shifted(sign: int, start: Moment, period: Quantity) -> Moment:
    """A period with no unit is in days, or in minutes after a clock time."""
    if dimension(period.unit) is None:
        period = replace(period, unit="day" if start.seconds is None else "minute")
    try:
        by_clock = start.seconds is not None and period.unit in ("second", "minute", "hour")
        moved = (_by_clock if by_clock else _by_calendar)(start, period, sign)
    except (OverflowError, ValueError):
        raise Undefined(f"That period from {start.text} is not on the calendar.") from None
    return replace(moved, sources=start.sources + period.sources, line=start.line)


operation("date_plus", "Date Number -> Date", "{0} + {1}")(partial(shifted, 1))
operation("date_minus", "Date Number -> Date", "{0} − {1}")(partial(shifted, -1))


def _by_clock(start: Moment, period: Quantity, sign: int) -> Moment:
    elapsed = (start.seconds or 0) + sign * round(in_unit(period, "second"))
    days, seconds = divmod(elapsed, DAY_SECONDS)
    clock = datetime.min + timedelta(seconds=seconds)
    text = f"{clock:%H:%M:%S}" if clock.second else f"{clock:%H:%M}"
    day = _by_calendar(start, Quantity(Decimal(days), "day"), 1) if start.day else start
    return Moment(day.year, day.month, day.day, text, (), seconds, start.utc_offset)


def _by_calendar(start: Moment, period: Quantity, sign: int) -> Moment:
    """A month after 31 January is the last day of February."""
    by_months = dimension(period.unit) == "calendar"
    unit = "month" if by_months else period.unit if period.unit == "business day" else "day"
    steps = sign * Quantity(in_unit(period, unit)).settled
    if steps % 1:
        raise Undefined(f"The period is not a whole number of {unit}s.")
    known = start.month or (start.year and steps % 12 == 0) if by_months else start.day
    if not known or (unit == "business day" and not start.year):
        raise Undefined(f"The passage gives no exact day for {start.text}.")
    year = start.year or (_LEAP_YEAR if (start.month, start.day) == (2, 29) else _COMMON_YEAR)
    day = date(year, start.month or 1, start.day or 1)
    if unit == "business day":
        moved = np.busday_offset(day, int(steps), roll="backward" if steps > 0 else "forward")
        day = date.fromisoformat(str(moved))
    else:
        day += relativedelta(months=int(steps)) if by_months else timedelta(int(steps))
    parts = (start.year and day.year, start.month and day.month, start.day and day.day)
    return Moment(*parts, _spelled(*parts))


def _spelled(year: int | None, month: int | None, day: int | None) -> str:
    if year and month and day:
        return date(year, month, day).isoformat()
    return " ".join(str(part) for part in (day, month and _MONTHS[month], year) if part)


_MONTHS = (
    "", "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip
