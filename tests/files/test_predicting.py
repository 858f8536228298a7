"""Writing and resuming, with a stand-in for the pipeline."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_drop.cli import app, predicting
from spacy_drop.files import Columns, predict_file
from spacy_drop.records import Evidence, Reasoning, Step

FIRST_VERSION = Path(__file__).parents[1] / "fixtures" / "predict-0.1"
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
    with path.open(encoding="utf-8-sig", newline="") as file:
        if path.suffix != ".csv":
            return list(map(json.loads, file))
        delimiter = ";" if ";" in file.readline() else ","
        file.seek(0)
        return list(csv.DictReader(file, delimiter=delimiter))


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
@pytest.mark.slow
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


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.json", "out.xlsx"])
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


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.json", "out.xlsx"])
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

    with pytest.raises(OSError, match="Another run"):
        run(ROWS, "out.jsonl", lambda: overtaken)
    assert len(written(run(ROWS, "out.jsonl").details)) == 3
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out.jsonl"]


@pytest.mark.parametrize("name", ["out.csv", "out.json", "out.xlsx"])
def test_a_run_holds_its_output_while_the_model_loads(run, source, name):
    def load():
        command = [sys.executable, "-m", "spacy_drop.cli", "predict", source, "link", "--overwrite"]
        source.with_name("link").symlink_to(name)
        kind = ["--format", {"out.json": "drop"}.get(name, name[4:])]
        second = subprocess.run([*command, *kind], cwd=source.parent, capture_output=True)
        assert second.returncode == 1 and b"Another run" in second.stderr
        return echo

    assert run(ROWS, name, load).answered == 1


@pytest.mark.parametrize("name", ["out.csv", "out.json", "out.xlsx"])
def test_a_file_saved_while_the_model_loads_is_kept(run, tmp_path, name):
    with pytest.raises(OSError, match="Something else"):
        run(ROWS, name, lambda: (tmp_path / name).write_text("mine") and echo)
    assert (tmp_path / name).read_text() == "mine"


def test_the_users_numbers_come_back_exactly_and_as_json(source):
    numbers = '"n": [12345678901234567.89, 19.90, 1E+999, NaN, -Infinity]'
    source.write_text(f'{{"passage": "p", "question": "q", {numbers}}}')
    output = predict_file(source, source.with_name("out.jsonl"), lambda: echo).details
    assert '"n": [12345678901234567.89, 19.90, 1E+999, null, null]' in output.read_text()


@pytest.mark.parametrize(
    ("name", "table", "encoding", "start"),
    [
        ("in.csv", "passage;question\nMüller;q", "utf-8-sig", "\ufeffpassage;question;"),
        ("in.csv", "passage;question\nMüller;q", "cp1252", "\ufeffpassage;question;"),
        ("in.csv", "Title\npassage|question\nMüller|q", "utf8", "passage|question|"),
        ("in.tsv", "passage\tquestion\nMüller\tq", "utf8", "passage,question,"),
    ],
)
def test_a_table_comes_back_as_it_came(tmp_path, name, table, encoding, start):
    (tmp_path / name).write_text(table, encoding=encoding)
    for load in (lambda: echo, never):
        predict_file(tmp_path / name, tmp_path / "out.csv", load, encoding=encoding)
    text = (tmp_path / "out.csv").read_text(encoding="utf8")
    assert text.startswith(start) and "Müller" in text


@pytest.mark.parametrize(
    ("given", "name"), [("in.csv", "csv.csv"), ("in.jsonl", "jsonl.csv"), ("in.jsonl", "out.jsonl")]
)
def test_the_output_of_version_0_1_resumes(tmp_path, given, name):
    whole, output = (FIRST_VERSION / name).read_bytes(), tmp_path / name
    for size in range(whole.index(b"\n") + 1, len(whole), 7):
        output.write_bytes(whole[:size])
        summary = predict_file(FIRST_VERSION / given, output, lambda: echo)
        lines = whole[:size].count(b"\n")
        assert summary.kept == lines - name.endswith(".csv")
        assert [row["answer"] for row in written(output)] == ["a", "b", "c"]
        assert predict_file(FIRST_VERSION / given, output, never).kept == 3


def test_rows_near_each_other_are_asked_by_passage(run):
    asked = []
    rows = [{"passage": "ab"[n % 2], "question": str(n)} for n in range(6)]
    summary = run(rows, "out.csv", lambda: lambda pairs: asked.extend(pairs) or echo(pairs))
    assert "".join(passage for passage, _ in asked) == "aaabbb"
    assert [row["answer"] for row in written(summary.details)] == list("012345")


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
        run([ROWS[0], ROWS[0] | {"question": "other"}], "twice.json", never)


@pytest.mark.parametrize(("second", "notes"), [("first", 1), ("second", 2)])
def test_an_id_that_drop_repeats_within_a_passage(tmp_path, second, notes):
    pairs = [{"query_id": "a", "question": question} for question in ("first", second)]
    (tmp_path / "dev.json").write_text(json.dumps({"p1": {"passage": "p", "qa_pairs": pairs}}))
    for load in (lambda: echo, never):
        summary = predict_file(tmp_path / "dev.json", tmp_path / "out.json", load)
    assert json.loads((tmp_path / "out.json").read_text()) == {"a": ["first"]}
    assert len(written(summary.details)) == 2 and len(summary.notes) == notes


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
