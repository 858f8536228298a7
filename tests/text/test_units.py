import pytest

from spacy_drop.text.units import UNITS, asked_scale, asked_unit


@pytest.mark.parametrize(
    ("large", "small", "ratio"),
    [("mile", "yard", 1760), ("pound", "ounce", 16), ("week", "day", 7), ("decade", "month", 120)],
)
def test_sizes_are_exact(large, small, ratio):
    assert UNITS[large].dimension == UNITS[small].dimension
    assert UNITS[large].size == ratio * UNITS[small].size


@pytest.mark.parametrize(("first", "second"), [("month", "day"), ("$", "€"), ("°C", "°F")])
def test_units_without_a_fixed_ratio_do_not_convert(first, second):
    assert UNITS[first].dimension != UNITS[second].dimension


@pytest.mark.parametrize(
    ("question", "unit", "scale"),
    [
        ("How many kilometres did she run?", "kilometre", None),
        ("How much heavier is it, in kg?", "kilogram", None),
        ("How many more yards was the kick in week 5?", "yard", None),
        ("How many yards did he gain in 3 minutes?", "yard", None),
        ("How many yards did he gain in days of rain?", "yard", None),
        ("What percentage were absent?", "%", None),
        ("How many second half goals were there?", None, None),
        ("Who finished in second place?", None, None),
        ("How many millions of dollars were spent?", "$", 10**6),
        ("How many more billion euros were spent?", "€", 10**9),
        ("What was the total, in thousands?", None, 1000),
        ("How much more does it hold, in million cubic metres?", "cubic metre", 10**6),
        ("How much in billion euros was spent?", "€", 10**9),
        ("What was the gap in thousand passengers?", None, 1000),
        ("How big is it (in GB)?", "gigabyte", None),
        ("Latency (ms)?", "millisecond", None),
        ("Profit in £m?", "£", 10**6),
        ("Profit, $ millions?", "$", 10**6),
        ("Profit in CHF bn?", "CHF", 10**9),
        ("Change in bps?", "basis point", None),
        ("minutes from Leeds to York?", "minute", None),
        ("How many working days late was it?", "business day", None),
        ("Amara's paid hours", "hour", None),
        ("hours actually worked on Monday", "hour", None),
        ("hours without anything to drink", "hour", None),
        ("total hours the fair is open", "hour", None),
        ("Miles Davis albums", None, None),
        ("Net profit, Rs crore", "₹", 10**7),
        ("Spend (R million)", "ZAR", 10**6),
        ("Top rpm of the fan", None, None),
        ("Who raised Rs 5 crore?", None, None),
        ("Who raised $5m?", None, None),
        ("How many live in million-dollar homes?", None, None),
        ("How many live in Thousand Oaks?", None, None),
        ("How many of the 3 million voters stayed?", None, None),
    ],
)
def test_what_a_question_asks_for(question, unit, scale):
    assert (asked_unit(question), asked_scale(question)) == (unit, scale)


@pytest.mark.parametrize(
    ("question", "unit", "scale"),
    [
        ("What was revenue in R million?", "ZAR", 10**6),
        ("What was revenue in Rm?", "ZAR", 10**6),
        ("What was revenue in N'000?", "NGN", 1000),
        ("What was revenue in £'m?", "£", 10**6),
        ("What was revenue in MSEK?", "SEK", 10**6),
        ("What was revenue in NOK 1,000?", "NOK", 1000),
        ("What is the charge for 12 kg, in pounds?", "£", None),
        ("What is the weight in pounds of the order that cost most?", "pound", None),
        ("How many pounds of flour did the invoice list?", "pound", None),
    ],
)
def test_money_is_asked_for_as_a_table_heads_it(question, unit, scale):
    assert (asked_unit(question), asked_scale(question)) == (unit, scale)
