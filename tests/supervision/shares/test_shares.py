import random

import pytest

from spacy_drop.examples import Grounding, Pick, TrainingExample, whole_problem
from spacy_drop.supervision.shares import groundings, new_examples, relabelled
from spacy_drop.supervision.shares.lists import find_lists

HEADS = "Elm Ford counted 9,140 people, 3,305 households, and 2,218 families that spring."
RACES = (
    "Its racial mix was 71.4% White, 12.2% African American, 3.9% Asian, and 1.5% from two or "
    "more races. Hispanic or Latino residents came to 8.8% of the town."
)
AGES = (
    "By age, it had 21.5% under the age of 18, 8.2% from 18 to 24, 31.6% from 25 to 44, 26.3% "
    "from 45 to 64, and 12.4% who were 65 years of age or older."
)
PASSAGE = f"{HEADS} {RACES} The mill closed in 1987. {AGES} A ferry still runs."


def listed(passage):
    problem = whole_problem("", passage)
    return [
        (found.topic, [share.label and share.label.of(problem.text) for share in found.shares])
        for found in find_lists(problem)
    ]


def test_finds_each_list_with_its_topic():
    bands = ["under the age of 18", "18 to 24", "25 to 44", "45 to 64", "65 years of age or older"]
    assert listed(PASSAGE) == [
        ("headcount", ["people", "households", "families"]),
        ("race", ["White", "African American", "Asian", "two or more races"]),
        ("age", bands),
    ]


@pytest.mark.parametrize(
    "passage",
    [
        "The islanders were Danes (61%), Finns (22%) and Poles (9%).",
        "The island had 610 Danes (61%), 220 Finns (22%) and 90 Poles (9%).",
        "Of the islanders, 610 (61%) were Danes, 220 (22%) were Finns and 90 (9%) were Poles.",
    ],
)
def test_labels_stand_before_or_after_their_numbers(passage):
    assert listed(passage) == [("other", ["Danes", "Finns", "Poles"])]


@pytest.mark.parametrize(
    "passage",
    [
        "",
        "Sales grew 4% in 2001, 6% in 2002, and 3% in 2003.",
        "Danes, Finns and Poles came to 61%, 22% and 9% respectively.",
    ],
)
def test_other_runs_of_percentages_give_no_examples(passage):
    assert not list(new_examples(passage, random.Random(0)))


@pytest.mark.parametrize("seed", range(5))
def test_new_examples_are_short_finished_and_run(seed):
    examples = list(new_examples(PASSAGE, random.Random(seed), 12))
    assert len(examples) == 12
    assert len({example.groundings[0].program for example in examples}) > 4
    for example in examples:
        problem = example.problem
        assert 2 <= len(problem.sentences) - 1 <= 4
        assert not set(example.question) & set("<>(){}|")
        assert example.groundings[0].replay(problem, example.pointers).value


@pytest.mark.parametrize(
    ("question", "answer", "program", "size"),
    [
        ("Which age group is second largest?", ["45 to 64"], "relocate(second_max(", 5),
        ("Which races are under 5%?", ["Asian", "two or more races"], "relocate(below(", 4),
        ("How many age groups are over 10%?", ["4"], "count(above(", 5),
        ("Which are the two largest age groups?", ["25 to 44", "45 to 64"], "relocate(top(", 5),
        ("Which group is third largest?", ["Hispanic or Latino"], "relocate(third_max(", 5),
        (
            "Which races were larger than Asian?",
            ["White", "African American"],
            "relocate(above(",
            4,
        ),
    ],
)
def test_real_questions_are_grounded_in_the_whole_list(question, answer, program, size):
    best = groundings(whole_problem(question, PASSAGE), answer)[0]
    assert best.program.startswith(program)
    assert best.picks[0] == Pick.of(*best.picks[0].chosen)
    assert len(best.picks[0].chosen) == size


def test_relabelling_needs_the_gold_answer_and_keeps_the_reading():
    question = "Which age group is the smallest?"
    reading = (find_lists(whole_problem(question, PASSAGE))[-1].shares[1].label,)
    example = TrainingExample(
        question, PASSAGE, (Grounding("span", (Pick((reading,)),)),), (), (), reading
    )
    assert relabelled(example, ["25 to 44"]) is example
    new = relabelled(example, ["18 to 24"])
    assert new.groundings[0].program == "relocate(min(numbers), holder)"
    assert new.reading == reading
