"""`convert` and `generate`, which write a file for each source."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_drop.cli import app
from spacy_drop.examples import TrainingExample, excerpt_of

SMOKE = Path(__file__).parents[2] / "assets" / "smoke"


def invoke(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def examples(file):
    return [TrainingExample.from_dict(json.loads(line)) for line in file.read_text().splitlines()]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(SMOKE / "drop_train.json", tmp_path / "data" / "train.json")
    return tmp_path / "data"


def test_every_example_can_be_trained_on_and_absent_data_gives_an_empty_file(data, tmp_path):
    corpus = tmp_path / "corpus"
    printed = invoke("convert", data, corpus, "--processes", 1)
    invoke("generate", SMOKE, corpus, "--tables", 18, "--processes", 1)
    found = {path.stem: examples(path) for path in corpus.iterdir()}
    assert found["squad"] == found["grounded"] == []
    assert all(found[name] for name in ("drop", "edited", "written", "buried"))
    assert all(excerpt_of(example, 300, 0) for own in found.values() for example in own)
    (reach,) = (line.split() for line in printed.splitlines() if line.startswith("drop "))
    assert int(reach[1]) >= int(reach[2]) == len(found["drop"])


def test_processes_do_not_change_the_corpus(data, tmp_path):
    for processes in (1, 2):
        invoke("convert", data, tmp_path / str(processes), "--processes", processes)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_only_the_named_sources_are_written(data, tmp_path):
    corpus = tmp_path / "corpus"
    invoke("convert", data, corpus, "--only", "drop")
    invoke("convert", data, corpus, "--only", "edited", "--only", "squad", "--processes", 1)
    assert contents(corpus).keys() == {"drop.jsonl", "edited.jsonl", "squad.jsonl"}
    assert examples(corpus / "edited.jsonl")
    with pytest.raises(ValueError, match=r"no source dorp.*drop"):
        invoke("convert", data, corpus, "--only", "dorp")


def test_a_subfolder_is_a_source_and_a_bad_example_is_reported(tmp_path):
    (tmp_path / "written" / "invoices").mkdir(parents=True)
    for name, count in (("a.txt", 412), ("invoices/a.txt", 367), ("b.txt", 5)):
        example = f"P Ada shipped {{a {count}}} pallets.\nQ How many? | number(a) | {count}\n"
        (tmp_path / "written" / name).write_text(example.replace("| 5", "| 6"))
    corpus = tmp_path / "corpus"
    with pytest.warns(UserWarning, match=r"b\.txt.*line 2"):
        invoke("generate", tmp_path / "written", corpus, "--tables", 0, "--processes", 1)
    for name, count in (("written", 412), ("invoices", 367)):
        (example,) = examples(corpus / f"{name}.jsonl")
        assert example.passage == f"Ada shipped {count} pallets."


@pytest.mark.parametrize("name", ["buried", "near_misses", "drop"])
def test_a_subfolder_cannot_take_another_sources_name(name, tmp_path):
    (tmp_path / "written" / name).mkdir(parents=True)
    (tmp_path / "written" / name / "a.txt").write_text("")
    with pytest.raises(ValueError, match="Rename"):
        invoke("generate", tmp_path / "written", tmp_path / "corpus")


def test_questions_on_local_prose_are_a_source_that_is_empty_without_it(data, tmp_path):
    grounded, corpus = tmp_path / "grounded", tmp_path / "corpus"
    (grounded / "prose").mkdir(parents=True)
    (grounded / "prose" / "00.txt").write_text(
        "P leases/Mill Lane, unit 2#40\n"
        "Q Rent for a year? | product(number(9_13), 12) | 10800\n"
        "P leases/absent#0\n"
        "Q Who pays? | 0_4 | =\n"
    )
    command = ("convert", data, corpus, "--grounded", grounded, "--only", "prose")
    invoke(*command)
    assert examples(corpus / "prose.jsonl") == []
    piece = {"id": "leases/Mill Lane, unit 2#40", "text": "Rent  is $900 a month."}
    (data / "prose.jsonl").write_text(json.dumps(piece))
    invoke(*command, "--overwrite")
    (example,) = examples(corpus / "prose.jsonl")
    assert (example.question, example.passage) == ("Rent for a year?", piece["text"])
