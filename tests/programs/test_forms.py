"""Results against the form that the question asks for."""

import pytest

from spacy_drop.mentions import Extent
from spacy_drop.programs.forms import formed
from spacy_drop.programs.grammar import parse
from spacy_drop.programs.interpreter import run
from spacy_drop.programs.values import Moment, Phrase, Quantity, Several
from spacy_drop.text.case import read_case

PASSAGE = "Ada, Ben and Cy sent 3 to 5 crates and several thousand eggs on 4 May 2019 and in 2021."


def phrase(case, words):
    start = case.passage.of(case.text).rindex(words)
    return Phrase.of(Extent(start, start + len(words)), case.text)


def only(case, program, *leaves):
    (outcome,) = formed(run(parse(program), lambda _, slot, __: [(1.0, leaves[slot])], case), case)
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
    case = read_case(question, PASSAGE)
    assert (only(case, "span", phrase(case, words)).chance == 1) == fits


@pytest.mark.parametrize(
    ("question", "sizes"),
    [("Which three sent crates?", [3]), ("Who are the 2 senders?", [2]), ("Who?", [1, 2, 3])],
)
def test_a_list_is_as_long_as_asked(question, sizes):
    case = read_case(question, PASSAGE)
    names = tuple(phrase(case, name) for name in ("Ada", "Ben", "Cy"))
    assert [n for n in (1, 2, 3) if only(case, "things", Several(names[:n])).chance == 1] == sizes


@pytest.mark.parametrize(("unit", "fits"), [("days", False), ("years", True), ("months", True)])
def test_an_interval_is_in_the_unit_asked_for(unit, fits):
    case = read_case(f"How many {unit} passed?", PASSAGE)
    dates = [Moment.of(date, case.text) for date in case.dates]
    assert (only(case, "years_between(date, date)", *dates).chance == 1) == fits


def test_which_year_wants_no_day():
    case = read_case("In which year did they go?", PASSAGE)
    day, year = (only(case, "date", Moment.of(date, case.text)) for date in case.dates)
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
    case = read_case(question, f"{opening} Later, {holder} ran 12 km.")
    distances = Several(tuple(map(Quantity.of, case.numbers)))
    outcome = only(case, "relocate(max(numbers), holder)", distances, phrase(case, holder))
    assert outcome.value.parts == (expected,)
    assert outcome.steps[-1][1].sources[0].of(case.text) == expected
