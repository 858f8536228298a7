import random

import pytest

from spacy_drop.problems.problem import read_problem
from spacy_drop.supervision.search.numeric import groundings_for

REPORT = """Costs of the mill (in thousands):

| | 2024 | 2023 | 2022 |
|---|---|---|---|
| Wages | $2,917 | $2,503 | $2,260 |
| Rent | 431 | 468 | 402 |
| Fuel | 1,209 | 977 | 1,114 |
| Total | $4,557 | $3,948 | $3,776 |
"""


def best(question, answer, passage=REPORT):
    problem = read_problem(question, passage)
    first = groundings_for(problem, answer)[0]
    picked = [at.of(problem.text) for pick in first.picks for at in pick.chosen]
    return first.program, picked


@pytest.mark.parametrize("answer", ["414", "414000", "$414,000", "414 thousand"])
def test_an_answer_may_be_in_full_or_in_the_scale_of_the_table(answer):
    found = best("What was the change in wages in 2024?", answer)
    assert found == ("change(number, number)", ["$2,503", "$2,917"])


@pytest.mark.parametrize("answer", ["16.54", "16.5%", "17%", "0.1654"])
def test_a_percentage_may_be_rounded_or_a_fraction(answer):
    found = best("By what percent did wages grow from 2023 to 2024?", answer)
    assert found == ("percent_change(number, number)", ["$2,503", "$2,917"])


def test_a_change_is_later_less_earlier_whatever_the_sign_given():
    assert best("What was the change in rent from 2023 to 2024?", "37")[1] == ["468", "431"]


@pytest.mark.parametrize(
    ("question", "answer", "program"),
    [
        ("How much more was fuel than rent in 2024?", "778", "difference(number, number)"),
        ("What percent of the 2024 total was rent?", "9.46", "share(number, number)"),
        ("What was the ratio of wages to rent in 2024?", "6.77", "ratio(number, number)"),
        ("What was the average rent?", "433.67", "mean(numbers)"),
        ("What were rent and fuel together in 2022?", "1516", "sum(numbers)"),
        (
            "What percent of 2024's total were rent and fuel?",
            "35.99",
            "share(sum(numbers), number)",
        ),
        (
            "What is the difference between average wages and average fuel for 2023 and 2024?",
            "1617",
            "difference(mean(numbers), mean(numbers))",
        ),
    ],
)
def test_the_program_says_what_the_question_means(question, answer, program):
    assert best(question, answer)[0] == program


def test_accidents_are_rare():
    rng, problem = random.Random(0), read_problem("What was the change in wages in 2024?", REPORT)
    assert sum(bool(groundings_for(problem, str(rng.randint(100, 999)))) for _ in range(60)) <= 3


@pytest.mark.parametrize(
    ("passage", "answer"), [(REPORT, "the mill"), ("None.", "4"), ("7 m", "4")]
)
def test_nothing_is_found_without_numbers_to_work_with(passage, answer):
    assert groundings_for(read_problem("How much?", passage), answer) == []
