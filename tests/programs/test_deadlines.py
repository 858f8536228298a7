"""A date or a time plus a period, checked against counting the days one by one."""

from calendar import monthrange
from datetime import date, datetime, timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.programs.values import Moment, Quantity

quick = settings(derandomize=True, max_examples=50, deadline=None, database=None)
DAYS = st.dates(date(1890, 1, 1), date(2110, 1, 1))
SIGNS = st.sampled_from([1, -1])


@pytest.fixture(scope="module")
def moved(compute):
    def outcome(start, sign, length, unit, **settings):
        if isinstance(start, date):
            start = Moment(start.year, start.month, start.day, str(start))
        name = "date_plus" if sign > 0 else "date_minus"
        return compute(f"{name}(date, number)", start, Quantity(Decimal(length), unit), **settings)

    return outcome


@quick
@given(start=DAYS, sign=SIGNS, length=st.integers(0, 900))
def test_days_and_weeks(moved, start, sign, length):
    for unit, days in (("day", 1), (None, 1), ("week", 7), ("fortnight", 14)):
        expected = start + timedelta(sign * days * length)
        assert moved(start, sign, length, unit).value.parts == (str(expected),)


@quick
@given(start=DAYS, last=st.booleans(), sign=SIGNS, length=st.integers(0, 40))
def test_months_and_years_stop_at_the_end_of_a_shorter_month(moved, start, last, sign, length):
    start = start.replace(day=monthrange(start.year, start.month)[1]) if last else start
    for unit, months in (("month", 1), ("year", 12)):
        year, month = divmod(12 * start.year + start.month - 1 + sign * months * length, 12)
        expected = date(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))
        assert moved(start, sign, length, unit).value.parts == (str(expected),)


@quick
@given(start=DAYS, sign=SIGNS, length=st.integers(1, 40))
def test_business_days_skip_weekends(moved, start, sign, length):
    following = (start + timedelta(sign * n) for n in range(1, 70))
    expected = [day for day in following if day.weekday() < 5][length - 1]
    assert moved(start, sign, length, "business day").value.parts == (str(expected),)


@quick
@given(minute=st.integers(0, 1439), sign=SIGNS, length=st.integers(0, 3000))
def test_a_clock_time_passes_midnight(moved, minute, sign, length):
    expected = datetime(2024, 2, 28) + timedelta(minutes=minute + sign * length)
    end = moved(Moment(2024, 2, 28, "", (), 60 * minute), sign, length, "minute").value
    assert (end.text, end.month, end.day) == (f"{expected:%H:%M}", expected.month, expected.day)


@pytest.mark.parametrize(
    ("start", "length", "unit", "expected"),
    [
        ((2024, 1, 31), 1, "month", "2024-02-29"),
        ((2024, 2, 29), 1, "year", "2025-02-28"),
        ((1900, 2, 28), 1, "day", "1900-03-01"),
        ((2024, 3, 3), "1.5", "year", "2025-09-03"),
        ((2024, 3, 3), 48, "hour", "2024-03-05"),
        ((2024, 11, None), 3, "month", "February 2025"),
        ((2019, None, None), 5, "year", "2024"),
        ((None, 12, 28), 10, "day", "7 January"),
        ((None, 2, 29), 3, "day", "3 March"),
    ],
)
def test_edges_and_dates_that_lack_a_part(moved, start, length, unit, expected):
    assert moved(Moment(*start, "then"), 1, length, unit).value.parts == (expected,)


@pytest.mark.parametrize(
    ("start", "length", "unit", "reason"),
    [
        ((2024, 5, None), 10, "day", "no exact day"),
        ((2024, None, None), 5, "month", "no exact day"),
        ((None, 5, 3), 5, "business day", "no exact day"),
        ((2024, 5, 3), "1.5", "day", "whole number"),
        ((2024, 5, 3), 10**12, "day", "not on the calendar"),
        ((2024, 5, 3), 10**30, "business day", "not on the calendar"),
        ((2024, 5, 3), 5, "metre", "do not mix"),
    ],
)
def test_what_cannot_be_known_is_declined(moved, start, length, unit, reason):
    assert reason in moved(Moment(*start, "then"), 1, length, unit).declined


def test_which_year_gets_the_year_alone(moved):
    outcome = moved(date(2024, 3, 3), 1, 18, "month", question="In which year does it end?")
    assert outcome.value.parts == ("2025",)
