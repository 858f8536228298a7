import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.text.scan import scan


def parts(text):
    return [(date.year, date.month, date.day) for date in scan(text).dates]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("3 March 2021", (2021, 3, 3)),
        ("March 3rd, 2021", (2021, 3, 3)),
        ("3rd of march 2021", (2021, 3, 3)),
        ("Sept. 9, 1850", (1850, 9, 9)),
        ("2021-03-04", (2021, 3, 4)),
        ("25.03.2021", (2021, 3, 25)),
        ("03/04/2021", (2021, None, None)),
        ("24 August 410", (410, 8, 24)),
        ("15 March 44 BC", (-44, 3, 15)),
        ("June 1920", (1920, 6, None)),
        ("9 June", (None, 6, 9)),
        ("May", (None, 5, None)),
        ("44 BC", (-44, None, None)),
        ("AD 79", (79, None, None)),
        ("1970s", (1970, None, None)),
        ("19th century", (1801, None, None)),
    ],
)
def test_reads_one_date(written, expected):
    text = f"It dates from {written}."
    assert parts(text) == [expected]
    assert scan(text).dates[0].of(text) == written


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3–5 March 2021", [(2021, 3, 3), (2021, 3, 5)]),
        ("March 3 to 5", [(None, 3, 3), (None, 3, 5)]),
        ("March 3 to 5 April", [(None, 3, 3), (None, 4, 5)]),
        ("1914–1918", [(1914, None, None), (1918, None, None)]),
        ("264–241 BC", [(-264, None, None), (-241, None, None)]),
        ("03/04/2021 and 25/04/2021", [(2021, 4, 3), (2021, 4, 25)]),
        ("03/04/2021 and 04/25/2021", [(2021, 3, 4), (2021, 4, 25)]),
        ("30 February 2021", [(2021, 2, None)]),
        ("140 in March", [(None, 3, None)]),
        ("In March 25 people left", [(None, 3, None)]),
        ("In March 1500 men left", [(None, 3, None)]),
        ("In June 412 were sent, in July 367.", [(None, 6, None), (None, 7, None)]),
        ("On 3 March 25 were freed", [(None, 3, 3)]),
        ("On 13 June 1600 envoys came", [(1600, 6, 13)]),
        ("On February 15, 1600 settlers landed", [(1600, 2, 15)]),
        ("On May 8th, 1646 Lagos gave in", [(1646, 5, 8)]),
        ("On 8 May, 1646 Lagos gave in", [(1646, 5, 8)]),
        ("On 13 June 1600 tonnes came", [(None, 6, 13)]),
        ("In 1598 it began. On 13 June 1600 envoys came", [(1598, None, None), (1600, 6, 13)]),
        ("In 1944 it began. On 13 June 1600 men came", [(1944, None, None), (None, 6, 13)]),
        ("Theresa May said 5 may march on the Long March.", []),
    ],
)
def test_reads_in_context(text, expected):
    assert parts(text) == expected


@pytest.mark.parametrize(
    ("text", "implied"),
    [
        ("on 3 May", [None]),
        ("In 1890 it began. It ran between 3 May and 9 June 1920.", [None, 1920, None]),
        ("from 28 December to 5 January 2022", [2021, None]),
        ("It shut on 28 December 2021 and opened again on 5 January.", [None, 2022]),
        ("In 1920 it shut. On 3 May of the following year it opened.", [None, 1921]),
        ("In 1920 it shut. The next year it opened, in May.", [None, 1921, 1921]),
        ("In 1920 it shut. Two years later it opened.", [None, 1922]),
        ("In 1 BC it shut. The following year it opened.", [None, 1]),
        ("In 1920 Lee (born 1850) came. He left in May.", [None, None, 1920]),
    ],
)
def test_implied_years(text, implied):
    assert [date.implied_year for date in scan(text).dates] == implied


def test_the_next_day_follows_the_calendar():
    date = scan("It shut on 31 December 1999. It opened the next day.").dates[-1]
    assert (date.year, date.implied_year, date.month, date.day) == (None, 2000, 1, 1)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.dates(datetime.date(1000, 1, 1), datetime.date(2099, 12, 31)),
    st.sampled_from(["%d %B %Y", "%B %d, %Y", "%Y-%m-%d", "%d %b %Y", "%d-%b-%Y"]),
)
def test_dates_round_trip(date, form):
    assert parts(f"On {date.strftime(form)} it rained.") == [(date.year, date.month, date.day)]
