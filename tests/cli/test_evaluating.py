import json

import pytest
from spacy.cli.evaluate import evaluate
from typer.testing import CliRunner

from spacy_drop.cli import app

PASSAGE = "The depot shipped 412 parcels in June and 367 parcels in July."
QUESTION = "How many more parcels did it ship in June than in July?"


def invoke(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def write_rows(path, rows):
    fields = ("passage", "question", "answers")
    records = ({"id": n, **dict(zip(fields, row, strict=True))} for n, row in enumerate(rows))
    path.write_text("\n".join(map(json.dumps, records)))
    return path


@pytest.mark.slow
def test_spacy_evaluates_the_docs_that_docbin_writes(tmp_path):
    rows = [(PASSAGE, QUESTION, ["45"]), (PASSAGE, QUESTION, ["99"])]
    invoke("docbin", write_rows(tmp_path / "rows.jsonl", rows), tmp_path / "rows.spacy")
    assert evaluate("en_drop_reasoner", tmp_path / "rows.spacy", silent=True)["drop_em"] == 0.5


@pytest.mark.slow
def test_a_limit_keeps_the_questions_of_a_passage_together(tmp_path):
    rows = [(f"{PASSAGE} It has {n % 5} vans.", QUESTION, ["45"]) for n in range(10)]
    data = write_rows(tmp_path / "rows.jsonl", rows)
    invoke("evaluate", data, "--limit", 4, "--output", tmp_path / "scores")
    ids = json.loads((tmp_path / "scores" / "predictions.json").read_text())
    assert len(ids) == 4 and len({int(n) % 5 for n in ids}) == 2
