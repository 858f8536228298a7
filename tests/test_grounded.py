"""Questions on real passages, and examples put among other prose."""

import random
from pathlib import Path

import pytest

from spacy_drop.supervision.grounded import read_grounded
from spacy_drop.supervision.padding import FEW, MANY, padded, unrelated
from spacy_drop.supervision.replay import replay
from spacy_drop.supervision.written import read_written
from spacy_drop.text.case import read_case

OWLS = [f"Owls of wood {n} hunt at dusk along the river, and seldom by day." for n in range(20)]
PASSAGE = " ".join([*OWLS, "Ada shipped 412 pallets in June and 367 in July."])


def at(words):
    start = PASSAGE.index(words)
    return f"{start}_{start + len(words)}"


def answer(lesson):
    return replay(lesson.groundings[0], read_case(lesson.question, lesson.passage)).parts


def test_offsets_hold_in_the_whole_passage_and_the_shortened_one():
    text = (
        "P depot\n"
        f"Q How many fewer in July? | difference(number({at('367')}), number({at('412')})) | 45\n"
        f"Q Who shipped pallets? | span({at('Ada')}) | =\n"
    )
    read = list(read_grounded(text, {"depot": PASSAGE}))
    assert [(answer(whole), answer(short)) for whole, short in read] == [
        (("45",), ("45",)),
        (("Ada",), ("Ada",)),
    ]
    assert all(len(short.passage) < len(whole.passage) for whole, short in read)


def test_a_wrong_answer_is_rejected_and_an_absent_passage_passed_over():
    line = f"Q How many in July? | number({at('412')}) | 367\n"
    (rejected,) = read_grounded(f"P other\n{line}P depot\n{line}", {"depot": PASSAGE})
    assert (rejected.line, rejected.reason) == (4, "the program gives ('412',)")


def test_the_shipped_questions_name_their_passages_and_do_not_quote_them():
    files = list((Path(__file__).parent.parent / "assets" / "grounded").rglob("*.txt"))
    lines = [line for path in files for line in path.read_text(encoding="utf8").splitlines()]
    named = [line.split() for line in lines if line.startswith("P ")]
    assert named
    assert {len(words) for words in named} == {2}
    assert not [line for line in lines if line.startswith("Q ") and '"' in line.split(" | ")[1]]


@pytest.mark.parametrize("most", [FEW, MANY])
def test_padding_keeps_the_answer(most):
    text = "P Ada shipped {a 412} pallets.\nQ How many pallets? | number(a) | 412\n" * 20
    lessons = list(read_written(padded(text, [" ".join(OWLS)], most, random.Random(0))))
    assert {answer(lesson) for lesson in lessons} == {("412",)}
    assert any("Owls" in lesson.passage for lesson in lessons)


def test_only_a_question_about_something_else_is_unrelated():
    questions = ["How many pallets did Ada ship in June?", "When do owls hunt along the river?"]
    (lesson,) = unrelated(questions, [" ".join(OWLS)], random.Random(0))
    assert (lesson.question, lesson.groundings[0].program) == (questions[0], "unanswerable")
