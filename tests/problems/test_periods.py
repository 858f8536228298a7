"""Which quarter a report has reached, and which a question asks about."""

import pytest

from spacy_drop.problems.periods import asked_period, told_periods
from spacy_drop.problems.problem import read_problem


@pytest.mark.parametrize(
    ("passage", "quarter"),
    [
        ("In the second quarter Oda scored. Then Marsh kicked.", 2),
        ("In a slow first quarter, Marsh kicked.", 1),
        ("In the 3rd, Marsh kicked.", 3),
        ("Marsh kicked. Oda ran in the second quarter, and again in the fourth quarter.", 1),
        ("Sales fell in Q2, but in Q3 Marsh signed.", 3),
        ("In the second half, Marsh kicked.", 3),
    ],
)
def test_the_quarter_reached(passage, quarter):
    at = passage.index("Marsh")
    (period,) = [p for p in told_periods(read_problem("", passage)) if p.start <= at < p.end]
    assert period.quarters == {quarter}


def test_a_passage_that_names_no_period_has_none():
    assert told_periods(read_problem("", "Marsh kicked.")) == []


@pytest.mark.parametrize(
    ("words", "quarters"),
    [("in the first half", {1, 2}), ("in H2", {3, 4}), ("in the 4th quarter", {4})],
)
def test_the_period_asked_about(words, quarters):
    assert asked_period(read_problem(f"Who scored {words}?", "Marsh kicked.")).quarters == quarters


def test_a_quarter_ends_with_its_paragraph():
    problem = read_problem("", "Sales rose in the third quarter.\n\nMarsh runs the firm.")
    assert ["Marsh" in period.of(problem.text) for period in told_periods(problem)] == [False]
