"""Written examples on whole documents: blocks, quotations, cells, columns and rows."""

import json

import pytest

from spacy_drop.examples import TrainingExample
from spacy_drop.supervision.written import Rejected, read_written

REPORT = """\
Depot report (costs in £ thousands)

| Site | Staff | Cost 2023 | Cost 2024 |
|---|---|---|---|
| Leeds | 14 | 410 | 451 |
| York | 9 | 300 | 288 |
| Hull | 9 | 120 | 150 |
| Total | 32 | 830 | 889 |

The York lease was signed on 3 March 2024 and runs for 18 months. It cannot be assigned.
Q marks the {spare} bay, known as "Quay 2", which holds 18 vans."""


def read(line):
    (result,) = read_written(f"P <<<\n{REPORT}\n>>>\nQ {line}\n")
    return result


def picked(example):
    text, picks = example.problem.text, example.groundings[0].picks
    return " | ".join(" ".join(at.of(text) for at in pick.chosen) for pick in picks)


def test_a_block_is_kept_as_it_was_written():
    assert read('Who leases? | "York" | =').passage == REPORT


@pytest.mark.parametrize(
    ("line", "program", "picks"),
    [
        ('york cost 2023 | "300" | 300000', "number", "300"),
        ('When was it signed? | "3 March 2024" | =', "date", "3 March 2024"),
        ('Which bay? | `"{Quay 2}"` | Quay 2', "span", "Quay 2"),
        ('Which sites? | ["Hull", "Leeds"] | Leeds ; Hull', "things", "Leeds Hull"),
        ('Growth? | percent_change("410", "451") | 10', None, "410 | 451"),
        ('Per head? | ratio("288", cell("York", "Staff")) | 32000', None, "288 | 9"),
        ('All staff? | sum(column("Staff")) | 32', "sum(numbers)", "14 9 9"),
        ('Most? | max(row("Hull")) | 150000', "max(numbers)", "9 120 150"),
        ('Years? | ratio("runs for {18} months", 12) | 1.5', "ratio(number, 12)", "18"),
        ('End? | date_plus("3 March 2024", "18 months") | 2025-09-03', None, "3 March 2024 | 18"),
        ('Assignable? | denies("It cannot be assigned") | no', None, "It cannot be assigned"),
        (
            'Where did costs fall? | relocate(below(column("Cost 2024"), column("Cost 2023")), '
            '"York") | =',
            "relocate(below(numbers, numbers), holder)",
            "451 288 150 | 410 300 120 | York",
        ),
    ],
)
def test_each_form_gives_its_picks_and_survives_a_file(line, program, picks):
    example = read(line)
    assert picked(example) == picks
    assert program in (None, example.groundings[0].program)
    assert picked(TrainingExample.from_dict(json.loads(json.dumps(example.to_dict())))) == picks


def test_a_cell_is_told_from_an_equal_one_by_its_row():
    example = read('Staff at Hull? | number(cell("Hull", "Staff")) | 9')
    (pick,) = example.groundings[0].picks
    assert [example.problem.label(at) for at in pick.groups[0]] == ["Hull, Staff"]


def test_a_question_to_decline_marks_what_is_missing():
    example = read('Leeds growth in {! 2025}? | percent_change("451", ?) | -')
    assert example.groundings[0].declines
    assert [at.of(example.problem.text) for at in example.unmatched] == ["2025"]


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        ('"41"', 'has no "41"'),
        ('number(cell("Bath", "Staff"))', "has no cell"),
        ('sum(column("Cost"))', "or several"),
        ('sum(row("Bath"))', "names no row"),
        ('sum(["410", "410"])', "ambiguous or repeated"),
        ('halve("410")', "no operation halve"),
        ('sum(["410", "300")', "unexpected )"),
    ],
)
def test_a_bad_reference_is_rejected_with_its_line(program, reason):
    result = read(f"How much? | {program} | 1")
    assert isinstance(result, Rejected)
    assert result.line == REPORT.count("\n") + 4
    assert reason in result.reason


def test_a_named_passage_is_referred_to_by_offsets_and_an_absent_one_passed_over():
    lines = "Q How many fewer? | difference(number(21_24), number(13_16)) | {}\n".format
    text = f"P other\n{lines(45)}P depot\n{lines(45)}{lines(46)}"
    good, bad = read_written(text, {"depot": "Ada  shipped 412 and 367 pallets."})
    assert set(picked(good).split(" | ")) == {"367", "412"}
    assert (bad.line, bad.reason) == (5, "the program gives ('45',)")
