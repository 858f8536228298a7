import random

import pytest

from spacy_drop.supervision.burying import buried
from spacy_drop.supervision.written import read_written

OWLS = [f"Owls of wood {n} hunt at dusk by the river, and seldom by day. " * 3 for n in range(40)]
TABLES = [f"Nests\n\n| Wood | Eggs |\n|---|---|\n| Oak | {n} |\n| Elm | 4 |" for n in range(40)]
DEPOT = """P <<<
Costs (£ thousands)

| Site | 2023 | 2024 |
|---|---|---|
| Leeds | 410 | 451 |
| York | 300 | 288 |
>>>
"""


def bury(lines, pools, seed):
    return list(buried(read_written(DEPOT + lines), pools, random.Random(seed)))


@pytest.mark.parametrize("seed", range(8))
def test_the_answer_and_the_marks_stay(seed):
    line = 'Q Did {A Leeds} or {B York} cost more in 2024? | larger("451", "288") | Leeds\n'
    choice, cost = bury(f'{line}Q York cost in 2023? | "300" | 300000', [OWLS, TABLES], seed)
    assert 1000 < len(choice.passage) < 6500
    assert [at.of(choice.problem.text) for at in choice.pointers] == ["Leeds", "York"]
    assert choice.groundings[0].replay(choice.problem, choice.pointers).value.parts == ("Leeds",)
    assert cost.groundings[0].replay(cost.problem).value.parts == ("300000",)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("site", ["{! Hull}", "Hull"])
def test_nothing_is_added_that_could_answer_a_question_to_decline(site, seed):
    line = f"Q What did the {site} site cost in 2024? | number(?) | -"
    (example,) = bury(line, [OWLS, ["Hull came to £5,000."]], seed)
    assert "Owls" in example.passage
    assert "Hull" not in example.passage


def test_nothing_is_added_that_could_give_a_second_answer():
    (example,) = bury('Q York cost in 2023? | "300" | 300000', [OWLS, ["York cost £9 in 2023."]], 0)
    assert "£9" not in example.passage
