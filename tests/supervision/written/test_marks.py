"""Written examples on short passages, whose leaves are marks."""

import pytest

from spacy_drop.examples import TrainingExample
from spacy_drop.supervision.written import read_written

DEPOT = "P The depot shipped {a 412} pallets in {j June} and {b 367} in July.\n"


def test_marks_become_picks_and_pointers():
    line = "Q How many more in {A June} than in {B July}? | difference(number(a), number(b)) | 45"
    (example,) = read_written(DEPOT + line)
    (grounding,) = example.groundings
    assert grounding.program == "difference(number, number)"
    assert [pick.chosen[0].value for pick in grounding.picks] == [412, 367]
    text = example.problem.text
    assert [pointer.of(text) for pointer in example.pointers] == ["June", "July"]


@pytest.mark.parametrize(
    ("passage", "question", "program", "answer"),
    [
        ("{a $1.2bn} and {b $900 million}", "How many million?", "difference", "300"),
        ("{a −4.5} °C and {b 3} °C", "What is the first less the second?", "subtract", "-7.5"),
        ("{a 2} km and {b 1,250} m", "How many metres more?", "difference", "750"),
        ("{a two dozen} and {b seven}", "How many times as many?", "ratio", "3.43"),
        ("{a 5} kg and {b 3} km", "How much more?", "difference", "-"),
        ("{a 5} and {b 0}", "How many times as many?", "ratio", "-"),
    ],
)
def test_from_text_to_answer(passage, question, program, answer):
    text = f"P They were {passage}.\nQ {question} | {program}(number(a), number(b)) | {answer}"
    (example,) = read_written(text)
    assert isinstance(example, TrainingExample)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Q How many? | number(a) | 413", "the program gives"),
        ("Q How many? | subtract(number(b), number(a)) | 45", "the program gives"),
        ("Q How many? | number(z) | 412", "no mark"),
        ("Q How many? | number(j) | 412", "finds 0 of type"),
        ("Q How many? | sum(number(a)) | 412", "cannot take"),
        ("Q How many? | difference(number(a), number(a)) | 0", "same mention"),
        ("Q How {A many? | number(a) | 412", "never closed"),
        ("Q How many? | 412", "expected"),
        ("How many?", "must start with"),
    ],
)
def test_a_bad_line_is_rejected_and_the_next_is_read(line, reason):
    bad, good = read_written(f"{DEPOT}{line}\nQ How many in June? | number(a) | 412")
    assert bad.line == 2
    assert reason in bad.reason
    assert isinstance(good, TrainingExample)


@pytest.mark.parametrize(
    ("passage", "question", "answer"),
    [
        ("It gains {a 840} metres over {b 6} km.", "How much climb is there per kilometre?", "140"),
        ("He got {a 350} mg, and weighs {b 70} kg.", "What is the dose in mg per kg?", "5"),
        ("He got {a 0.35} g, and weighs {b 70} kg.", "How many milligrams per kilo?", "5"),
        ("She rode {a 12} km in {b 30} minutes.", "What was her speed in km/h?", "24"),
        ("She rode {a 9,000} m in {b 30} minutes.", "How many kilometres per hour is that?", "18"),
        ("It printed {a 45} pages in {b 30} minutes.", "How many pages per hour?", "90"),
        ("She worked {a 40} hours in {b 5} days.", "How many hours per day?", "8"),
        ("One is {a 3} km and one {b 500} m.", "How many times as long is the first?", "6"),
        ("The course takes {a 5} hours.", "At {b 20} minutes per day, how many days is it?", "15"),
    ],
)
def test_a_rate_is_in_the_units_asked_for(passage, question, answer):
    (example,) = read_written(f"P {passage}\nQ {question} | ratio(number(a), number(b)) | {answer}")
    assert isinstance(example, TrainingExample), example


@pytest.mark.parametrize(
    ("passage", "program", "answer"),
    [
        ("{a 640} used, {b 500} free, then {c $0.20} each.", "product({less}, number(c))", "28"),
        ("It costs {a $900}. I have {b $300} and save {c $50}.", "ratio({less}, number(c))", "12"),
        ("It sells for {a $80} and costs {b $60}.", "share({less}, number(a))", "25"),
        ("{a 12} km took {b 30} minutes, and we have {c 2} hours.", "rescale({each})", "48"),
        ("{a 12} km took {b 0} minutes, and we have {c 2} hours.", "rescale({each})", "-"),
        ("{a 12} km took {b 30} minutes, and we have {c 2} kg.", "rescale({each})", "-"),
    ],
)
def test_programs_of_three_numbers(passage, program, answer):
    program = program.format(
        less="subtract(number(a), number(b))", each="number(a), number(b), number(c)"
    )
    (example,) = read_written(f"P {passage}\nQ What is the result? | {program} | {answer}")
    assert isinstance(example, TrainingExample), example
