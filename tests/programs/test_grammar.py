import pytest

from spacy_drop.programs.grammar import LEAVES, SLOTS, all_programs, parse
from spacy_drop.programs.operations import OPERATIONS

PROGRAMS = all_programs()


def operations_in(program):
    return {program.operation}.union(*map(operations_in, program.arguments))


def test_names_round_trip():
    assert {name: parse(name) for name in PROGRAMS} == PROGRAMS


def test_no_program_needs_more_than_three_slots():
    filled = ([leaf for leaf in p.leaves if leaf != "holder"] for p in PROGRAMS.values())
    assert max(map(len, filled)) == len(SLOTS) == 3


def test_every_operation_and_leaf_is_used():
    assert set().union(*map(operations_in, PROGRAMS.values())) == {*OPERATIONS, *LEAVES}


@pytest.mark.parametrize(
    "name", ["difference(date, number)", "sum(number)", "larger(count(things), number)", "holder"]
)
def test_ill_typed_programs_are_left_out(name):
    assert name not in PROGRAMS


def test_leaves_take_the_slots_in_order():
    program = parse("difference(number, sum(numbers))")
    assert program.render() == "difference(number(find(A)), sum(numbers(find(B))))"
    assert program.render(["x", "y"]) == "difference(number(find(x)), sum(numbers(find(y))))"


def test_an_unknown_operation_is_named():
    with pytest.raises(ValueError, match="unknown operation, 'guess'"):
        parse("guess(numbers)")
