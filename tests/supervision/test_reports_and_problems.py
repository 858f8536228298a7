import json

import pytest

from spacy_drop.datasets import Item, Page
from spacy_drop.examples import TrainingExample
from spacy_drop.supervision.reports.labelling import report_example
from spacy_drop.supervision.squad import unanswerable_examples
from spacy_drop.supervision.word_problems.workings import word_problem_example

ROWS = (
    ("", "2024", "2023", "2022"),
    ("Wages", "2,917", "2,503", "2,260"),
    ("Rent", "431", "468", "402"),
    ("Refunds", "(120)", "(75)", "(90)"),
)
PAGE = Page(
    ("The mill's costs were as follows (in thousands):",), ROWS, ("Sales were $8 million.",)
)


def outcome(example):
    example = TrainingExample.from_dict(example.to_dict())
    first = example.groundings[0]
    return first.program, first.replay(example.problem, example.pointers).value.parts


def report(question, answer, kind, **fields):
    item = Item("q", "p", PAGE.text(), question, (answer,), kind, page=PAGE, **fields)
    return outcome(report_example(item))


@pytest.mark.parametrize(
    ("question", "answer", "derivation", "program", "result"),
    [
        ("How did rent change in 2024?", "-37", "431 - 468", "change(number, number)", "-37000"),
        (
            "What is the growth rate of wages?",
            "16.54",
            "2,917/2,503-1",
            "percent_change(number, number)",
            "16.54",
        ),
        ("What is the average rent?", "449.5", "($431+$468)/2", "mean(numbers)", "449500"),
    ],
)
def test_a_derivation_becomes_our_operation(question, answer, derivation, program, result):
    found = report(question, (answer,), "number", metric="tatqa", derivation=derivation)
    assert found == (program, (result,))


def test_a_constant_that_only_rescales_is_dropped():
    steps = "multiply(const_8, const_1000), divide(2917, #0)"
    fields = {"metric": "finqa", "derivation": steps, "scale": "percent"}
    found = report("what percent of sales were wages in 2024?", ("0.36463",), "number", **fields)
    assert found == ("share(number, number)", ("36.4625",))


@pytest.mark.parametrize(
    ("question", "answer", "program"),
    [
        ("In which year was rent the highest?", ("2023",), "relocate(max(numbers), holder)"),
        ("In which year was rent lower, 2023 or 2024?", ("2024",), "smaller(number, number)"),
        (
            "Which years had rent above 410 thousand?",
            ("2024", "2023"),
            "relocate(above(numbers, number), holder)",
        ),
        ("What costs does the mill pay?", ("Wages", "Rent"), "things"),
    ],
)
def test_words_are_reached_by_comparing_or_reading(question, answer, program):
    assert report(question, answer, "span", metric="tatqa") == (program, answer)


def test_a_count_filters_the_row():
    question = "How many years did wages exceed $2,500 thousand?"
    found = report(question, ("2",), "number", metric="tatqa", tag="count")
    assert found == ("count(above(numbers, number))", ("2",))


def problem(passage, workings, answer):
    item = Item("1", "1", passage, "What is that?", ((answer,),), "number", derivation=workings)
    return word_problem_example(item)


@pytest.mark.parametrize(
    ("passage", "workings", "answer", "program"),
    [
        (
            "Ann has 46 pens. Bo has half as many.",
            "<<46/2=23>>\n<<46+23=69>>",
            "69",
            "add(product(number, number), number)",
        ),
        ("A $40 lamp has 15% off.", "<<40*.85=34>>", "34", "minus_percent(number, number)"),
        ("Bo reads 9 pages a day for a week.", "9 x 7 = 63 pages", "63", "product(number, 7)"),
    ],
)
def test_workings_become_one_program(passage, workings, answer, program):
    assert outcome(problem(passage, workings, answer)) == (program, (answer,))


def test_workings_with_a_gap_are_left_out():
    assert problem("Ann has 46 pens and 5 cups.", "She gives 17.\n<<17+5=22>>", "22") is None


def test_unanswerable_questions_of_held_out_articles_are_left_out(tmp_path):
    def write(name, titles, answers):
        def article(title):
            asked = {"id": title, "question": f"Who built {title}?", "answers": answers}
            return {"title": title, "paragraphs": [{"context": "A mill.", "qas": [asked]}]}

        (tmp_path / name).write_text(json.dumps({"data": [*map(article, titles)]}))

    write("squad.json", "ABCDEF", [{"text": "mill"}])
    write("squad2.json", "EF", [])
    (example,) = unanswerable_examples(tmp_path)
    assert example.question == "Who built E?" and example.groundings[0].declines
