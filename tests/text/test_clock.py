import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.text.scan import scan

quick = settings(derandomize=True, max_examples=150, deadline=None)
MINUTES = st.times().map(lambda time: time.replace(second=0, microsecond=0))


def times(text):
    return [date for date in scan(text).dates if date.seconds is not None]


def clock(text):
    return " ".join(f"{t.seconds // 3600}:{t.seconds // 60 % 60:02}" for t in times(text))


@quick
@given(
    MINUTES,
    st.sampled_from(["%H:%M", "%I:%M %p", "%I.%M%p", "%H%M hrs", "%Hh%M", "%H:%M:%S", "%H.%M UTC"]),
    st.sampled_from([str, lambda written: written.replace("AM", "a.m.").replace("PM", "pm")]),
)
def test_times_round_trip_and_are_no_numbers(time, form, case):
    found = scan(f"The van came at {case(time.strftime(form))} and waited.")
    assert [date.seconds for date in found.dates] == [3600 * time.hour + 60 * time.minute]
    assert not found.numbers


@quick
@given(
    st.datetimes(datetime.datetime(1950, 1, 1), datetime.datetime(2090, 1, 1)),
    st.sampled_from(
        ["%Y-%m-%dT%H:%M:%SZ", "%d %B %Y at %H:%M:%S", "%I:%M:%S %p on %A, %B %d, %Y", "%F %T"]
    ),
)
def test_a_time_takes_the_date_beside_it(moment, form):
    text = f"It failed {moment.strftime(form)} again."
    (time,) = times(text)
    assert datetime.datetime(time.year, time.month, time.day) + datetime.timedelta(
        seconds=time.seconds
    ) == moment.replace(microsecond=0)
    assert len(scan(text).dates) == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("noon, midnight, 12 noon, 12:20 am, 12 pm", "12:00 0:00 12:00 0:20 12:00"),
        ("Open 09:30-10:20", "9:30 10:20"),
        ("Open 9-11am or 11-1pm", "9:00 11:00 11:00 13:00"),
        ("from 9 to 5 pm", "9:00 17:00"),
        ("between 9 and 11 p.m.", "21:00 23:00"),
        ("It ran 9:00 to 5:30.", "9:00 17:30"),
        ("Nights are 22:00-6:00.", "22:00 6:00"),
        ("0900-1700 hrs", "9:00 17:00"),
        ("at half past nine, or five o'clock in the evening", "9:30 17:00"),
        ("The link was lost at 14:31.", "14:31"),
        ("Ann logged in 08:45. John 9:00.", "8:45 9:00"),
        ("09:15 left the depot", "9:15"),
        ("1135 hrs. Arrived.\n1200 hrs. Left.", "11:35 12:00"),
        ("1000 hrs: Change oil.\n1500 hrs: Change belts.", ""),
        ("Be back by 1800 hrs.", "18:00"),
        ("Overtime was cut by 1800 hrs.", ""),
        ("Be at the gate for 7h40. Doors open 9h30.", "7:40 9:30"),
        ("9h30 Welcome", "9:30"),
        ("We waited at the gate for 7h40, left 6h10 late and flew for 9h30.", ""),
        ("Breakfast is at 8.00, and we leave at 9.15.", "8:00 9:15"),
        ("Shares closed at 8.00.", ""),
        ("We had lunch at 8.50 a head.", ""),
        ("The train gets in 11:42.", "11:42"),
        ("The call was timed at 13:41.", "13:41"),
        ("The winner was timed at 13:41.", ""),
        ("He scored with 2:15 left.", ""),
        ("A touchdown at 9:42 tied it, after a 1 pm start.", "13:00"),
        ("a ratio of 1:20, a 1:50 scale, John 3:16", ""),
        ("It cost $12.30, or 10.15 a head, for 1500 hours.", ""),
        ("They sold 5 in the morning.", ""),
    ],
)
def test_what_is_a_clock_time(text, expected):
    assert clock(text) == expected


@pytest.mark.parametrize(
    ("text", "offsets"),
    [
        ("2025-03-04T01:10:05-05:00", [-300]),
        ("14:30 CET, 2:00 p.m. Pacific Time, 9am UTC+5:30", [60, -480, 330]),
        ("09:00-10:30 GMT", [0, 0]),
        ("09:00-10:30", [None, None]),
    ],
)
def test_zones(text, offsets):
    assert [time.utc_offset for time in times(text)] == offsets


def test_each_time_keeps_its_own_day():
    assert [time.day for time in times("14:30 on 3 May, 15:00 on 4 May, then 16:00")] == [
        3,
        4,
        None,
    ]


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("She won in 2:03:59.", [(7439, "second")]),
        ("She ran 3:45.2.", [(225.2, "second")]),
        ("The flight took 2:15.", [(135, "minute")]),
        ("It took 2:15.", []),
    ],
)
def test_elapsed_times_are_durations(text, amounts):
    assert [(float(n.value), n.unit) for n in scan(text).numbers] == amounts
    assert not times(text)
