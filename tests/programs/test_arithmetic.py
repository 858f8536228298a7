"""Exact arithmetic, checked against fractions."""

import math
import operator
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_drop.programs.values import Quantity, Several

quick = settings(derandomize=True, max_examples=30, deadline=None, database=None)
NUMBERS = st.integers(-(10**15), 10**15).map(lambda n: Decimal(n).scaleb(-3))
NONZERO = NUMBERS.filter(bool)


def amount(written):
    value, _, unit = str(written).partition(" ")
    return Quantity(Decimal(value), unit or None)


def amounts(values):
    return Several(tuple(map(amount, values)))


def assert_gives(outcome, exact):
    shown = Fraction(outcome.value.parts[0])
    terminates = 10**200 % exact.denominator == 0
    cents = Fraction(math.floor(abs(exact) * 100 + Fraction(1, 2)), 100)
    assert shown == (exact if terminates else cents if exact > 0 else -cents)
    assert abs(Fraction(outcome.value.reported) - exact) <= (not terminates) * abs(exact) / 10**27


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("subtract", operator.sub),
        ("difference", lambda a, b: abs(a - b)),
        ("product", operator.mul),
        ("ratio", operator.truediv),
        ("share", lambda a, b: 100 * a / b),
        ("percent_of", lambda a, b: a * b if 0 < a < 1 else a * b / 100),
        ("percent_change", lambda a, b: abs(100 * (b - a) / a)),
    ],
)
@quick
@given(a=NONZERO, b=NONZERO)
def test_two_numbers(compute, name, reference, a, b):
    outcome = compute(f"{name}(number, number)", amount(a), amount(b))
    assert_gives(outcome, reference(Fraction(a), Fraction(b)))


@quick
@given(values=st.lists(NUMBERS, min_size=3, max_size=6))
def test_sums_means_and_ranks(compute, values):
    exact = sorted(map(Fraction, values))
    expected = {"sum": sum(exact), "mean": sum(exact) / len(exact)}
    for place, rank in enumerate(("", "second_", "third_")):
        expected |= {f"{rank}min": exact[place], f"{rank}max": exact[-1 - place]}
    for name, value in expected.items():
        assert_gives(compute(f"{name}(numbers)", amounts(values)), value)


@quick
@given(values=st.lists(st.integers(0, 5), min_size=1), a=st.integers(0, 5), b=st.integers(0, 5))
def test_counts_under_a_condition(compute, values, a, b):
    expected = {
        "above(numbers, number)": sum(v > a for v in values),
        "below(numbers, number)": sum(v < a for v in values),
        "at_least(numbers, number)": sum(v >= a for v in values),
        "at_most(numbers, number)": sum(v <= a for v in values),
        "between(numbers, number, number)": sum(min(a, b) <= v <= max(a, b) for v in values),
    }
    for kept, count in expected.items():
        outcome = compute(f"count({kept})", amounts(values), amount(a), amount(b))
        assert outcome.value.parts == (str(count),)


@pytest.mark.parametrize(
    ("name", "a", "b", "shown"),
    [
        ("subtract", "0.5", "1235.00", "-1234.5"),
        ("subtract", "0.3", "0.1", "0.2"),
        ("product", "1E+12", "1E+12", "1" + "0" * 24),
        ("product", "0.0001", "0.0001", "0.00000001"),
        ("product", "-5", "0.0", "0"),
        ("ratio", "1", "16", "0.0625"),
        ("ratio", "2", "3", "0.67"),
        ("ratio", "-2", "3", "-0.67"),
        ("ratio", "301", "3000", "0.1"),
        ("ratio", "-1", "3000", "0"),
    ],
)
def test_numbers_are_plain_digits(compute, name, a, b, shown):
    assert compute(f"{name}(number, number)", amount(a), amount(b)).value.parts == (shown,)


def test_only_the_parts_are_rounded(compute):
    third = compute("ratio(number, number)", amount(1), amount(3)).value
    assert (third.parts, str(third.reported)[:12]) == (("0.33",), "0.3333333333")


def test_the_callers_decimal_context_changes_nothing(compute):
    with localcontext(prec=2):
        outcome = compute("subtract(number, number)", amount(123456), amount(1))
        assert outcome.value.parts == ("123455",)


@pytest.mark.parametrize(
    ("name", "operands", "question", "expected"),
    [
        ("share", ["30 seats", "200 seats"], "What share?", ("15", "%")),
        ("complement", ["85 %"], "How many percent were not?", ("15", "%")),
        ("percent_of", ["15 %", "200 $"], "How much?", ("30", "$")),
        ("percent_of", ["0.5 %", "200 $"], "How much?", ("1", "$")),
        ("percent_of", ["0.25", "200 $"], "How much is a quarter?", ("50", "$")),
        ("minus_percent", ["200 $", "0.25"], "How much with a quarter off?", ("150", "$")),
        ("difference", ["412 pallets", "367"], "How many more?", ("45", "pallets")),
        ("difference", ["2 kilometre", "500 metre"], "How much further?", ("1.5", "kilometre")),
        ("difference", ["2 kilometre", "500 metre"], "How many metres?", ("1500", "metre")),
        ("difference", ["1 mile", "760 yard"], "How many yards?", ("1000", "yard")),
        ("difference", ["2 hour", "30 minute"], "How long, in minutes?", ("90", "minute")),
        ("difference", ["1.2E+9 $", "9E+8 $"], "How many million dollars?", ("300", "$")),
        ("difference", ["842 $", "675 $"], "How much more, in millions?", ("167", "$")),
        ("ratio", ["150 kilometre", "2 hour"], "How fast?", ("75", "kilometre/hour")),
    ],
)
def test_units_and_scales(compute, name, operands, question, expected):
    program = f"{name}({', '.join(['number'] * len(operands))})"
    result = compute(program, *map(amount, operands), question=question).value
    assert (*result.parts, result.unit) == expected


def test_ranks_compare_across_units(compute):
    assert compute("max(numbers)", amounts(["900 metre", "1 mile"])).value.unit == "mile"


@pytest.mark.parametrize(
    ("program", "leaves", "reason"),
    [
        ("ratio(number, number)", [amount(5), amount(0)], "division by zero"),
        ("share(number, number)", [amount(0), amount(0)], "division by zero"),
        ("percent_change(number, number)", [amount(0), amount(5)], "division by zero"),
        ("difference(number, number)", [amount("5 metre"), amount("2 gram")], "do not mix"),
        ("sum(numbers)", [amounts(["5 $", "2 €"])], "do not mix"),
        ("complement(number)", [amount("140 %")], "not a share"),
        ("larger(number, number)", [amount("1 kilometre"), amount("1000 metre")], "equal"),
        ("third_max(numbers)", [amounts([1, 2])], "too few"),
        ("mean(numbers)", [amounts([])], "no numbers"),
        ("difference(number, number)", [amount(5), None], "does not give a number"),
        ("unanswerable", [], "does not hold"),
    ],
)
def test_declines_with_a_reason(compute, program, leaves, reason):
    outcome = compute(program, *leaves)
    assert outcome.value is None
    assert reason in outcome.declined
