from functools import cache
from random import Random

from spacy_drop.examples import TrainingExample, excerpt_of
from spacy_drop.supervision.tabular.questions import table_questions

DEPOTS = """| Depot | Region | Opened | Cost 2023 | Cost 2024 | Margin |
|---|---|---|---|---|---|
| Leeds | North | 1998 | 410 | 451 | 12% |
| York | North | 2004 | 300 | 288 | 9% |
| Exeter | South | 2011 | 150 | 230 | 15% |
| Dover | South | 2015 | 95 | 99 | 4% |
| Total | | | 955 | 1,068 | |"""


@cache
def asked():
    return [e for seed in range(12) for e in table_questions(DEPOTS, 25, Random(seed))]


def of(program):
    found = [e for e in asked() if e.groundings[0].program == program]
    assert found
    return found


def answer(example):
    return example.groundings[0].replay(example.problem, example.pointers).value.parts


def test_every_example_survives_its_file_and_a_seed_repeats_itself():
    for example in asked():
        stored = TrainingExample.from_dict(example.to_dict())
        assert answer(stored) == answer(example)
        assert excerpt_of(stored, 300, 0)
    assert list(table_questions(DEPOTS, 25, Random(0))) == asked()[:25]


def test_totals_are_not_mixed_with_parts_and_only_amounts_are_added():
    for example in asked():
        for pick in example.groundings[0].picks:
            cells = [example.problem.document.cell_at(at.start) for at in pick.chosen]
            assert len(cells) < 2 or len({cell.total for cell in cells}) == 1
    for example in of("sum(numbers)"):
        assert all("Cost" in example.problem.label(at) for at in example.groundings[0].evidence())


def test_the_row_that_is_asked_for_is_the_answer():
    assert {answer(e) for e in of("relocate(below(numbers, numbers), holder)")} == {("York",)}
    rises = of("relocate(max(change(numbers, numbers)), holder)")
    assert {answer(e) for e in rises} == {("Exeter",)}


def test_a_name_that_fits_two_rows_is_never_asked_about():
    twice = "| Item | 2023 | 2024 |\n|---|---|---|\n| Other | 5 | 6 |\n| Other | 7 | 8 |"
    assert list(table_questions(twice, 20, Random(0))) == []
