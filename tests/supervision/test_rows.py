"""Labels for users' own rows."""

import pytest

from spacy_drop.datasets import Item
from spacy_drop.examples import excerpt_of
from spacy_drop.supervision.rows import row_examples

REPORT = """Costs (in £ thousands)

| Site | 2023 | 2024 |
|---|---|---|
| Leeds | 4,107 | 4,519 |
| York | 3,012 | 2,885 |
| Hull | 1,240 | 1,563 |

There is no site in Bath. The manager is Ines Varga."""
QUIET = "\n\n".join(f"Road {n} was quiet, and Tom Reed walked along it." for n in range(300))
NARROW = "The depot shipped 412 pallets in June and 367 pallets in July. Its manager is Ines Varga."


def labelled(question, passage, *answer):
    item = Item("1", "1", passage, question, (answer,) if answer else (), "span")
    ((_, example),) = row_examples([item])
    return example


@pytest.mark.parametrize("around", ["", QUIET])
@pytest.mark.parametrize(
    ("question", "answer", "result"),
    [
        ("What did York cost in 2024?", "2,885", "2885000"),
        ("What was the change in York's cost from 2023 to 2024?", "-127", "-127000"),
        ("What was the change in Hull's cost from 2023 to 2024?", "323000", "323000"),
        ("What was the percentage change in Leeds from 2023 to 2024?", "10.03%", "10.03"),
        ("What is the ratio of Leeds and York combined to Hull in 2024?", "4.74", "4.74"),
        ("Who is the manager?", "Ines Varga", "Ines Varga"),
    ],
)
def test_a_row_on_a_table_gets_a_program_that_gives_its_answer(question, answer, result, around):
    example = labelled(question, f"{around}\n\n{REPORT}\n\n{around}", answer)
    shown = excerpt_of(example, None, 0)
    best = shown.example.groundings[0]
    assert best.replay(shown.problem).value.parts == (result,)
    assert ("change" in question) == ("change" in best.program)


def test_a_long_passage_is_searched_only_where_answering_would_read():
    passage = f"{QUIET}\n\n{NARROW}\n\n{QUIET}\n\nOla Brandt retired."
    example = labelled("How many more pallets in June than in July?", passage, "45")
    assert example.groundings[0].program == "difference(number, number)"
    assert labelled("Who is the manager of the depot?", passage, "Ola Brandt") is None


@pytest.mark.parametrize(
    ("question", "passage", "answer"),
    [("Is York growing?", REPORT, "No"), (" ", REPORT, "2,885"), ("Who?", " ", "Ines Varga")],
)
def test_a_row_with_nothing_to_point_at_is_not_used(question, passage, answer):
    assert labelled(question, passage, answer) is None


def test_a_row_with_no_answer_teaches_declining():
    assert labelled("What did Bath cost?", REPORT).groundings[0].declines
