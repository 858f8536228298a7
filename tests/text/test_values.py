from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.text.scan import scan
from spacy_drop.text.units import UNITS

quick = settings(derandomize=True, max_examples=150, deadline=None)
CENTS = st.decimals(0, 10**9, places=2)
COMPOUNDS = [
    ("{}h {}m", 60, "minute"),
    ("{}h{}min", 60, "minute"),
    ("{} hours {} minutes", 60, "minute"),
    ("{} hr and {} min", 60, "minute"),
    ("{}m {}s", 60, "second"),
    ("{} days, {} hours", 24, "hour"),
    ("{} years and {} months", 12, "month"),
    ("{}'{}\"", 12, "inch"),
    ("{} ft {} in", 12, "inch"),
    ("{} lb {} oz", 16, "ounce"),
]


def read(text):
    return [(n.value, n.unit) for n in scan(text).numbers]


def values(text):
    return [value for value, _ in read(text)]


@quick
@given(st.sampled_from(COMPOUNDS), st.integers(1, 99), st.integers(1, 59))
def test_compounds_round_trip(compound, large, small):
    form, ratio, unit = compound
    small %= ratio
    assert read(f"It was {form.format(large, small)}.") == [(large * ratio + small, unit)]


@quick
@given(CENTS, CENTS, st.sampled_from([",.", ".,", " ,", "'.", " ."]))
def test_separators_round_trip(first, second, marks):
    a, b = (f"{v:,}".translate(str.maketrans(",.", marks)) for v in (first, second))
    assert read(f"This cost €{a} and that cost €{b}.") == [(first, "€"), (second, "€")]


@quick
@given(st.lists(st.integers(-(10**7), 10**7), min_size=1, max_size=5), st.sampled_from(["", "$"]))
def test_rows_round_trip(cells, symbol):
    written = [f"{symbol}({-cell:,})" if cell < 0 else f"{symbol}{cell:,}" for cell in cells]
    row = " | ".join(["Misc. Costs", *written, "—"])
    assert values(f"{row}\nother | 1") == [*cells, 1]
    assert len(scan(f"{row}\nother | 1").sentences) == 2


@quick
@given(
    st.decimals(1, 9, places=2),
    st.integers(-12, 20),
    st.sampled_from(["{}e{}", "{}E{:+03}", "{} x 10^{}", "{}×10^({})"]),
)
def test_exponents_round_trip(mantissa, exponent, form):
    assert read(f"It is {form.format(mantissa, exponent)} km.") == [
        (mantissa.scaleb(exponent), "kilometre")
    ]


@quick
@given(
    st.integers(1, 999),
    st.sampled_from(["CAD", "AUD", "CHF", "SEK", "HKD", "BRL", "ZAR"]),
    st.sampled_from(["{code} {n}m", "{code}{n} million", "{n} million {code}", "{n}m {code}"]),
)
def test_currency_codes_round_trip(n, code, form):
    assert read(f"It cost {form.format(n=n, code=code)} then.") == [(n * 10**6, code)]
    assert UNITS[code].dimension == code


