import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.text.scan import scan


def read(text):
    return [(n.value, n.unit) for n in scan(text).numbers if n.kind == "amount"]


def values(text):
    return [value for value, _ in read(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("two thousand five hundred dollars ($2,500)", [(2500, "$")]),
        ("$2,500 (two thousand five hundred dollars)", [(2500, "$")]),
        ("Five Hundred Pounds (£500)", [(500, "£")]),
        ("$2.5 million ($2,500,000)", [(2_500_000, "$")]),
        ("thirty (30) days", [(30, "day")]),
        ("30 (thirty) crates", [(30, "crates")]),
        ("ten percent (10%)", [(10, "%")]),
        ("five (5%)", [(5, None), (5, "%")]),
        ("3 (3)", [(3, None), (3, None)]),
        ("two goals (2 in extra time)", [(2, "goals"), (2, None)]),
        ("85p, 40c or 40 cents", [(85, "penny"), (40, "cent"), (40, "cent")]),
        ("3 pounds and 85p", [(3, "£"), (85, "penny")]),
        ("720p at 5p.m. in room 12c", [(720, None)]),
        ("He won twice and lost three times", [(2, "times"), (3, "times")]),
        ("It had 800k users, then 1.2m.", [(800_000, "users"), (1_200_000, "users")]),
        ("Views rose from 900m to 1.1bn.", [(900_000_000, None), (1_100_000_000, None)]),
        ("Oslo drew 850k and Rome 1.2m overall.", [(850_000, None), (1_200_000, None)]),
        ("2 million fans saw him jump 2.4m.", [(2_000_000, "fans"), (pytest.approx(2.4), "metre")]),
        ("2 million fans passed its 3m wall.", [(2_000_000, "fans"), (3, "metre")]),
    ],
)
def test_values_and_units(text, expected):
    assert [(float(value), unit) for value, unit in read(text)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a net loss of ($1,200)", [-1200]),
        ("a ($3m) deficit", [-3_000_000]),
        ("It came to $(450).", [-450]),
        ("North | $500 | ($200)", [500, -200]),
        ("North $500 ($200) $300\nSouth ($40) $10 $20", [500, -200, 300, -40, 10, 20]),
        ("Rent ($500)\nFood ($200)", [500, 200]),
        ("It cost £5 ($8)", [5, 8]),
        ("The deficit ($300) grew.", [300]),
        ("EBITDA $76.5m ($61.2m)", [76_500_000, 61_200_000]),
        ("Net income $500 ($200)", [500, -200]),
        ("Profit or loss $5m ($2m)", [5_000_000, -2_000_000]),
        ("North $5m $4m ($2m)", [5_000_000, 4_000_000, -2_000_000]),
    ],
)
def test_accounting_negatives(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It flooded thrice that year.", [3]),
        ("It meets twice a week.", [2]),
        ("twice as many, twice the size, twice that of Rome, twice last year's total", [2] * 4),
        ("Think twice.", []),
    ],
)
def test_twice_counts_or_multiplies(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tarn has 12 450 residents and Lee has 9 875.", [12_450, 9875]),
        ("In week 12 450 fans came.", [12, 450]),
        ("It had 12 155 mm guns.", [12, 155]),
        ("He had 2 100-yard games.", [2, 100]),
        ("It was 12 450.", [12, 450]),
        ("Of 1,200 planes it had 3 747 aircraft.", [1200, 3, 747]),
    ],
)
def test_spaces_group_digits_only_when_sure(text, expected):
    assert values(text) == expected


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.integers(1000, 10**10), st.integers(1000, 10**10))
def test_spaced_groups_round_trip(first, second):
    text = f"It had {first:,} residents and now has {second:,}.".replace(",", " ")
    assert values(text) == [first, second]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It cost RM79,752.", [(79752, "MYR")]),
        ("It cost Dh25.6 billion.", [(25_600_000_000, "Dh")]),
        ("It cost USD2,000 or CHF 1.5m.", [(2000, "$"), (1_500_000, "CHF")]),
        ("It runs on ARM64.", []),
    ],
)
def test_currency_letters_may_touch_the_digits(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A quarter of the 80 delegates left.", [0.25, 80]),
        ("Only a fifth of them left.", [0.2]),
        ("Half of the 80 delegates left.", [0.5, 80]),
        ("It rained in the second half of the game.", []),
        ("They scored a third touchdown.", []),
        ("Sales fell by a quarter to 90.", [0.25, 90]),
        ("Costs rose by a fifth, and staff fell by half.", [0.2, 0.5]),
        ("It was checked by a third party.", []),
        ("They led by half time.", []),
        ("It was 12 degrees below zero, or 5 below the mean.", [-12, 0, 5]),
    ],
)
def test_a_part_of_a_group_is_a_fraction(text, expected):
    assert [float(value) for value, _ in read(text)] == expected
