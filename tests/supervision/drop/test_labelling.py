"""From a question with only its answer to the programs that reach it."""

import json

import pytest

from spacy_drop.examples import TrainingExample, whole_problem
from spacy_drop.supervision.drop import label

DEPOT = (
    "The depot shipped 412 pallets in June and 367 pallets in July. "
    "It employs 28 drivers and 9 clerks. Its manager is Ines Varga."
)
TOWN = "In the town, 61.5% of homes were owned, 30.2% were rented and 8.3% were vacant."
GAME = (
    "Okafor kicked a 23-yard field goal. Lindqvist caught a 12-yard touchdown pass. "
    "Marsh kicked a 47-yard field goal. Okafor kicked a 38-yard field goal."
)
WAR = (
    "The siege of Tarn began on 3 March 1641. The garrison surrendered on 21 March 1641. "
    "The treaty of Ombry was signed in 1648."
)
STORY = "The rebels burned the mill. Then the duke fled to Ombry, and his brother took the crown."
CASES = [
    (DEPOT, "How many drivers does it employ?", "28", "number"),
    (DEPOT, "How many more pallets in June than in July?", "45", "difference(number, number)"),
    (DEPOT, "How many pallets were shipped in total?", "779", "sum(numbers)"),
    (DEPOT, "Are there more drivers or clerks?", "drivers", "larger(number, number)"),
    (DEPOT, "Are there fewer drivers or clerks?", "clerks", "smaller(number, number)"),
    (DEPOT, "Who is the manager?", "Ines Varga", "span"),
    (TOWN, "How many percent of homes were not rented?", "69.8", "complement(number)"),
    (GAME, "How many field goals were kicked?", "3", "count(things)"),
    (GAME, "How many yards was the longest field goal?", "47", "max(numbers)"),
    (GAME, "How many yards was the shortest field goal?", "23", "min(numbers)"),
    (GAME, "How many yards was the second longest field goal?", "38", "second_max(numbers)"),
    (GAME, "How many field goals were over 30 yards?", "2", "count(above(numbers, number))"),
    (
        GAME,
        "How many yards longer was the longest field goal than the shortest?",
        "24",
        "difference(max(numbers), min(numbers))",
    ),
    (GAME, "Who kicked the longest field goal?", "Marsh", "relocate(max(numbers), holder)"),
    (GAME, "Which players kicked field goals?", "Okafor ; Marsh", "things"),
    (WAR, "When did the garrison surrender?", "21 March 1641", "date"),
    (WAR, "How many years after the siege was the treaty?", "7", "years_between(date, date)"),
    (
        WAR,
        "How many days after the siege began did it surrender?",
        "18",
        "days_between(date, date)",
    ),
    (WAR, "Which happened first, the siege or the treaty?", "the siege", "earlier(date, date)"),
    (WAR, "Which happened later, the siege or the treaty?", "the treaty", "later(date, date)"),
    (
        WAR,
        "Which came first: the treaty or the siege?",
        "siege of Tarn ; 1641",
        "earlier(date, date)",
    ),
    (
        STORY,
        "Which happened first, the duke fled or the mill was burned?",
        "burned the mill",
        "told_earlier(things, things)",
    ),
    (
        STORY,
        "Which happened last, the duke fled or the mill was burned?",
        "the duke fled",
        "told_later(things, things)",
    ),
    (
        "The duke fled after the rebels burned the mill.",
        "Which happened first, the mill was burned or the duke fled?",
        "burned the mill",
        "span",
    ),
]


@pytest.mark.parametrize(
    ("passage", "question", "answer", "program"), CASES, ids=[case[1] for case in CASES]
)
def test_the_best_program_and_its_round_trip(passage, question, answer, program):
    example = label(question, passage, answer.split(" ; "))
    assert (example.groundings[0].program, example.groundings[0].weight) == (program, 0)
    stored = TrainingExample.from_dict(json.loads(json.dumps(example.to_dict())))
    assert stored.to_dict() == example.to_dict()
    assert (stored.slots, stored.pointers) == (example.slots, example.pointers)
    assert stored.groundings[0].program == program


def test_operands_and_pointers_follow_the_question():
    question = "How many fewer pallets were shipped in July than in June?"
    example, problem = label(question, DEPOT, ["45"]), whole_problem(question, DEPOT)
    assert [pointer.of(problem.text) for pointer in example.pointers] == ["July", "June"]
    assert [pick.chosen[0].value for pick in example.groundings[0].picks] == [367, 412]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How many more pallets in June than in July?", ["5000"]),
        ("Who is the manager?", ["Tom Reed"]),
        ("Who works there?", ["Ines Varga", "Tom Reed"]),
    ],
)
def test_an_unreachable_answer_gives_no_example(question, answer):
    assert label(question, DEPOT, answer) is None


def test_no_answer_teaches_declining():
    (only,) = label("Who founded it?", DEPOT, []).groundings
    assert only.program == "unanswerable"


def test_a_far_rank_is_not_taught_as_the_first():
    assert label("Who kicked the longest field goal?", GAME, ["Marsh"])
    assert label("Who kicked the fourth longest field goal?", GAME, ["Marsh"]) is None
