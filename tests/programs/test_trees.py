import pytest

from spacy_drop.programs.composition import is_composable, step_names
from spacy_drop.programs.operations import OPERATIONS, Type
from spacy_drop.programs.trees import parse

TYPES = {
    "difference(number, sum(numbers))": Type.NUMBER,
    "product(numbers, 12)": Type.NUMBERS,
    "date_plus(dates, number)": Type.DATES,
    "larger(count(things), number)": Type.TEXT,
    "exceeds(add(product(number, number), number), 100)": Type.TRUTH,
}


@pytest.mark.parametrize(("name", "expected"), TYPES.items())
def test_names_round_trip_and_have_a_type(name, expected):
    assert (parse(name).name, parse(name).type) == (name, expected)


@pytest.mark.parametrize(
    "name", ["difference(date, number)", "sum(number)", "add(number)", "exceeds(numbers, number)"]
)
def test_an_ill_typed_program_is_refused(name):
    with pytest.raises(ValueError, match="cannot take"):
        _ = parse(name).type


def test_an_unknown_operation_is_named():
    with pytest.raises(ValueError, match="no operation guess"):
        _ = parse("guess(numbers)").type


def test_leaves_take_the_slots_in_order():
    program = parse("difference(number, sum(numbers))")
    assert program.render() == "difference(number(find(A)), sum(numbers(find(B))))"
    assert program.render(["x", "y"]) == "difference(number(find(x)), sum(numbers(find(y))))"
    assert parse("ratio(number, 12)").render("x", "c") == "ratio(number(filter(c, find(x))), 12)"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("add(product(number, number), product(number, number))", True),
        ("ratio(sum(numbers), 12)", True),
        ("date_plus(date, product(number, 7))", True),
        ("ratio(number, 13)", False),
        ("add(number, product(2, 3))", False),
        ("count(things)", False),
        ("sum(product(numbers, numbers))", False),
        (f"{'size(' * 9}number{')' * 9}", False),
    ],
)
def test_what_can_be_composed(name, expected):
    assert is_composable(parse(name)) == expected


def test_a_new_operation_on_single_values_is_a_step(monkeypatch):
    monkeypatch.setitem(OPERATIONS, "other", OPERATIONS["add"])
    assert "other" in step_names()
