"""From a game report to its plays, and to examples with exact sets."""

import random

import pytest

from spacy_drop.datasets import Item
from spacy_drop.examples import whole_problem
from spacy_drop.supervision.drop import label
from spacy_drop.supervision.plays import new_examples, play_example, plays_of

GAME = (
    "The Bears met the Lions on a cold and windy afternoon beside the lake. "
    "In the first quarter, the Bears led as kicker Ade Okafor made a 23-yard field goal. "
    "The Lions answered with QB Tom Reyes throwing a 12-yard TD pass to tight end Bo Lindqvist. "
    "In the second quarter, Detroit kicker Ian Marsh missed a 55-yard field goal. "
    "The Bears went ahead 9-7 as Okafor kicked field goals of 32 and 45 yards. "
    "In the third quarter, the crowd grew restless and the rain came down harder than before. "
    "The Lions replied with Reyes finding WR Sam Idowu on a 61-yard touchdown pass. "
    "In the fourth quarter, the Bears scored as RB Kai Duran got a 4-yard TD run. "
    "The Lions won 17-16 when Marsh hit a 38-yard field goal. With the win, the Lions went to 3-1."
)
ABOVE = "above(numbers, number)"
COUNTS = "(count(things), count(things))"


def picked(example):
    text, picks = example.problem.text, example.groundings[0].picks
    return " | ".join(" ".join(at.of(text) for at in pick.chosen) for pick in picks)


def test_a_report_is_read_as_plays():
    plays = plays_of(whole_problem("", GAME)).plays
    assert [
        (p.kind, p.thing.of(GAME), p.quarter, p.team.key, *(n.key for n in p.players))
        for p in plays
    ] == [
        ("field goal", "23", 1, "Bears", "okafor"),
        ("pass", "12", 1, "Lions", "reyes", "lindqvist"),
        ("field goal", "32", 2, "Bears", "okafor"),
        ("field goal", "45", 2, "Bears", "okafor"),
        ("pass", "61", 3, "Lions", "reyes", "idowu"),
        ("run", "4", 4, "Bears", "duran"),
        ("field goal", "38", 4, "Lions", "marsh"),
    ]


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
def test_each_play_has_a_span_of_its_own(passage, things):
    assert [p.thing.of(passage) for p in plays_of(whole_problem("", passage)).plays] == things


@pytest.mark.parametrize(
    ("question", "answer", "program", "picks"),
    [
        ("How long was the longest field goal?", "45-yard", "max(numbers)", "23 32 45 38"),
        ("How many yards was Okafor's last field goal?", "45", "last(numbers)", "23 32 45"),
        ("How many field goals were made in the first half?", "3", "count(things)", "23 32 45"),
        ("How many field goals were made in the third quarter?", "0", "count(things)", ""),
        ("How many touchdowns were over 10 yards?", "2", f"count({ABOVE})", "12 61 4 | 10"),
        (
            "How many more field goals did Okafor kick than Marsh?",
            "2",
            f"difference{COUNTS}",
            "23 32 45 | 38",
        ),
        ("Who kicked fewer field goals, Marsh or Okafor?", "Marsh", f"smaller{COUNTS}", None),
        (
            "Who caught the last touchdown pass?",
            "Idowu",
            "relocate(last(numbers), holder)",
            "12 61 | Sam Idowu",
        ),
        ("Which team scored first?", "Chicago Bears", "relocate(first(numbers), holder)", None),
        ("Who had field goals over 35 yards?", "Okafor;Marsh", f"relocate({ABOVE}, holder)", None),
        ("Which players caught touchdowns?", "Lindqvist;Idowu", "things", "Bo Lindqvist Sam Idowu"),
        ("Who kicked the most field goals?", "Ade Okafor", "commonest(things)", None),
        (
            "How many points were scored in the fourth quarter?",
            "10",
            "add(product(count(things), 7), product(count(things), 3))",
            "4 | 38",
        ),
    ],
)
def test_a_question_gets_exact_sets(question, answer, program, picks):
    example = label(question, GAME, answer.split(";"))
    assert [g.program for g in example.groundings] == [program]
    assert picks is None or picked(example) == picks


def test_a_plan_that_misses_the_gold_answer_is_not_used():
    assert play_example("How many field goals were kicked?", GAME, ["5"]) is None
    assert label("How many field goals were kicked?", GAME, ["5"]).groundings[0].picks[0].drawn == 5


def test_a_margin_comes_only_from_the_final_score():
    assert picked(label("By how many points did the Lions win?", GAME, ["1"])) == "17 | 16"
    assert label("By how many points did the Lions win?", GAME, ["2"]) is None


def test_new_questions_are_varied():
    examples = [new for seed in range(20) for new in new_examples(GAME, [], random.Random(seed))]
    assert len(examples) == 120
    assert len({example.groundings[0].program for example in examples}) > 15


def test_a_parse_that_contradicts_a_gold_answer_asks_nothing():
    item = Item("1", "nfl_1", GAME, "How many field goals were kicked?", (("5",),), "number")
    assert not list(new_examples(GAME, [item], random.Random(0)))
