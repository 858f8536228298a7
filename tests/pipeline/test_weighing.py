"""How `drop_answer` pools the candidates."""

from decimal import Decimal

import pytest

from spacy_drop.pipeline.candidates import Candidate
from spacy_drop.pipeline.weighing import direct_ways, weigh
from spacy_drop.programs.interpreter import Outcome
from spacy_drop.programs.values import Phrase, Quantity, Several

CHANGE = "change(number, number)"


def candidate(template, value, chance=1.0):
    value = Quantity(Decimal(value)) if isinstance(value, int) else value
    return Candidate(template, template, Outcome(chance).then("step", value))


def pooled(found, chances, composed_weight=0.5):
    answers = weigh(direct_ways(found, chances, composed_weight)).answers
    return {one.best.outcome.value.parts: pytest.approx(one.chance) for one in answers}


@pytest.mark.parametrize(
    ("listed", "parts"), [(0.3, ("Ada", "Ben", "Cy")), (0.04, ("Ada, Ben and Cy",))]
)
def test_a_list_and_its_span_are_one_answer(listed, parts):
    names = Several(tuple(map(Phrase, ("Ada", "Ben", "Cy"))))
    found = [candidate("span", Phrase("Ada, Ben and Cy")), candidate("things", names)]
    assert pooled(found, {"span": 1 - listed, "things": listed}) == {parts: 1}


def test_a_sign_makes_another_answer():
    found = [candidate(CHANGE, -5, 0.6), candidate(CHANGE, 5, 0.4)]
    assert pooled(found, {CHANGE: 1.0}) == {("-5",): 0.6, ("5",): 0.4}


def test_the_composer_shares_only_the_programs_that_it_could_build():
    found = [candidate(CHANGE, 1), candidate("count(things)", 2), candidate("composed", 3)]
    chances = {CHANGE: 0.4, "count(things)": 0.5, "composed": 0.1}
    assert pooled(found, chances, 0.25) == {("1",): 0.3, ("2",): 0.5, ("3",): 0.2}


def test_the_composer_loses_what_the_templates_find_missing():
    lacking = Candidate(CHANGE, CHANGE, Outcome(1.0, (), "No such figure.", missing=1))
    verdict = weigh(
        direct_ways([lacking, candidate("composed", 3)], {CHANGE: 0.6, "composed": 0.4}, 0.5)
    )
    assert (verdict.decline.chance, verdict.answers[0].chance) == pytest.approx((0.84, 0.16))
