"""How `drop_answer` pools a list with the span that joins its members."""

import pytest

from spacy_drop.pipeline.weighing import weigh


@pytest.mark.parametrize(
    ("listed", "parts"), [(0.3, ["Ada", "Ben", "Cy"]), (0.04, ["Ada, Ben and Cy"])]
)
def test_a_list_and_its_span_are_one_answer(listed, parts):
    sure = {"value": None, "confidence": 1.0}
    results = {
        "template": {"chances": {"span": 1 - listed, "things": listed}},
        "spans": [{**sure, "template": "span", "parts": ["Ada, Ben and Cy"]}],
        "program": {"candidates": [{**sure, "template": "things", "parts": ["Ada", "Ben", "Cy"]}]},
        "decomposed": [],
    }
    (only,) = weigh(results, 0.2).answers
    assert (only.best["parts"], only.chance) == (parts, pytest.approx(1))
