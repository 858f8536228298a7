import random

from spacy_drop.supervision.unrelated import unrelated

OWLS = "Owls hunt at dusk along the river, and seldom by day. " * 20


def test_only_a_question_about_something_else_is_to_be_declined():
    questions = ["How many pallets did Ada ship in June?", "When do owls hunt along the river?"]
    (example,) = unrelated(questions, [OWLS], random.Random(0))
    assert example.question == questions[0]
    assert example.groundings[0].declines
