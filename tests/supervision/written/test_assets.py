"""The written examples that we ship."""

from pathlib import Path

import pytest

from spacy_drop.supervision.written import Rejected, read_written

ASSETS = Path(__file__).parents[3] / "assets"
FILES = sorted((ASSETS / "written").rglob("*.txt"))


@pytest.mark.slow
def test_there_are_written_examples():
    assert FILES


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
@pytest.mark.slow
def test_every_written_example_checks_out(path):
    read = list(read_written(path.read_text(encoding="utf8")))
    assert read
    assert [item for item in read if isinstance(item, Rejected)] == []


@pytest.mark.slow
def test_grounded_questions_name_their_passages():
    texts = [path.read_text(encoding="utf8") for path in (ASSETS / "grounded").rglob("*.txt")]
    named = [line for text in texts for line in text.splitlines() if line.startswith("P ")]
    assert named
    assert not [line for line in named if "<<<" in line or len(line) > 200]
