from random import Random

import pytest

from spacy_drop.examples import TrainingExample, excerpt_of
from spacy_drop.supervision.misses.measures import measure_renamed, measure_swapped, thing_swapped
from spacy_drop.supervision.misses.names import name_swapped, names_of
from spacy_drop.supervision.misses.owners import owner_named
from spacy_drop.supervision.misses.removing import removed
from spacy_drop.supervision.misses.swapping import label_swapped, period_swapped
from spacy_drop.supervision.misses.twins import answerable_twins, near_misses
from spacy_drop.supervision.tabular.pages import ask

REPORT = """Depot report

| Depot | 2023 | 2024 |
|---|---|---|
| Leeds | 417 | 451 |
| York | 302 | 288 |
| Exeter | 173 | 239 |

The canteen took £6,310. Parking is free. The roof repair cost £9,870."""
GROWTH = ask(REPORT, "How did York change from 2023 to 2024?", 'change("302", "288")')
ROOF = ask(REPORT, "What did the roof cost?", '"£9,870"')


def made(make, example, *arguments):
    return [twin for seed in range(20) if (twin := make(example, *arguments, Random(seed)))]


def lacking(miss):
    return " ".join(at.of(miss.problem.text) for at in miss.unmatched)


def picked(example):
    picks = example.groundings[0].picks
    return [at.of(example.problem.text) for pick in picks for at in pick.chosen]


def test_a_removed_row_or_column_empties_only_its_own_picks():
    found = {lacking(miss): picked(miss) for miss in made(removed, GROWTH)}
    assert found == {"York": [], "2023": ["288"], "2024": ["302"]}


def test_a_removed_sentence_takes_its_figures_repeats_along():
    repeated = ask(
        REPORT.replace("Parking", "We paid about £9,900. Parking"), ROOF.question, '"£9,870"'
    )
    (passage,) = {miss.passage for miss in made(removed, repeated)}
    assert passage.endswith("£6,310. Parking is free.")


@pytest.mark.parametrize(
    "passage",
    [
        "The works cost £900 in all. The roof cost £520. The doors cost £380.",
        "It was quoted at £500. The roof was corrected to £520.",
    ],
)
def test_nothing_is_removed_where_an_answer_would_remain(passage):
    assert made(removed, ask(passage, ROOF.question, '"£520"')) == []


def test_a_swapped_year_or_label_is_one_that_the_passage_lacks():
    misses = made(period_swapped, GROWTH)
    assert misses
    assert all(lacking(miss) not in REPORT and len(picked(miss)) == 1 for miss in misses)
    misses = made(label_swapped, GROWTH, {"depot": ["Leeds", "Dover"]})
    assert {(miss.question, lacking(miss)) for miss in misses} == {
        ("How did Dover change from 2023 to 2024?", "Dover")
    }


def test_misses_decline_and_twins_keep_their_answers_after_a_round_trip():
    rows = {"documents": [GROWTH.to_dict(), ROOF.to_dict()] * 15}
    for make, answers in ((near_misses, {None}), (answerable_twins, {("-14",), ("9870",)})):
        stored = [TrainingExample.from_dict(e.to_dict()) for e in make(rows, Random(0)) if e]
        values = [e.groundings[0].replay(e.problem).value for e in stored]
        assert {value and value.parts for value in values} == answers
        assert all(excerpt_of(example, 200, 0) for example in stored)
        assert len({example.passage for example in stored}) > 5


def test_a_question_may_name_the_owner_of_accounts_that_name_none():
    named = [twin for twin in made(owner_named, ROOF) if twin.question != ROOF.question]
    assert named
    assert all(picked(twin) == ["£9,870"] for twin in named)
    owned = ask(f"Tarn Ltd. {REPORT}", ROOF.question, '"£9,870"')
    assert {twin.question for twin in made(owner_named, owned)} == {ROOF.question}


def test_another_name_loses_its_own_operand():
    sold = "Leeds sold 40 cars and York sold 25."
    example = ask(sold, "How far is York behind Leeds?", 'difference("25", "40")')
    names = names_of(["How big is Hull?", "Who is behind Hull?"])
    misses = (name_swapped(example, names, Random(seed)) for seed in range(20))
    assert {(miss.question, *picked(miss)) for miss in misses} == {
        ("How far is Hull behind Leeds?", "40"),
        ("How far is York behind Hull?", "25"),
    }


def test_other_things_are_declined_unless_the_passage_counts_them_too():
    example = ask("We sent 412 pallets in 9 vans.", "How many pallets went?", '"412"')
    found = made(thing_swapped, example, {"pallets": ["crates", "vans"]})
    assert {(one.passage, one.question, *picked(one)) for one in found} == {
        ("We sent 412 pallets in 9 vans.", "How many crates went?"),
        ("We sent 412 crates in 9 vans.", "How many crates went?", "412"),
    }


def test_another_measure_is_declined_and_a_synonym_is_not():
    example = ask("Revenue was $500, and costs were $300.", "What was revenue?", '"$500"')
    misses = made(measure_swapped, example)
    assert misses and not any(map(picked, misses))
    assert not any("profit" in lacking(miss) or "sales" in lacking(miss) for miss in misses)
    assert {(twin.question, *picked(twin)) for twin in made(measure_renamed, example)} == {
        ("What was sales?", "$500"),
        ("What was turnover?", "$500"),
    }
