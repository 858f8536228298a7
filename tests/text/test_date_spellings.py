import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.text.scan import scan

quick = settings(derandomize=True, max_examples=100, deadline=None)


def parts(text):
    return [(date.year, date.month, date.day) for date in scan(text).dates]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("21st day of March 2019", (2019, 3, 21)),
        ("21ST DAY OF MARCH, 2019", (2019, 3, 21)),
        ("Twenty First Day of March, A.D. 2019", (2019, 3, 21)),
        ("twenty-seventh (27th) day of the month of March, 2019", (2019, 3, 27)),
        ("4th day of July, in the year of our Lord 1776", (1776, 7, 4)),
        ("Dec 30, 1585", (1585, 12, 30)),
        ("Nov '19", (2019, 11, None)),
        ("6 June '44", (1944, 6, 6)),
        ("Nov. 3, '05", (2005, 11, 3)),
        ("3-Mar-21", (2021, 3, 3)),
        ("1949 January 26", (1949, 1, 26)),
        ("2021-Mar-03", (2021, 3, 3)),
        ("03/MAR/21", (2021, 3, 3)),
        ("23/10/24", (2024, 10, 23)),
        ("10/23/24", (2024, 10, 23)),
        ("3/4/98", (1998, None, None)),
        ("23.04.24", (2024, 4, 23)),
        ("03/2021", (2021, 3, None)),
        ("2021-03", (2021, 3, None)),
        ("Christmas Eve 1914", (1914, 12, 24)),
        ("New Year's Day, 2020", (2020, 1, 1)),
        ("new years eve", (None, 12, 31)),
        ("Boxing Day '04", (2004, 12, 26)),
    ],
)
def test_reads_one_date(written, expected):
    text = f"It dates from {written}."
    assert [date.of(text) for date in scan(text).dates] == [written]
    assert parts(text) == [expected]
    assert all(number.kind != "amount" for number in scan(text).numbers)


@pytest.mark.parametrize(
    "text",
    [
        "They went 24-17-3, then 10-5-11 and 12-10-14.",
        "He had figures of 10-2-34-3, 4/23 and figures of 10/2/34.",
        "Terms of 5/10/15 years, in version 3.10.12",
    ],
)
def test_scores_and_series_are_not_dates(text):
    assert parts(text) == []


@pytest.mark.parametrize(
    "text", ["in 2011-12", "in 2001-05", "in 1999-03", "Regulation 10/2011", "odds of 1/2000"]
)
def test_seasons_and_serial_numbers_have_no_month(text):
    assert all(month is None for _, month, _ in parts(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("03/04/21 and 04/25/21", [(2021, 3, 4), (2021, 4, 25)]),
        ("on 23-10-24 and 25-11-24", [(2024, 10, 23), (2024, 11, 25)]),
        ("2011-12 and 2012-01", [(2011, 12, None), (2012, 1, None)]),
        ("03/2021-05/2022", [(2021, 3, None), (2022, 5, None)]),
        ("on Christmas Day, 25 December 1776", [(1776, 12, 25)]),
        ("30 days of March", [(None, 3, None)]),
        ("in the first days of March", [(None, 3, None)]),
    ],
)
def test_reads_in_context(text, expected):
    assert parts(text) == expected


@pytest.mark.parametrize(
    ("text", "year"),
    [
        ("It shut in November 2022 and opened the following April.", 2023),
        ("It shut in June 2022. It opens next June.", 2023),
        ("It shut in January 2022 and opened the following April.", 2022),
        ("It shut in 2022 and opened the following May.", 2023),
        ("It shut in March 2022, as planned the previous June.", 2021),
        ("It shut in November 2022, as planned the preceding March.", 2022),
        ("It shut in November 2022. That February it had flooded.", 2022),
        ("In 2020 it sold 5 in December and 9 in February.", 2020),
        ("In 1643 it shut, in December. It opened in February.", 1644),
        ("It shut on Dec 30, 1585 and opened on New Year's Day.", 1586),
    ],
)
def test_implied_year(text, year):
    assert scan(text).dates[-1].implied_year == year


@pytest.mark.parametrize(
    ("written", "years"),
    [("1683–99", [1683, 1699]), ("1593-1606", [1593, 1606]), ("1598–603", [1598, 1603])],
)
@pytest.mark.parametrize("frame", ["the war of {}", "the War ({}) ended", "the {} wars"])
def test_ends_of_year_ranges(frame, written, years):
    assert [year for year, _, _ in parts(frame.format(written))] == years


@quick
@given(
    st.dates(datetime.date(1940, 1, 1), datetime.date(2039, 12, 31)).filter(lambda d: d.day > 12),
    st.sampled_from(["%d/%m/%y", "%m/%d/%y", "%d.%m.%y", "%d-%b-%y", "%d %b '%y", "%B %d, '%y"]),
)
def test_short_years_round_trip(date, form):
    assert parts(f"On {date.strftime(form)} it rained.") == [(date.year, date.month, date.day)]


@quick
@given(st.tuples(st.integers(0, 40), st.integers(0, 40), st.integers(0, 40)))
def test_no_team_record_is_a_date(record):
    assert parts("They finished {}-{}-{} at home.".format(*record)) == []
