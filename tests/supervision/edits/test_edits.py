import random
from dataclasses import replace

import pytest

from spacy_drop.examples import Grounding, Pick, TrainingExample
from spacy_drop.supervision.edits import edited, flipped, renumbered, swapped, without_operand
from spacy_drop.supervision.written import read_written

PASSAGE = (
    "P The {k north} yard built {a 412} canoes in {d 1994}. Its rival in the south made {b 367} "
    "kayaks in {e 2003}. Another firm sold {c 58} rafts."
)
CHOICE = "Were there more {A canoes} or {B kayaks}? | larger(number(a), number(b)) | canoes"
GAP = "How many more {A canoes} were there than {B rafts}? | difference(number(a), number(c)) | 354"
HOLDER = "Which yard built the most? | relocate(max(numbers(a b c)), k) | north"


def written(question, passage=PASSAGE):
    (example,) = read_written(f"{passage}\nQ {question}")
    assert isinstance(example, TrainingExample), example
    return example


def text(example, extents):
    return [extent.of(example.problem.text) for extent in extents]


def answer(example):
    value = example.groundings[0].replay(example.problem, example.pointers).value
    return value and value.parts[0]


def test_swapped_options_keep_the_answer():
    new = swapped(written(CHOICE))
    assert (new.question, answer(new)) == ("Were there more kayaks or canoes?", "canoes")
    assert text(new, new.pointers) == text(new, new.slots) == ["kayaks", "canoes"]
    assert set(text(new, new.reading)) == {"canoes"}


def test_a_swapped_subtraction_keeps_a_true_premise():
    new = swapped(written(GAP))
    assert (new.question, answer(new)) == ("How many fewer rafts were there than canoes?", "354")


def test_mentions_in_the_question_follow_a_swap():
    old = written(
        "Which is larger, {A {q 9} canoes} or {B {r 1,200} oars}? "
        "| larger(number(q), number(r)) | 1,200 oars"
    )
    assert answer(swapped(old)) == "1,200 oars"


@pytest.mark.parametrize(
    ("question", "word", "expected"),
    [
        (CHOICE, "fewer", "kayaks"),
        (
            "Which came first, {A canoes} or {B kayaks}? | earlier(date(d), date(e)) | canoes",
            "last",
            "kayaks",
        ),
        ("What was the highest output? | max(numbers(a b c)) | 412", "lowest", "58"),
    ],
)
def test_a_flip_changes_the_answer(question, word, expected):
    new = flipped(written(question))
    assert word in new.question
    assert answer(new) == expected
    assert set(text(new, new.reading)) <= {expected}


def test_a_comparison_labelled_as_a_span_is_swapped_and_flipped():
    old = written(CHOICE)
    old = replace(old, groundings=(Grounding("span", (Pick((old.reading,)),)),), slots=())
    assert (answer(swapped(old)), answer(flipped(old))) == ("canoes", "kayaks")


def test_new_numbers_may_turn_a_choice_round_but_not_a_subtraction():
    winners = set()
    for seed in range(20):
        if new := renumbered(written(CHOICE), random.Random(seed)):
            winners.add(answer(new))
            assert set(text(new, new.reading)) == {answer(new)}
            assert "1994" in new.passage
        if new := renumbered(written(GAP), random.Random(seed)):
            numbers = new.problem.numbers
            assert int(answer(new)) == numbers[0].value - numbers[-1].value
    assert winners == {"canoes", "kayaks"}


def test_holders_and_doubtful_examples_are_left_alone():
    assert edited(written(HOLDER), random.Random(0)) is None
    old = written(GAP)
    doubtful = replace(
        old, groundings=(*old.groundings, Grounding("number", old.groundings[0].picks[:1]))
    )
    assert renumbered(doubtful, random.Random(0)) is None
    assert without_operand(doubtful) is None


def test_an_example_without_its_operand_declines():
    new = without_operand(written(GAP))
    assert "canoes" not in new.passage
    assert [text(new, pick.chosen) for pick in new.groundings[0].picks] == [[], ["58"]]
    assert text(new, new.unmatched) == ["canoes"]
    assert text(new, new.pointers) == ["canoes", "rafts"]
    assert answer(new) is None


def test_every_sentence_that_tells_of_the_operand_goes():
    new = without_operand(written(GAP, f"{PASSAGE} The canoes were red. All 412 sank."))
    assert (
        new.passage == "Its rival in the south made 367 kayaks in 2003. Another firm sold 58 rafts."
    )


def test_an_operand_stays_if_something_could_stand_in_for_it():
    beside = "P Ada built {a 412} canoes and 7 rafts. Bo sold {c 58} rafts and 9 canoes."
    assert without_operand(written(GAP, beside)) is None


def test_an_order_of_telling_is_flipped_and_swapped():
    example = written(
        "Which came first, {A the flight} or {B the fire}? "
        "| told_earlier(things(b), things(a)) | the fire",
        "P Rebels {a set fire} to the mill, and then the duke {b took flight}.",
    )
    turned = swapped(flipped(example))
    assert turned.question.endswith("the fire or the flight?")
    assert turned.groundings[0].program == "told_later(things, things)"
    assert answer(turned) == "the flight"
