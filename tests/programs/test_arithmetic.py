"""Exact arithmetic, checked against fractions."""

import math
import operator
import statistics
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
    places = 2
    while not terminates and abs(exact) * 10**places < 100:  # three significant digits
        places += 1
    rounded = Fraction(math.floor(abs(exact) * 10**places + Fraction(1, 2)), 10**places)
    assert shown == (exact if terminates else rounded if exact > 0 else -rounded)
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
        ("percent_change", lambda a, b: 100 * (b - a) / a),
        ("change", lambda a, b: b - a),
        ("add", operator.add),
        ("midpoint", lambda a, b: (a + b) / 2),
        ("greater", max),
        ("lesser", min),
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
    expected |= {"median": statistics.median(exact), "spread": exact[-1] - exact[0]}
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
        ("ratio", "2", "3", "0.667"),
        ("ratio", "-2", "3", "-0.667"),
        ("ratio", "301", "3000", "0.1"),
        ("ratio", "-1", "3000", "-0.000333"),
        ("ratio", "20", "3", "6.67"),
        ("ratio", "2000", "3", "666.67"),
    ],
)
def test_numbers_are_plain_digits(compute, name, a, b, shown):
    assert compute(f"{name}(number, number)", amount(a), amount(b)).value.parts == (shown,)


def test_only_the_parts_are_rounded(compute):
    third = compute("ratio(number, number)", amount(1), amount(3)).value
    assert (third.parts, str(third.reported)[:12]) == (("0.333",), "0.3333333333")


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
        ("add(number, number)", [amount("5 $"), amount("2 crates")], "do not mix"),
        ("before_cut(number, number)", [amount(5), amount("100 %")], "division by zero"),
        ("product(numbers, numbers)", [amounts([1, 2]), amounts([3])], "not equally long"),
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


@quick
@given(whole=NONZERO, rate=st.integers(1, 99))
def test_a_rise_or_a_cut_can_be_undone(compute, whole, rate):
    percent = amount(f"{rate} %")
    for move, undo, sign in (
        ("plus_percent", "before_rise", 1),
        ("minus_percent", "before_cut", -1),
    ):
        moved = compute(f"{move}(number, number)", amount(whole), percent)
        assert_gives(moved, Fraction(whole) * (100 + sign * rate) / 100)
        assert_gives(compute(f"{undo}(number, number)", moved.value, percent), Fraction(whole))


@quick
@given(a=NUMBERS, b=NONZERO)
def test_rounding_and_size(compute, a, b):
    exact = Fraction(a) / Fraction(b)
    for name, reference in (("round_up", math.ceil), ("round_down", math.floor), ("size", abs)):
        outcome = compute(f"{name}(ratio(number, number))", amount(a), amount(b))
        assert_gives(outcome, Fraction(reference(exact)))


@pytest.mark.parametrize("name", ["round_up", "round_down"])
@pytest.mark.parametrize("thirds", [1, 2])
def test_thirds_add_up_to_a_whole_before_rounding(compute, name, thirds):
    outcome = compute(f"{name}(product(ratio(number, 3), 3))", amount(thirds))
    assert outcome.value.parts == (str(thirds),)


@quick
@given(a=st.integers(-3, 3), b=st.integers(-3, 3))
def test_yes_or_no(compute, a, b):
    truths = {"exceeds": a > b, "falls_below": a < b, "reaches": a >= b, "within": a <= b}
    for name, holds in {**truths, "equals": a == b}.items():
        outcome = compute(
            f"{name}(number, number)", amount(f"{a} metre"), amount(f"{b}00 centimetre")
        )
        assert outcome.value.parts == ("yes" if holds else "no",), name


@quick
@given(rows=st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1, max_size=5), one=NUMBERS)
def test_operations_run_down_lists(compute, rows, one):
    left, right = (amounts(column) for column in zip(*rows, strict=True))
    exact = [(Fraction(a), Fraction(b)) for a, b in rows]
    expected = {
        "sum(product(numbers, numbers))": sum(a * b for a, b in exact),
        "max(change(numbers, numbers))": max(b - a for a, b in exact),
        "count(above(numbers, numbers))": Fraction(sum(a > b for a, b in exact)),
    }
    for program, value in expected.items():
        assert_gives(compute(program, left, right), value)
    shifted = compute("min(subtract(numbers, number))", left, amount(one))
    assert_gives(shifted, min(a for a, _ in exact) - Fraction(one))


@pytest.mark.parametrize(
    ("name", "old", "new", "question", "expected"),
    [
        ("change", 80, 60, "What was the change in sales?", "-20"),
        ("change", 80, 60, "By how much did sales fall?", "20"),
        ("change", 80, 60, "What was the increase or decrease?", "-20"),
        ("percent_change", 80, 60, "What was the growth?", "-25"),
        ("percent_change", 80, 60, "By what percent did they drop?", "25"),
        ("difference", 60, 80, "How many more?", "20"),
    ],
)
def test_signs(compute, name, old, new, question, expected):
    outcome = compute(f"{name}(number, number)", amount(old), amount(new), question=question)
    assert outcome.value.parts == (expected,)


def test_hours_times_the_constant_60_are_not_converted_again(compute):
    result = compute("product(number, 60)", amount("2 hour"), question="How many minutes?").value
    assert (result.parts, result.unit) == (("120",), "minute")
