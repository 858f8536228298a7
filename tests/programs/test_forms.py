"""Results against the form that the question asks for."""

import pytest

from spacy_drop.mentions import Extent
from spacy_drop.problems.problem import read_problem
from spacy_drop.programs.answers import as_answers
from spacy_drop.programs.forms import EXPECTED, checked, is_expected, kind_of, stated
from spacy_drop.programs.interpreter import run
from spacy_drop.programs.leaves import value_of
from spacy_drop.programs.trees import parse
from spacy_drop.programs.values import Several, Truth

PASSAGE = "Ada, Ben and Cy sent 3 to 5 crates and several thousand eggs on 4 May 2019 and in 2021."


def phrase(problem, words):
    start = problem.passage.of(problem.text).rindex(words)
    return value_of("span", [Extent(start, start + len(words))], problem)


def only(problem, program, *leaves):
    outcomes = run(parse(program), lambda _, slot, __: [(1.0, leaves[slot])])
    (outcome,) = checked(as_answers(outcomes, problem), problem, None)
    return outcome


@pytest.mark.parametrize(
    ("question", "words", "fits"),
    [
        ("How many sent crates?", "Ada, Ben and Cy", False),
        ("How many days did it take?", "4 May 2019", False),
        ("How many crates went?", "3 to 5", True),
        ("How many eggs went?", "several thousand", True),
        ("Who sent crates?", "Ada", True),
    ],
)
def test_how_many_wants_an_amount(question, words, fits):
    problem = read_problem(question, PASSAGE)
    assert (only(problem, "span", phrase(problem, words)).chance == 1) == fits


@pytest.mark.parametrize(
    ("question", "sizes"),
    [("Which three sent crates?", [3]), ("Who are the 2 senders?", [2]), ("Who?", [1, 2, 3])],
)
def test_a_list_is_as_long_as_asked(question, sizes):
    problem = read_problem(question, PASSAGE)
    names = tuple(phrase(problem, name) for name in ("Ada", "Ben", "Cy"))
    assert [
        n for n in (1, 2, 3) if only(problem, "things", Several(names[:n])).chance == 1
    ] == sizes


@pytest.mark.parametrize(("unit", "fits"), [("days", False), ("years", True), ("months", True)])
def test_an_interval_is_in_the_unit_asked_for(unit, fits):
    problem = read_problem(f"How many {unit} passed?", PASSAGE)
    dates = [value_of("date", [date], problem) for date in problem.dates]
    assert (only(problem, "years_between(date, date)", *dates).chance == 1) == fits


@pytest.mark.parametrize(("words", "fits"), [("1972", False), ("1987", True)])
def test_the_number_of_a_flight_is_no_year(words, fits):
    problem = read_problem("What year did it land?", "Flight 1972 landed in 1987.")
    assert (only(problem, "span", phrase(problem, words)).chance == 1) == fits


@pytest.mark.parametrize(("operation", "fits"), [("difference", False), ("subtract", True)])
def test_minus_keeps_the_sign(operation, fits):
    problem = read_problem("What is June minus July?", "June had 4 and July had 9.")
    numbers = [value_of("number", [number], problem) for number in problem.numbers]
    assert (only(problem, f"{operation}(number, number)", *numbers).chance == 1) == fits


@pytest.mark.parametrize(
    ("passage", "fits"),
    [
        ("Rent rose by $350, an increase of 12%.", False),
        ("Rent rose 12%, or $350.", False),
        ("She spent $350 on it, which was 12% of her pay.", False),
        ("Rent was $350, and it rose 12%.", True),
        ("It costs $350 (12% off today).", True),
    ],
)
def test_an_amount_is_not_multiplied_by_the_share_that_restates_it(passage, fits):
    problem = read_problem("How much?", passage)
    numbers = [value_of("number", [number], problem) for number in problem.numbers]
    assert (only(problem, "product(number, number)", *numbers).chance == 1) == fits


def test_the_expected_kind_takes_over_the_chance_of_the_others():
    problem = read_problem("How much?", "It rose $350, or 12%.")
    money, share = (value_of("number", [number], problem) for number in problem.numbers)
    outcomes = run(parse("number"), lambda *_: [(0.9, money), (0.1, share)])
    (kept,) = checked(outcomes, problem, "percent")
    assert (kept.value, kept.chance) == (share, pytest.approx(1))


def test_which_year_wants_no_day():
    problem = read_problem("In which year did they go?", PASSAGE)
    day, year = (only(problem, "date", value_of("date", [date], problem)) for date in problem.dates)
    assert day.chance < year.chance == 1


