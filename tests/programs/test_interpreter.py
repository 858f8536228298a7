"""How uncertain picks become ranked outcomes with steps."""

import pytest

from spacy_drop.mentions import Extent
from spacy_drop.problems.problem import read_problem
from spacy_drop.programs.answers import as_answers
from spacy_drop.programs.interpreter import run
from spacy_drop.programs.leaves import value_of
from spacy_drop.programs.trees import parse
from spacy_drop.programs.values import Several

PROBLEM = read_problem("Who sold more, Ada or Ben?", "Ada sold 30, Ben 50 and Cy 10.")
ADA, BEN, CY = value_of("numbers", PROBLEM.numbers, PROBLEM).members


def outcomes(name, *picks, options=None):
    return as_answers(run(parse(name), lambda _, slot, __: picks[slot]), PROBLEM, options)


def last(word):
    start = PROBLEM.text.rindex(word)
    return Extent(start, start + len(word))


def test_equal_results_add_their_chances_and_keep_the_likeliest_steps():
    best, other = outcomes(
        "difference(number, number)", [(1.0, ADA)], [(0.25, CY), (0.35, BEN), (0.4, None)]
    )
    assert (best.value.parts, best.chance) == (("20",), pytest.approx(0.6))
    assert [(step.operation, step.value) for step in best.steps] == [
        ("number", ADA),
        ("number", BEN),
        ("difference", best.value),
    ]
    assert best.value.sources == ADA.sources + BEN.sources
    assert (other.value, other.chance) == (None, pytest.approx(0.4))


def test_a_mention_is_not_subtracted_from_itself():
    (only,) = outcomes("difference(number, number)", [(1.0, BEN)], [(0.9, BEN), (0.1, CY)])
    assert only.value.parts == ("40",)


@pytest.mark.parametrize(("name", "winner"), [("larger", "Ben"), ("smaller", "Ada")])
def test_a_comparison_answers_in_the_questions_words(name, winner):
    options = (last("Ada"), last("Ben"))
    (only,) = outcomes(f"{name}(number, number)", [(1.0, ADA)], [(1.0, BEN)], options=options)
    assert only.value.parts == only.steps[-1].value.parts == (winner,)


def test_a_comparison_with_no_options_declines():
    (only,) = outcomes("larger(number, number)", [(1.0, ADA)], [(1.0, BEN)])
    assert "two options" in only.declined


def test_the_holder_is_picked_given_the_ranked_mention():
    def pick(leaf, slot, anchor):
        if leaf == "numbers":
            return [(1.0, Several((ADA, BEN, CY)))]
        assert anchor.of(PROBLEM.text) == "10"
        return [(1.0, value_of("holder", [last("Cy")], PROBLEM))]

    (only,) = run(parse("relocate(min(numbers), holder)"), pick)
    assert only.value.parts == ("Cy",)


def test_nothing_counts_as_zero_but_is_no_list():
    nothing = [(1.0, Several(()))]
    assert outcomes("count(things)", nothing)[0].value.parts == ("0",)
    assert outcomes("things", nothing)[0].declined


def test_a_decline_names_the_leaf_that_found_nothing():
    found = [(1.0, ADA)], [(1.0, BEN)], [(1.0, None)]
    (only,) = outcomes("add(product(number, 12), subtract(number, number))", *found)
    assert (only.value, only.missing) == (None, 2)
