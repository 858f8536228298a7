"""Which quarter a report has reached, and which a question asks about."""

import pytest

from spacy_drop.text.case import read_case
from spacy_drop.text.periods import asked_period, told_periods


@pytest.mark.parametrize(
    ("passage", "quarter"),
    [
        ("In the second quarter Oda scored. Then Marsh kicked.", 2),
        ("After a scoreless first quarter, Marsh kicked.", 2),
        ("In the 3rd, Marsh kicked.", 3),
        ("After the break, Marsh kicked.", 3),
        ("Oda scored to lead 7-0 at halftime. Marsh kicked.", 3),
        ("Oda scored before halftime. Marsh kicked.", 2),
        ("Marsh kicked a 20-yard goal, but Oda replied in the fourth quarter.", 1),
        ("In overtime, Marsh kicked.", 5),
    ],
)
def test_the_quarter_reached(passage, quarter):
    at = passage.index("Marsh")
    (period,) = [p for p in told_periods(read_case("", passage)) if p.start <= at < p.end]
    assert period.quarters == {quarter}


def test_a_passage_that_names_no_period_has_none():
    assert told_periods(read_case("", "Marsh kicked.")) == []


@pytest.mark.parametrize(
    ("words", "quarters"),
    [("in the first half", {1, 2}), ("after halftime", {3, 4}), ("in the 4th quarter", {4})],
)
def test_the_period_asked_about(words, quarters):
    assert asked_period(read_case(f"Who scored {words}?", "Marsh kicked.")).quarters == quarters