@pytest.mark.parametrize(
    ("question", "opening", "holder", "expected"),
    [
        ("Who ran furthest?", "It began with Mia Lund.", "Lund", "Mia Lund"),
        ("Who ran furthest?", "It began with Mia Lund and Eva Lund.", "Lund", "Lund"),
        ("Who ran furthest?", "Yesterday Lund rested.", "Lund", "Lund"),
        ("Who ran furthest?", "It began with South Sudan.", "Sudan", "Sudan"),
        ("Which team ran furthest?", "It began with Equatorial Guinea.", "Guinea", "Guinea"),
    ],
)
def test_a_surname_is_completed_only_when_that_is_safe(question, opening, holder, expected):
    problem = read_problem(question, f"{opening} Later, {holder} ran 12 km.")
    distances = value_of("numbers", problem.numbers, problem)
    outcome = only(problem, "relocate(max(numbers), holder)", distances, phrase(problem, holder))
    assert outcome.value.parts == (expected,)
    assert outcome.steps[-1].value.sources[0].of(problem.text) == expected


@pytest.mark.parametrize(("question", "fits"), [("Did Ada send any?", True), ("Who sent?", False)])
def test_only_a_question_of_whether_wants_yes_or_no(question, fits):
    problem = read_problem(question, PASSAGE)
    words = phrase(problem, "Ada")
    assert (only(problem, "confirms(span)", words).chance == 1) == fits
    assert (only(problem, "span", words).chance == 1) != fits


LEASE = "Tier 2 gives about 25 days of leave, and 4.5% from 3 March 2024. Ada starts at 14:05."


@pytest.mark.parametrize(
    ("words", "kind", "allowed"),
    [
        ("about 25 days", "number", {"number", "text"}),
        ("4.5%", "number", {"number", "percent"}),
        ("3 March 2024", "date", {"date", "text"}),
        ("14:05", "time", {"time", "text"}),
        ("Tier 2", "text", {"text"}),
    ],
)
def test_the_kind_of_a_span_and_what_may_expect_it(words, kind, allowed):
    value = phrase(read_problem("What?", LEASE), words)
    assert kind_of(value) == kind
    assert {expect for expect in EXPECTED if is_expected(value, expect)} == allowed


def test_the_kinds_of_lists_and_truths():
    problem = read_problem("What?", LEASE)
    one, other = phrase(problem, "Ada"), phrase(problem, "leave")
    values = (Several((one, other)), Several((one,)), Truth(False))
    assert list(map(kind_of, values)) == ["list", "text", "yes-no"]


def test_an_amount_that_is_read_off_keeps_its_words_and_has_a_value():
    value = phrase(read_problem("What?", LEASE), "about 25 days")
    assert (value.parts, stated(value).value, stated(value).unit) == (("about 25 days",), 25, "day")


def test_a_cell_is_given_in_full_unless_the_question_names_a_scale():
    table = "Costs (in thousands)\n\n| Item | 2024 |\n|---|---|\n| Wages | 2,900 |\n| Rent | 40 |"
    for question, expected in (("What were wages?", "2900000"), ("Wages, in millions?", "2.9")):
        problem = read_problem(question, table)
        assert only(problem, "span", phrase(problem, "2,900")).value.parts == (expected,)


def test_the_largest_of_a_row_is_not_held_by_that_row():
    problem = read_problem("Which site is deepest?", "Site | East | West\nDepth | 12 | 31")
    depths = value_of("numbers", problem.numbers, problem)
    chances = [
        only(problem, "relocate(max(numbers), holder)", depths, phrase(problem, words)).chance
        for words in ("West", "Depth")
    ]
    assert chances[0] == 1 > chances[1]


@pytest.mark.parametrize(("text", "fits"), [("£6 and £4", False), ("6 at £4", True)])
def test_money_is_not_multiplied_by_money(text, fits):
    problem = read_problem("What is due?", f"It lists {text}.")
    leaves = (value_of("number", [mention], problem) for mention in problem.numbers)
    assert (only(problem, "product(number, number)", *leaves).chance == 1) == fits


def test_what_time_wants_a_clock_time():
    problem = read_problem("What time did it end?", "It began on 4 May. It ended at 16:20.")
    dates = (value_of("date", [mention], problem) for mention in problem.dates)
    assert [only(problem, "date", date).chance == 1 for date in dates] == [False, True]


def test_listed_cells_are_given_in_full():
    problem = read_problem("Both years' pay?", "(in thousands)\n\n| | A | B |\n| Pay | 12 | 31 |")
    assert value_of("things", problem.numbers, problem).parts == ("12000", "31000")


@pytest.mark.parametrize(("question", "fits"), [("How many years?", False), ("Which year?", True)])
def test_a_year_is_no_count(question, fits):
    problem = read_problem(question, PASSAGE)
    year = value_of("number", problem.numbers[-1:], problem)
    assert (only(problem, "number", year).chance == 1) == fits