@pytest.mark.parametrize(
    ("written", "value", "unit"),
    [
        ("an hour and a half", "1.5", "hour"),
        ("an hour and 20 minutes", "80", "minute"),
        ("half an hour", "0.5", "hour"),
        ("a quarter of an hour", "0.25", "hour"),
        ("a fortnight", "1", "fortnight"),
        ("six months' notice", "6", "month"),
        ("ten (10) Business Days", "10", "business day"),
        ("45 bps", "45", "basis point"),
        ("2pp", "2", "%"),
        ("3,5%", "3.5", "%"),
        ("1 234 567", "1234567", None),
        ("$1.2T", "1.2e12", "$"),
        ("$3.5MM", "3.5e6", "$"),
        ("25mm", "25", "millimetre"),
        ("₹3 Cr", "3e7", "₹"),
        ("Rs 75 lacs", "75e5", "₹"),
        ("70 crêpes", "70", "crêpes"),
        ("2.5 × 10³ joules", "2500", "joule"),
        ("49 km2", "49", "square kilometre"),
        ("5/16 inch", "0.3125", "inch"),
        ("7 1/2 IN.", "7.5", "inch"),
        ("$.0001", "0.0001", "$"),
        ("3x", "3", "times"),
        ("double the price", "2", "times"),
        ("half as many", "0.5", None),
        ("C$5", "5", "CAD"),
        ("$5 CAD", "5", "CAD"),
        ("US$5", "5", "$"),
        ("12,50 €", "12.5", "€"),
        ("(1,234)", "-1234", None),
        ("$(1.2) million", "-1.2e6", "$"),
        ("(3.5)%", "-3.5", "%"),
    ],
)
def test_reads_one_amount(written, value, unit):
    assert read(f"It was {written}") == [(Decimal(value), unit)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("between 1 hour and 30 minutes", [1, 30]),
        ("the first day and 980 m", [1, 980]),
        ("in 2 years 5m people left", [2, 5_000_000]),
        ("$5-10m, or £1 to 2 billion", [5e6, 10e6, 1e9, 2e9]),
        ("$500 to 10 charities, $5-10%", [500, 10, 5, 10]),
        ("5 days, 8 hours a day", [5, 8]),
        ("$5 a week, for a Week 3 match", [5, 3]),
        ("a double room", []),
        ("71 (11.3%) in Rome (1,200)", [71, Decimal("11.3"), 1200]),
        ("It had 1,200 staff and grew 3,5% to 1,250.", [1200, Decimal("3.5"), 1250]),
        ("It grew 3,5% to 1.250.", [Decimal("3.5"), 1250]),
        ("It grew 3.5% to 1.250.", [Decimal("3.5"), Decimal("1.25")]),
        ("12,3456 or 2^10 or 1e999", []),
        ("Order 500 units.", [500]),
        ("Flight: 450", [450]),
        ("They beat Tampa Bay 24-17.", [24, 17]),
        ("The hall seats 90 and the Garden Room 80.", [90, 80]),
        ("2. TERM\n2.1 It lasts 3 years.[4]\n2.5 GB is free", [3, Decimal("2.5")]),
    ],
)
def test_lookalikes(text, expected):
    assert values(text) == expected


@quick
@given(
    st.integers(1000, 9999),
    st.sampled_from(
        [
            *("Invoice {}", "flight {}", "room {}", "order no. {}", "PO: 77-{}", "T-{}", "#{}"),
            *("account number 12 {}", "555-123-{}", "+44 20 7946 {}", "version 2.10.{}"),
            *("{} Elm Street", "Dayton, OH 4{}", "Sections 3.1 and {}(b)"),
        ]
    ),
)
def test_identifiers_give_no_mention(number, form):
    found = scan(f"Please see {form.format(number)} for details.")
    assert not found.numbers and not found.dates


@quick
@given(
    st.integers(2000, 2038),
    st.integers(1, 4),
    st.sampled_from(["Q{q} FY{y}", "Q{q} 20{y}", "{q}Q{y}", "20{y}-Q{q}", "FY20{y} Q{q}"]),
)
def test_quarters_round_trip(year, quarter, form):
    found = scan(f"Sales rose in {form.format(q=quarter, y=str(year)[2:])}.")
    assert [(date.year, date.quarter) for date in found.dates] == [(year, quarter)]
    assert [(number.value, number.kind) for number in found.numbers] == [(year, "year")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FY19, fiscal 2025, FY24/25", [(2019, None), (2025, None), (2025, None)]),
        ("H2 2025, the third quarter of 2024", [(2025, 3), (2024, 3)]),
        ("Q1 and Q2 2024", [(2024, 1), (2024, 2)]),
        ("Acme, founded in 1998, signed on 3 March.", [(1998, None), (None, None)]),
        (
            "Dated 4 May 2026. It covers the 2027 school year. Reply by 18 June.",
            [(2026, None), (2027, None), (2026, None)],
        ),
        (
            "It ended on 4 May 1920. The 1923 campaign began on 2 June.",
            [(1920, None), (1923, None), (1923, None)],
        ),
        (
            "It ended on 4 May 1920. War came again in 1923. The town fell on 2 June.",
            [(1920, None), (1923, None), (1923, None)],
        ),
        ("It was founded in 1998 and grew the next year.", [(1998, None), (1999, None)]),
    ],
)
def test_years_and_quarters(text, expected):
    assert [(d.year or d.implied_year, d.quarter) for d in scan(text).dates] == expected


def test_a_letter_is_a_unit_of_time_where_the_words_say_so():
    assert read("It took 45m to dig 45m.") == [(45, "minute"), (45, "metre")]


def test_quarters_are_a_unit_only_as_periods():
    assert read("Sales grew for six quarters.") == [(6, "quarter")]
    assert read("She has six quarters.") == [(6, "quarters")]
