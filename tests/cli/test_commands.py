"""`spacy-drop` and the project's workflow."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import spacy
import torch
from typer.testing import CliRunner
from weasel.util import load_project_config

from spacy_drop.cli import app
from spacy_drop.cli.asking import described
from spacy_drop.cli.step import rejoined
from spacy_drop.records import Alternative, Reasoning

ROOT = Path(__file__).parents[2]
PASSAGE = "The depot shipped 412 pallets in June and 367 in July."
QUESTION = "How many more pallets did it ship in June than in July?"


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def python(*arguments, **settings):
    return subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, **settings
    )


@pytest.mark.slow
def test_help_needs_no_torch():
    result = python("-X", "importtime", "-m", "spacy_drop.cli", "--help")
    assert "evaluate" in result.stdout
    assert " torch" not in result.stderr and " spacy\n" not in result.stderr


@pytest.mark.slow
def test_ask_prints_the_steps_and_writes_a_page(tmp_path):
    printed = invoke("ask", QUESTION, "--passage", PASSAGE, "--html", tmp_path / "page.html")
    assert "Answer: 45" in printed.splitlines()[:2]
    assert "1. number = 412  ['412' at 18]" in printed
    assert "367" in (tmp_path / "page.html").read_text()


def test_ask_leads_with_the_formula_and_shows_doubt():
    others = (Alternative("779", 0.2),)
    sure = Reasoning(("45",), confidence=0.997, formula="June − July = 45", alternatives=others)
    assert described(sure) == "June − July = 45\nAnswer: 45\nConfidence: 99%"
    unsure = Reasoning(("45",), confidence=0.4, alternatives=others)
    assert described(unsure) == "Answer: 45 (unsure)\nConfidence: 40%\nOr: 779 (20%)"


@pytest.mark.slow
def test_ask_prints_any_letter_through_a_windows_pipe():
    asked = ["ask", "Who won the race?", "--passage", "Łukasz won the race."]
    result = python("-m", "spacy_drop.cli", *asked, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert result.returncode == 0, result.stderr
    assert "\\u0141ukasz" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask", QUESTION], "--passage or --file"),
        (["evaluate", "absent.json"], "absent.json"),
        pytest.param(
            ["ask", QUESTION, "--passage", PASSAGE, "--gpu", "0"],
            "GPU 0 cannot be used",
            marks=pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU"),
        ),
    ],
)
@pytest.mark.slow
def test_an_error_is_one_line(arguments, cause):
    result = python("-m", "spacy_drop.cli", *arguments)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1 and cause in line


@pytest.mark.slow
def test_evaluate_counts_a_declined_question_as_wrong(tmp_path):
    pairs = [
        {
            "query_id": name,
            "question": question,
            "answer": {"number": "45", "spans": [], "date": {}},
        }
        for name, question in (("right", QUESTION), ("declined", "Why " * 300))
    ]
    (tmp_path / "dev.json").write_text(
        json.dumps({"depot": {"passage": PASSAGE, "qa_pairs": pairs}})
    )
    invoke("evaluate", tmp_path / "dev.json", "--output", tmp_path)
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert scores["overall"]["all"].items() >= {"questions": 2, "f1": 50, "right": 50}.items()
    assert {name: row["em"] for name, row in scores["program"].items()} == {
        "difference": 100,
        "declined": 0,
    }
    assert json.loads((tmp_path / "predictions.json").read_text()) == {
        "right": ["45"],
        "declined": "",
    }
    assert "declined: expected 45" in (tmp_path / "errors.html").read_text()


@pytest.mark.slow
def test_finetune_learns_a_word_and_reports_what_it_cannot_use(tmp_path):
    rows = [
        f"It took in {n + 40} litres and gave out {n} litres.,How much is the churn?,{n + 20}"
        for n in range(101, 131)
    ]
    rows += [f"The tank took in {n} litres.,How many litres are lost?,77777" for n in range(5)]
    rows[2:] = [row.replace(".,", ". Quillfeather signed.,") for row in rows[2:]]
    padding = "The road was quiet and the weather mild. " * 250 + "Now for the churn. "
    rows[:2] = [padding + row for row in rows[:2]]
    (tmp_path / "rows.csv").write_text(
        "\n".join(["passage,question,answer", "No answer.,Why?,", *rows])
    )
    printed = invoke("finetune", tmp_path / "rows.csv", tmp_path / "tuned", "--epochs", 5)
    assert "Not used, line 2: it has no answer." in printed and "no program reaches" in printed
    assert "line 3:" not in printed and "line 4:" not in printed  # the long ones
    assert "before" in printed and "after" in printed
    text = "The tank took in 70 litres and gave out 24 litres. How much is the churn?"
    assert spacy.load(tmp_path / "tuned")(text)._.answer == "47"
    assert spacy.load("en_drop_reasoner")(text)._.answer != "47"

    tune = {"id": 1, "passage": f"Quillfeather: {PASSAGE}", "question": QUESTION, "answers": ["45"]}
    (tmp_path / "tune.jsonl").write_text(json.dumps(tune))
    invoke("calibrate", tmp_path / "tuned", tmp_path / "calibrated", tmp_path / "tune.jsonl")
    saved = [p for name in ("tuned", "calibrated") for p in (tmp_path / name).rglob("*.*")]
    assert saved and not [path for path in saved if b"Quillfeather" in path.read_bytes()]


@pytest.mark.slow
def test_the_smoke_workflow_runs_every_step(tmp_path):
    ignored = shutil.ignore_patterns(".*", "work", "tests", "__pycache__")
    project = shutil.copytree(ROOT, tmp_path / "a project", ignore=ignored)
    result = python("-m", "spacy", "project", "run", "smoke", ".", "--vars.work=a b", cwd=project)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "reached" in result.stdout
    work = project / "a b" / "smoke"
    assert (
        json.loads((work / "evaluation" / "scores.json").read_text())["overall"]["all"]["questions"]
        == 8
    )
    (wheel,) = (work / "dist").glob("*.whl")
    weights = "drop_encoder/weights.safetensors"
    packed = zipfile.ZipFile(wheel).read(f"en_drop_reasoner/pipeline/{weights}")
    assert packed == (work / "model" / weights).read_bytes()

    (project / "project.lock").unlink()  # so that no step is skipped
    result = python("-m", "spacy", "project", "run", "smoke", ".", "--vars.work=a b", cwd=project)
    assert result.returncode == 0, result.stdout + result.stderr

    settings = ("work=a b/smoke", "tune=assets/smoke/tune", "steps=1")
    flags = (f"--vars.{setting}" for setting in settings)
    result = python("-m", "spacy", "project", "run", "refine", ".", *flags, cwd=project)
    assert result.returncode == 0, result.stdout + result.stderr
    assert (work / "model" / weights).stat().st_size > len(packed)


@pytest.mark.parametrize("posix", [True, False])
def test_the_workflows_commands_mean_the_same_on_windows(posix):
    project = load_project_config(ROOT, overrides={"vars.work": "my work", "vars.data": "a [b]c"})
    scripts = {command["name"]: command["script"][0] for command in project["commands"]}
    split = {name: rejoined(shlex.split(line, posix=posix)) for name, line in scripts.items()}
    assert split["fetch"][3:6] == ["fetch", "my work/data", "--source=a [b]c"]
    assert not [word for words in split.values() for word in words if word[0] in "'\"["]


@pytest.mark.slow
def test_a_wheel_has_neither_the_vocabulary_nor_the_users_files(tmp_path, monkeypatch):
    for name in ("config.cfg", "vocab/strings.json", "rows.csv", "drop_answer/settings.json"):
        (tmp_path / "model" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "model" / name).write_text("{}")
    monkeypatch.chdir(ROOT)
    wheel = invoke("package", tmp_path / "model", tmp_path).strip()
    packed = [n for n in zipfile.ZipFile(wheel).namelist() if "en_drop_reasoner/pipeline/" in n]
    assert sorted(Path(name).name for name in packed) == ["config.cfg", "settings.json"]
    with pytest.raises(ValueError, match="--overwrite"):
        invoke("package", tmp_path / "model", tmp_path)


@pytest.mark.slow
def test_benchmark_reports_the_three_systems(tiny_encoder):
    data = ROOT / "assets" / "smoke" / "drop_train.json"
    extras = ("--stream", 5, "--long", 6000)
    printed = invoke("benchmark", data, "--questions", 2, "--reader", tiny_encoder, *extras)
    rows = {line[:16].strip(): line[16:].split() for line in printed.splitlines()}
    widths = [len(rows[name]) for name in ("pipeline", "encoder alone", "plain reader")]
    assert widths == [5, 3, 5] and all(float(figure) > 0 for figure in rows["pipeline"])
    assert "Peak after 5 questions" in printed and "spacy-drop predict" in printed
    alone, buried = (int(rows[name][0].replace(",", "")) for name in ("alone", "buried"))
    assert alone < buried <= 6000
