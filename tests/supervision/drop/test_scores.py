"""What a count counts in a football report."""

import pytest

from spacy_drop.examples import whole_problem
from spacy_drop.supervision.drop.scores import scores_in


@pytest.mark.parametrize(
    ("passage", "things"),
    [
        ("Duran got a 1 and a 3-yard TD run.", ["1", "3"]),
        ("Duran added two TD runs.", ["two", "TD"]),
        ("Marsh made a pair of field goals.", ["pair", "field goals"]),
        ("Oda returned a blocked field goal 70 yards for a touchdown.", ["70"]),
        ("Marsh's 40-yard field goal was blocked.", []),
        ("An 80-yard drive ended in a field goal.", ["field goal"]),
    ],
)
def test_each_score_has_a_span_of_its_own(passage, things):
    problem = whole_problem("", passage)
    assert [s.thing.of(passage) for s in scores_in(problem, problem.sentences[0])] == things
