"""`spacy-drop predict` with the shipped pipeline."""

import csv
import json
import subprocess
import sys

import pytest

import spacy_drop
from spacy_drop.cli import predicting
from spacy_drop.files import predict_file

PASSAGE = "The depot shipped 412 pallets in June and 367 in July."
QUESTION = "How many more pallets did it ship in June than in July?"


@pytest.mark.slow
def test_a_spreadsheet_with_a_bad_row(tmp_path):
    source, output = tmp_path / "in.csv", tmp_path / "out.csv"
    table = f"Depots\nSite;Context;Question\nA;{PASSAGE};{QUESTION}\n;;\nB;{PASSAGE};\n"
    source.write_text(table, encoding="utf-8-sig")
    command = [sys.executable, "-m", "spacy_drop.cli", "predict", source, output]
    result = subprocess.run(command, capture_output=True, encoding="utf8", errors="replace")
    assert result.returncode == 3, result.stderr
    good, bad = csv.DictReader(output.read_text(encoding="utf-8-sig").splitlines(), delimiter=";")
    assert (good["Site"], good["answer"]) == ("A", "45") and "412" in good["steps"]
    assert (bad["Site"], bad["error"]) == ("B", "line 5: The question is empty.")


@pytest.mark.slow
def test_drop_predictions_agree_with_the_api(nlp, tmp_path, monkeypatch):
    monkeypatch.setattr(predicting, "load", lambda model, gpu: nlp)
    source, output = tmp_path / "in.json", tmp_path / "out.json"
    pairs = [
        {"query_id": "too long", "question": "How many " + "very " * 300 + "big pallets?"},
        {"query_id": "broken", "question": QUESTION, "passage": "half a pair \ud800"},
        {"query_id": "good", "question": QUESTION},
    ]
    source.write_text(json.dumps({"depot": {"passage": PASSAGE, "qa_pairs": pairs}}))
    summary = predict_file(source, output, lambda: predicting._answerer("", -1))
    (doc,) = spacy_drop.ask(nlp, PASSAGE, [QUESTION])
    predictions = json.loads(output.read_text())
    assert list(predictions) == ["too long", "broken", "good"]
    assert (predictions["too long"], predictions["good"]) == ("", list(doc._.reasoning.parts))
    assert summary.declined >= 1
