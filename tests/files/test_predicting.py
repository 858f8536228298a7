"""Writing and resuming, with a stand-in for the pipeline."""

import csv
import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from spacy_drop.cli import app, predicting
from spacy_drop.files import Columns, predict_file
from spacy_drop.records import Evidence, Reasoning, Step

ROWS = [
    {"id": "a", "passage": 'Two\r\n"lines", café', "question": "-45"},
    {"id": "b", "passage": "p", "question": ""},
    {"id": "c", "passage": "p", "question": "decline"},
]


def echo(pairs):
    """Answers with the question."""
    for passage, question in pairs:
        if question == "crash":
            raise RuntimeError("no\ngood")
        if question == "interrupt":
            raise KeyboardInterrupt
        step = Step("find", question, (Evidence(0, len(passage), passage),))
        answered = Reasoning((question,), confidence=0.5, steps=(step,))
        yield Reasoning(declined="Unknown.") if question == "decline" else answered


def never():
    raise AssertionError("The model should not be loaded.")


@pytest.fixture
def source(tmp_path):
    return tmp_path / "in.jsonl"


@pytest.fixture
def run(source):
    def run(rows, name, load=lambda: echo, **options):
        source.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return predict_file(source, source.with_name(name), load, **options)

    return run


def written(path):
    with path.open(encoding="utf8", newline="") as file:
        return list(csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file))


def asking(*questions):
    return [{"passage": "p", "question": question} for question in questions]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_columns_and_order_are_kept(run, name):
    summary = run(ROWS, name)
    good, bad, declined = rows = written(summary.details)
    assert [{key: row[key] for key in ROWS[0]} for row in rows] == ROWS
    assert (good["answer"], float(good["confidence"])) == ("-45", 0.5)
    assert "find" in str(good["steps"])
    assert bad["error"] == "line 2: The question is empty."
    assert declined["declined"] == "Unknown."
    assert (summary.answered, summary.declined, summary.failed) == (1, 1, 1)


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_the_users_answer_column_is_not_replaced(run, name):
    rows = written(run([*asking("1"), {**asking("2")[0], "Answer": "mine"}], name).details)
    assert [row["predicted_answer"] for row in rows] == ["1", "2"]
    assert rows[1]["Answer"] == "mine"


def test_csv_text_cannot_become_a_formula(run):
    formulas = ["=1+1", "+A1", "-1+2", "@SUM(A1)", " =1", "\t=1"]
    numbers = ["-45", "-1,234.5", "-.5", "-3%", "-1e-05"]
    given = [{**row, "=head": -2} for row in asking(*formulas, *numbers)]
    rows = written(run(given, "out.csv").details)
    assert [row["question"] for row in rows] == [*(f"'{text}" for text in formulas), *numbers]
    assert [row["answer"] for row in rows] == [*(f"'{t.strip()}" for t in formulas), *numbers]
    assert rows[0]["'=head"] == "-2"


def test_a_row_that_crashes_the_model_spoils_no_other(run):
    rows = written(run(asking("1", "crash", "\ud800"), "out.jsonl").details)
    assert [row["answer"] for row in rows] == ["1", None, "\ud800"]
    assert "RuntimeError" in rows[1]["error"]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_resumes_from_a_kill_at_any_byte(run, source, name):
    output = run(ROWS, name).details
    whole = output.read_bytes()
    for size in range(len(whole)):
        output.write_bytes(whole[:size])
        summary = predict_file(source, output, lambda: echo)
        assert output.read_bytes() == whole
        assert (summary.answered, summary.declined, summary.failed) == (1, 1, 1)
    assert run(ROWS, name, never).kept == 3


def test_rows_are_written_as_they_are_answered(run):
    numbers = [str(n) for n in range(40)]
    with pytest.raises(KeyboardInterrupt):
        run(asking(*numbers, "interrupt"), "out.csv")
    summary = run(asking(*numbers), "out.csv")
    assert 0 < summary.kept < 40
    assert [row["answer"] for row in written(summary.details)] == numbers


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.json"])
@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (ROWS[::-1], {}),
        (ROWS[:2], {}),
        (ROWS, {"model": "another"}),
        (ROWS, {"columns": Columns(passage="id")}),
    ],
)
def test_another_runs_output_is_refused(run, tmp_path, name, rows, options):
    run(ROWS, name)
    before = (tmp_path / name).read_bytes()
    with pytest.raises(ValueError, match="--overwrite"):
        run(rows, name, never, **options)
    assert (tmp_path / name).read_bytes() == before
    assert len(written(run(rows, name, overwrite=True, **options).details)) == len(rows)


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.json"])
def test_an_unrelated_file_is_not_taken_for_a_torn_row(run, tmp_path, name):
    (tmp_path / name).write_text('{"a": "notes"}')
    with pytest.raises(ValueError, match="--overwrite"):
        run(ROWS, name, never)


def test_overwrite_keeps_the_old_output_if_the_model_does_not_load(run):
    output = run(ROWS, "out.csv").details
    with pytest.raises(AssertionError):
        run(ROWS, "out.csv", never, overwrite=True)
    assert len(written(output)) == 3


def test_two_runs_at_once_double_no_row(run, tmp_path):
    def overtaken(pairs):
        run(ROWS, "out.jsonl")
        return echo(pairs)

    with pytest.raises(OSError, match="Something else"):
        run(ROWS, "out.jsonl", lambda: overtaken)
    assert len(written(tmp_path / "out.jsonl")) == 3


@pytest.mark.parametrize(
    ("link", "name"),
    [("x", "in.jsonl"), ("out.csv", "out.csv"), ("out.details.jsonl", "out.json")],
)
def test_the_input_is_never_overwritten(run, source, link, name):
    source.touch()
    source.with_name(link).hardlink_to(source)
    with pytest.raises(ValueError, match="overwrite the input"):
        run(ROWS, name, never, overwrite=True)


def test_drop_format(run, tmp_path):
    run(ROWS[:1], "out.json")
    summary = run(ROWS, "out.json")
    assert json.loads((tmp_path / "out.json").read_text()) == {"a": ["-45"], "b": "", "c": ""}
    assert summary.kept == 1 and written(summary.details)[1]["error"]
    with pytest.raises(ValueError, match="share the id 'a'"):
        run(ROWS * 2, "twice.json", never)


@pytest.mark.parametrize(("rows", "message"), [([], "no rows"), ([{"a": 1}], "--passage-column")])
def test_a_file_with_nothing_to_answer(run, rows, message):
    with pytest.raises(ValueError, match=message):
        run(rows, "out.csv", never)


@pytest.mark.parametrize(("question", "code", "failed"), [("q", 0, 0), ("", 3, 1)])
def test_summary_and_exit_code_also_after_resuming(tmp_path, monkeypatch, question, code, failed):
    monkeypatch.setattr(predicting, "_answerer", lambda model, gpu: echo)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(f"body,question\np,q\np,{question}\n")
    command = ["predict", "in.csv", "out", "--format", "tsv", "--passage-column", "body"]
    for _ in range(2):
        result = CliRunner().invoke(app, command)
        assert result.exit_code == code
        assert f"{failed} failed" in result.output


def test_the_command_imports_neither_torch_nor_spacy():
    check = "import sys, spacy_drop.cli; assert not {'torch', 'spacy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
