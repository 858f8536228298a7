from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.text.scan import scan

quick = settings(derandomize=True, max_examples=150, deadline=None)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1,234.5", "1234.5"),
        ("10 000", "10000"),
        ("−4.5", "-4.5"),
        ("minus 4", "-4"),
        (".5", "0.5"),
        ("$1.2bn", "1200000000"),
        ("-$5", "-5"),
        ("US$3m", "3000000"),
        ("5k", "5000"),
        ("1.5 million", "1500000"),
        ("12%", "12"),
        ("1 1/2", "1.5"),
        ("2½", "2.5"),
        ("½", "0.5"),
        ("twenty-one", "21"),
        ("two hundred and five", "205"),
        ("a dozen", "12"),
        ("two dozen", "24"),
        ("half a million", "500000"),
        ("a quarter of a million", "250000"),
        ("three quarters of a billion", "750000000"),
        ("two and a half million", "2500000"),
        ("three-quarters", "0.75"),
        ("one point five", "1.5"),
    ],
)
def test_reads_one_number(written, value):
    text = f"It came to {written} in the end."
    assert [(n.of(text), n.value) for n in scan(text).numbers] == [(written, Decimal(value))]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("won 24-17", [24, 17]),
        ("won 24 -17", [24, 17]),
        ("from -5 to -3", [-5, -3]),
        ("90 births minus 40 deaths", [90, 40]),
        ("send it back, minus CHF 35 for the lamp", [35]),
        ("the deposit minus $35", [35]),
        ("the balance was minus $35", [-35]),
        ("Balance: minus $35", [-35]),
        ("clear and cold, minus 14", [-14]),
        ("2 to 3 million", [2_000_000, 3_000_000]),
        ("between $2 and $3 million", [2_000_000, 3_000_000]),
        ("from 500 to 3 million", [500, 3_000_000]),
        ("2 and 3 million", [2, 3_000_000]),
        ("two hundred and three hundred", [200, 300]),
        ("two three-yard runs", [2, 3]),
        ("after three quarters", [3]),
        ("a 30-second pause", [30]),
        ("completed 20/31", [20, 31]),
        ("1914–18", [1914, 1918]),
        ("1999–00", [1999, 2000]),
        ("someone often flew an A380", []),
        ("9" * 5000 + " and 7", [7]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_reads_several(text, values):
    assert [number.value for number in scan(text).numbers] == values


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("a 45-yard kick", ["yard"]),
        ("12%, 12 percent, 12 per cent", ["%", "%", "%"]),
        ("-12 °C", ["°C"]),
        ("3m, 3 m, $3m", ["metre", "metre", "$"]),
        ("40 square miles at 60 km/h", ["square mile", "km/h"]),
        ("5 million dollars", ["$"]),
        ("It weighs 9 pounds", ["pound"]),
        ("It cost 9 pounds", ["£"]),
        ("12 in (30 cm)", ["inch", "centimetre"]),
        ("140 in March", [None]),
        ("412 Pallets, 9 wooden crates", ["pallets", "crates"]),
        ("5 were lost and 6 has gone", [None, None]),
        ("2 second-half goals", ["goals", "goals"]),
        ("2 to 3 tonnes", ["tonne", "tonne"]),
        ("5,200 or 12%", [None, "%"]),
    ],
)
def test_units(text, units):
    assert [number.unit for number in scan(text).numbers] == units


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("3rd, third, twenty-first, 19th century", "ordinal ordinal ordinal ordinal"),
        ("3 March 2021", "day year"),
        ("2021-03-04", "year day"),
        ("1500 men", "amount"),
        ("1500 to 2000 men", "amount amount"),
        ("1412 wooden pallets", "amount"),
        ("a population of 1874", "amount"),
        ("It resulted in 1500 deaths", "amount"),
        ("the 2000 census", "year"),
        ("the 1998 floods", "year"),
        ("2000 Summer Paralympics", "year"),
        ("at the 2000 Summer Paralympics", "year"),
        ("2000 Olympic Trials", "year"),
        ("2000 clinical trials", "amount"),
        ("2000 Royal Marines", "amount"),
        ("In 1500 rebels rose", "year"),
        ("from 1988 onwards", "year"),
        ("from 5 in 2000 to 3000 tonnes", "amount year amount"),
        ("founded in 870, in 300 days", "year amount"),
    ],
)
def test_kinds(text, kinds):
    assert [number.kind for number in scan(text).numbers] == kinds.split()


@quick
@given(st.decimals(-(10**12), 10**12, places=2), st.sampled_from(["{:,}", "{}"]))
def test_digits_round_trip(value, form):
    assert [n.value for n in scan(f"It moved {form.format(value)} km.").numbers] == [value]


SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
SMALL += " sixteen seventeen eighteen nineteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def spell(value):
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if value >= size:
            count, rest = divmod(value, size)
            tail = f"{' and' if rest < 100 else ''} {spell(rest)}" if rest else ""
            return f"{spell(count)} {name}{tail}"
    if value < 20:
        return SMALL.split()[value - 1]
    return TENS.split()[value // 10 - 2] + (f"-{spell(value % 10)}" if value % 10 else "")


@quick
@given(st.integers(1, 10**9 - 1))
def test_words_round_trip(value):
    assert [n.value for n in scan(f"They sent {spell(value)} crates.").numbers] == [value]


def test_pounds_beside_a_price_in_dollars_are_a_weight():
    found = scan("Marek paid $13.50 for three pounds of shrimp.").numbers
    assert [number.unit for number in found] == ["$", "pound"]
