"""`extract` on a folder, with a stand-in for the pipeline."""

import csv
import json
import re
from datetime import datetime, time
from decimal import Decimal

import openpyxl
import pytest

from spacy_drop.files import extract_folder
from spacy_drop.records import Evidence, Reasoning, Step

DOCUMENTS = {
    "a.txt": "Rent: $1200.5\n\nDue: 2026-11-02\nOpens: 14:05\nTenant: =HYPERLINK(1)",
    "B.MD": "Rent: $3000000 or so\nTenant: Müller",
    "old/broken.docx": "not a zip",
}
QUESTIONS = ["Rent", "Due", "Opens", "Tenant"]


def look_up(pairs):
    """Answers with what follows the question and a colon."""
    for passage, question in pairs:
        if not (found := re.search(rf"{question}: (\S+)( or so)?", passage)):
            yield Reasoning(declined="It is not there.")
            continue
        text, money = found[1], found[1].startswith("$")
        yield Reasoning(
            (text,),
            value=Decimal(text[1:]) if money else None,
            unit="$" if money else None,
            confidence=0.3 if found[2] else 0.9999,
            steps=(Step("read", text, (Evidence(*found.span(1), text, label=question),)),),
            kind={"Rent": "number", "Due": "date", "Opens": "time"}.get(question, "text"),
            date=text if question == "Due" else None,
            formula=f"{question} = {text}",
        )


def never():
    raise AssertionError("The model should not be loaded.")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "old").mkdir()
    others = {"~$a.docx": "", ".hidden.txt": "Rent: $1", "logo.png": ""}
    others["questions.txt"] = "\ufeff" + "\r\n\r\n".join([*QUESTIONS, "Rent "])
    for name, text in (DOCUMENTS | others).items():
        (tmp_path / name).write_bytes(text.encode())
    return tmp_path


@pytest.fixture
def run(folder):
    """The questions and the output lie among the documents, as users will put them."""

    def run(name, load=lambda: look_up, **options):
        return extract_folder(folder, folder / name, folder / "questions.txt", load, **options)

    return run


def test_the_workbook_has_typed_cells_and_marks_doubt(run, folder):
    summary = run("out.xlsx")
    assert (summary.answered, summary.declined, summary.failed) == (6, 2, 4)
    assert "logo.png" in summary.notes[0]
    answers, details = openpyxl.load_workbook(folder / "out.xlsx").worksheets
    assert list(answers.values) == [
        ("document", *QUESTIONS),
        ("a.txt", 1200.5, datetime(2026, 11, 2), time(14, 5), "=HYPERLINK(1)"),
        ("B.MD", 3000000, "no answer", "no answer", "Müller"),
        ("old/broken.docx", *["error"] * 4),
    ]
    assert answers["B2"].number_format == '"$"#,##0.00'
    assert len({answers[at].fill.fgColor.rgb for at in ("B2", "B3", "C3", "B4")}) == 4
    assert "30%" in answers["B3"].comment.text and "broken" in answers["B4"].comment.text
    assert not [c for sheet in (answers, details) for r in sheet for c in r if c.data_type == "f"]
    header, first, *_ = details.values
    assert {name: value for name, value in zip(header, first, strict=True) if value} == {
        **{"document": "a.txt", "question": "Rent", "answer": "$1200.5", "value": 1200.5},
        **{"unit": "$", "confidence": 0.999, "computation": "Rent = $1200.5"},
        **{"evidence": "$1200.5 (Rent)", "context": "Rent: $1200.5"},
    }


@pytest.mark.parametrize(
    ("text", "value", "format"),
    [
        ("-33.333333|%", -33.333333, '#,##0.00"%"'),
        ("0.001234|kg", 0.001234, '#,##0.00000" kg"'),
        ('5|";[Red]', 5, "#,##0"),
    ],
)
def test_a_cell_shows_its_unit(run, folder, text, value, format):
    number, unit = text.split("|")
    amount = Reasoning((number,), Decimal(number), unit)
    run("out.xlsx", lambda: lambda pairs: [amount] * len(pairs))
    cell = openpyxl.load_workbook(folder / "out.xlsx").active["B2"]
    assert (cell.value, cell.number_format) == (value, format)


def test_csv_and_jsonl_have_the_same_rows(run, folder):
    run("out.csv"), run("out.jsonl")
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    lines = list(map(json.loads, (folder / "out.jsonl").read_text(encoding="utf8").splitlines()))
    asked = [(name, question) for name in DOCUMENTS for question in QUESTIONS]
    for rows in (table, lines):
        assert [(row["document"], row["question"]) for row in rows] == asked
        assert (rows[0]["value"], rows[1]["date"]) == ("1200.5", "2026-11-02")
    assert table[3]["answer"] == "'" + lines[3]["answer"]


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl", "out.xlsx"])
@pytest.mark.slow
def test_it_resumes_from_a_kill_anywhere(run, folder, name):
    details = run(name).details
    whole = details.read_bytes()
    for size in (0, 2, *range(50, len(whole), 331)):
        (folder / name).unlink()
        details.write_bytes(whole[:size])
        run(name)
        assert details.read_bytes() == whole and (folder / name).exists()
    assert run(name, never).kept == 12


def test_a_documents_questions_are_asked_together_and_a_new_one_is_added(run, folder):
    run("out.xlsx")
    (folder / "z.txt").write_text("Rent: $5")
    calls = []
    summary = run("out.xlsx", lambda: lambda pairs: calls.append(pairs) or look_up(pairs))
    assert summary.kept == 12 and calls == [[("Rent: $5", question) for question in QUESTIONS]]
    assert openpyxl.load_workbook(folder / "out.xlsx").active["B5"].value == 5


def test_a_changed_document_is_not_given_its_old_answers(run, folder):
    run("out.xlsx")
    (folder / "a.txt").write_text("Rent: $7")
    with pytest.raises(ValueError, match=r"differs at a\.txt.*--overwrite"):
        run("out.xlsx", never)
    run("out.xlsx", overwrite=True)
    assert openpyxl.load_workbook(folder / "out.xlsx").active["B2"].value == 7


def test_a_workbook_that_the_user_has_edited_is_kept(run, folder):
    run("out.xlsx")
    book = openpyxl.load_workbook(folder / "out.xlsx")
    book.active["H1"] = "checked"
    book.save(folder / "out.xlsx")
    with pytest.raises(ValueError, match="--overwrite"):
        run("out.xlsx", never)
    assert openpyxl.load_workbook(folder / "out.xlsx").active["H1"].value == "checked"


@pytest.mark.parametrize("name", ["sales.csv", "questions.txt"])
def test_no_input_is_overwritten(run, folder, name):
    (folder / "sales.csv").write_text("year,sales\n2024,5\n")
    with pytest.raises(ValueError, match="overwrite the input"):
        run(name, never, overwrite=True, output_format="csv")


def test_a_folder_without_documents_is_refused(folder):
    (folder / "empty").mkdir()
    for name, cause in (("empty", "has no file"), ("absent", "no folder")):
        with pytest.raises(ValueError, match=cause):
            extract_folder(folder / name, folder / "out.csv", folder / "questions.txt", never)
