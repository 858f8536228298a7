"""Every command replaces nothing without --overwrite, and never its input."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_drop.cli import app, asking, workflow
from spacy_drop.outputs import claim, entries

ROOT = Path(__file__).parents[2]
SMOKE, CONFIG = ROOT / "assets" / "smoke", ROOT / "configs" / "cpu.cfg"
ROW = {"id": 1, "passage": "Ada sold 4 hats.", "question": "How many hats?", "answers": ["4"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rows.jsonl").write_text(json.dumps(ROW))
    return tmp_path


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def put(name, text="mine"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("notes.txt", ["ask", "Who?", "--passage", "Ada.", "--html", "notes.txt"]),
        ("out.csv", ["predict", "rows.jsonl", "out.csv"]),
        ("out/errors.html", ["evaluate", "rows.jsonl", "--output", "out"]),
        ("out/notes.txt", ["finetune", "rows.jsonl", "out"]),
        ("out/dev.json", ["fetch", "out", "--source", SMOKE]),
        ("out/drop.jsonl", ["convert", SMOKE, "out"]),
        ("out/written.jsonl", ["generate", SMOKE, "out"]),
        ("out/model/notes.txt", ["train", CONFIG, "out"]),
        ("out/meta.json", ["average", "a", "b", "out"]),
        ("out/config.cfg", ["calibrate", "en_drop_reasoner", "out", "rows.jsonl"]),
        ("out/subset.md", ["papers", "out"]),
    ],
)
def test_a_users_file_is_not_replaced(name, command):
    put(name)
    before = contents()
    with pytest.raises(ValueError, match="--overwrite"):
        run(*command)
    assert contents() == before


@pytest.mark.parametrize(
    "command",
    [
        ["ask", "Who?", "--file", "notes.txt", "--html", "link.html"],
        ["ask", "Who?", "--passage", "Ada.", "--html", "run/model/a.txt", "--model", "run/model"],
        ["evaluate", "data/scores.json", "--output", "run/../data"],
        ["finetune", "rows.jsonl", "run/model", "--model", "run/model"],
        ["fetch", "data", "--source", "data"],
        ["train", CONFIG, "run", "--start-from", "run/model"],
        ["average", "other", "run/model", "run/model"],
        ["calibrate", "run/model", "run/model", "rows.jsonl"],
    ],
)
def test_not_even_overwrite_replaces_an_input(command):
    for name in ("notes.txt", "run/model/config.cfg", "run/recipe.sha256", "data/tatqa_test.json"):
        put(name)
    Path("link.html").symlink_to("notes.txt")
    Path("run/model/a.txt").hardlink_to("run/model/config.cfg")
    shutil.copy(SMOKE / "drop_dev.json", "data/scores.json")
    before = contents()
    with pytest.raises(ValueError, match="overwrite the input"):
        run(*command, "--overwrite")
    assert contents() == before


def test_the_shipped_pipeline_is_an_input_by_its_name():
    shipped = Path(pytest.importorskip("en_drop_reasoner").__file__).with_name("pipeline")
    assert shipped / "config.cfg" in workflow.files_of("en_drop_reasoner")


def test_overwriting_a_pipeline_keeps_other_files_and_no_old_vocabulary(nlp, monkeypatch):
    monkeypatch.setattr(workflow, "load", lambda model, gpu: nlp)
    # Calibrating changes the pipeline, which other tests share.
    monkeypatch.setattr(nlp.get_pipe("drop_answer"), "cfg", dict(nlp.get_pipe("drop_answer").cfg))
    for name in ("out/config.cfg", "out/vocab/strings.json", "out/notes/mine.txt"):
        put(name)
    run("calibrate", "en_drop_reasoner", "out", "rows.jsonl", "--overwrite")
    assert "[nlp]" in Path("out/config.cfg").read_text()
    assert Path("out/notes/mine.txt").exists() and not Path("out/vocab").exists()
    assert not list(Path("out").glob(".*"))


def test_a_file_that_appears_while_the_model_loads_is_kept(nlp, monkeypatch):
    monkeypatch.setattr(asking, "load", lambda model, gpu: put("page.html") or nlp)
    command = ["ask", "Who?", "--passage", "Ada.", "--html", "page.html"]
    with pytest.raises(ValueError, match="--overwrite"):
        run(*command)
    assert Path("page.html").read_text() == "mine"
    run(*command, "--overwrite")
    assert "Ada" in Path("page.html").read_text()


def test_fetching_again_leaves_no_file_of_the_earlier_source():
    put("data/prose.jsonl")
    put("data/notes.txt")
    run("fetch", "data", "--source", SMOKE, "--overwrite")
    names = sorted(path.name for path in Path("data").iterdir())
    assert names == ["dev.json", "notes.txt", "squad.json", "train.json", "tune.json"]


def test_a_second_run_on_one_output_is_refused(folder):
    command = ["generate", SMOKE, "out", "--tables", 0]
    with (
        claim(folder / "out", ["written.jsonl"], inputs=[], overwrite=False),
        pytest.raises(OSError, match="Another run"),
    ):
        run(*command, "--overwrite")
    assert run(*command).exit_code == 0


def test_train_resumes_its_own_folder_and_overwrite_clears_only_the_run(monkeypatch):
    seen = []
    monkeypatch.setattr(
        "spacy_drop.training.loop.train", lambda job, **_: seen.append(entries(job.output))
    )
    for name in ("recipe.sha256", "step-5/config.cfg", "model/config.cfg", "notes.txt"):
        put(f"run/{name}")
    run("train", CONFIG, "run")
    run("train", CONFIG, "run", "--overwrite")
    assert seen == [["model", "notes.txt", "recipe.sha256", "step-5"], ["notes.txt"]]
