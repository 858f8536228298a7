"""The calendar, checked against `datetime`, and beyond it for years BC."""

from datetime import datetime, timedelta
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.mentions import Extent
from spacy_drop.programs.values import Moment, Phrase, Several

quick = settings(derandomize=True, max_examples=40, deadline=None, database=None)


def moment(year, month=None, day=None):
    return Moment(year, month, day, f"{year}/{month}/{day}")


def of(date):
    return moment(date.year, date.month, date.day)


@quick
@given(a=st.dates(), b=st.dates())
def test_intervals_agree_with_datetime(compute, a, b):
    start, end = sorted((a, b))
    days, years = (end - start).days, end.year - start.year
    expected = {
        "days_between": (days, "day"),
        "days_spanned": (days + 1, "day"),
        "weeks_between": (round(Fraction(days, 7), 2 + (days < 7)), "week"),
        "months_between": (12 * years + end.month - start.month, "month"),
        "years_between": (years, "year"),
        "years_spanned": (years + 1, "year"),
        "age": (years - ((end.month, end.day) < (start.month, start.day)), "year"),
    }
    for name, answer in expected.items():
        result = compute(f"{name}(date, date)", of(a), of(b)).value
        assert (Fraction(result.parts[0]), result.unit) == answer, name


@quick
@given(dates=st.lists(st.dates(), min_size=2, max_size=5, unique=True))
def test_order_agrees_with_datetime(compute, dates):
    moments = tuple(map(of, dates))
    assert compute("earliest(dates)", Several(moments)).value == of(min(dates))
    assert compute("latest(dates)", Several(moments)).value == of(max(dates))
    for a, b in (dates[:2], dates[:1] * 2):
        truths = {"before": a < b, "after": a > b, "on_or_before": a <= b, "on_or_after": a >= b}
        for name, holds in truths.items():
            assert compute(f"{name}(date, date)", of(a), of(b)).value.holds == holds
    for name, kept in (("after", dates[0].__lt__), ("before", dates[0].__gt__)):
        passed = compute(f"count(dated_{name}(dates, date))", Several(moments), moments[0])
        assert passed.value.value == sum(map(kept, dates))


@quick
@given(a=st.dates(), b=st.dates())
def test_days_bc_follow_the_400_year_cycle(compute, a, b):
    # 10,000 years are 25 whole cycles, and the year before AD 1 is 1 BC.
    first, second = (moment(date.year - 10_001, date.month, date.day) for date in (a, b))
    assert compute("days_between(date, date)", first, second).value.value == abs((b - a).days)


@pytest.mark.parametrize(
    ("name", "first", "second", "expected"),
    [
        ("years_between", (-264,), (-241,), "23"),
        ("years_between", (-27,), (14,), "40"),
        ("days_between", (-1, 12, 31), (1, 1, 1), "1"),
        ("months_between", (-1, 11), (1, 2), "3"),
        ("age", (-63, 9, 23), (14, 8, 19), "75"),
        ("before", (-264,), (-241,), "yes"),
        ("days_between", (1900, 2, 28), (1900, 3, 1), "1"),
        ("days_between", (2000, 2, 28), (2000, 3, 1), "2"),
        ("days_between", (None, 2, 28), (2020, 3, 1), "2"),
        ("days_between", (None, 2, 29), (None, 3, 2), "2"),
        ("age", (2000, 2, 29), (2021, 2, 28), "20"),
    ],
)
def test_edges_of_the_calendar(compute, name, first, second, expected):
    outcome = compute(f"{name}(date, date)", moment(*first), moment(*second))
    assert outcome.value.parts == (expected,)


@pytest.mark.parametrize(
    ("name", "first", "second", "reason"),
    [
        ("days_between", (1920, 6), (1920, 7, 4), "no exact day"),
        ("days_between", (None, 2, 29), (2021, 3, 1), "not a day of the calendar"),
        ("months_between", (1920,), (1921, 7), "month of both"),
        ("years_between", (None, 6, 9), (1920,), "no year"),
        ("on_or_before", (1920,), (1920, 7, 4), "do not tell"),
        ("time_between", (1920, 7, 3), (1920, 7, 4), "time of day"),
        ("earlier", (1920,), (1920, 7, 4), "do not tell"),
    ],
)
def test_missing_parts_are_not_guessed(compute, name, first, second, reason):
    outcome = compute(f"{name}(date, date)", moment(*first), moment(*second))
    assert outcome.value is None
    assert reason in outcome.declined


def test_an_order_of_telling_needs_both_events(compute):
    told = Several((Phrase("Some", (Extent(0, 4),)),))
    assert "both events" in compute("told_earlier(things, things)", told, Several(())).declined


def clock(at, dated=False, utc_offset=None):
    day = (at.year, at.month, at.day) if dated else (None,) * 3
    return Moment(*day, f"{at:%H:%M}", (), 3600 * at.hour + 60 * at.minute, utc_offset)


@quick
@given(start=st.integers(0, 10**7), minutes=st.integers(0, 1439), days=st.integers(0, 3))
def test_the_time_between_two_clock_times_runs_over_midnight(compute, start, minutes, days):
    start = datetime(2020, 1, 1) + timedelta(minutes=start)
    end = start + timedelta(days, minutes=minutes)
    for dated, expected in ((False, minutes), (True, minutes + 1440 * days)):
        result = compute("time_between(date, date)", clock(start, dated), clock(end, dated)).value
        assert (result.value, result.unit) == (expected, "minute")


def test_a_flight_across_zones_in_hours(compute):
    leaves = clock(datetime(2024, 5, 1, 22, 30), utc_offset=-240)
    lands = clock(datetime(2024, 5, 2, 10, 0), utc_offset=60)
    outcome = compute("time_between(date, date)", leaves, lands, question="How many hours was it?")
    assert outcome.value.parts == ("6.5",)
