from random import Random

import pytest

from spacy_drop.datasets import Item, Page
from spacy_drop.supervision.tabular.hitab import hitab_example
from spacy_drop.supervision.tabular.pages import WrittenPage
from spacy_drop.supervision.tabular.wtq import wtq_example

RESULTS = (
    ("Rider", "Country", "Points"),
    ("Abara", "Kenya", "41"),
    ("Brandt", "Austria", "35"),
    ("Chebet", "Kenya", "12"),
    ("Total", "", "88"),
)
COMMUTES = (
    ("mode", "women", "", "men", ""),
    ("", "2016", "2021", "2016", "2021"),
    ("bus", "120", "150", "90", "80"),
    ("bicycle", "40", "50", "70", "120"),
)


def result(example):
    best = example.groundings[0]
    return best.program, best.replay(example.problem, example.pointers).value.parts[0]


def wtq(question, answer, rows=RESULTS):
    page = Page((), rows)
    return wtq_example(Item("q", "t", "", question, ((answer,),), "span", page=page), Random(0))


@pytest.mark.parametrize(
    ("question", "answer", "program"),
    [
        ("where is brandt from?", "Austria", "span"),
        ("how many riders are from kenya?", "2", "count(things)"),
        ("how many riders have over 30 points?", "2", "count(above(numbers, number))"),
        ("who has the most points?", "Abara", "relocate(max(numbers), holder)"),
        ("how many points did kenya get in total?", "53", "sum(numbers)"),
        ("how many more points has abara than chebet?", "29", "difference(number, number)"),
        ("who has fewer points, brandt or chebet?", "chebet", "smaller(number, number)"),
    ],
)
def test_wtq_finds_the_program_that_the_words_support(question, answer, program):
    assert result(wtq(question, answer)) == (program, answer)


@pytest.mark.parametrize(
    ("question", "answer"),
    [("who is the oldest?", "Abara"), ("how many riders are not from austria?", "1")],
)
def test_wtq_takes_no_program_that_reaches_the_answer_by_accident(question, answer):
    assert wtq(question, answer) is None


def test_a_long_table_is_cut_around_its_answer():
    rows = (RESULTS[0], *((f"Rider {n}x", "Peru", "1") for n in range(300)), *RESULTS[1:4])
    example = wtq("where is brandt from?", "Austria", rows)
    assert result(example) == ("span", "Austria")
    assert example.passage.count("Peru") < 100


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("question", "formula", "kind", "gold", "expected"),
    [
        ("women by bus in 2021?", "=C5", "none", 150, ("number", "150")),
        ("all women in 2016?", "=SUM(B5:B6)", "sum", 160, ("sum(numbers)", "160")),
        ("percent growth?", "=(C5-B5)/B5", "div", 0.25, ("percent_change(number, number)", "25")),
        ("how many times the rate?", "=C5/C6", "div", 3, ("ratio(number, number)", "3")),
        (
            "what did men take more in 2021, the bus or a bicycle?",
            *("=A6", "pair-argmax", "bicycle"),
            ("larger(number, number)", "a bicycle"),
        ),
    ],
)
def test_hitab_follows_formulas_and_links_in_any_style(
    question, formula, kind, gold, expected, seed
):
    links = {"top": {"men": {"(0, 3)": "men"}, "2021": {"(1, 4)": "2021"}}}
    record = {"question": question, "answer": [gold], "answer_formulas": [formula]}
    record |= {"aggregation": [kind], "linked_cells": {"entity_link": links}}
    page = WrittenPage.of(Page(("commuters",), COMMUTES), Random(seed))
    assert result(hitab_example(record, page)) == expected
