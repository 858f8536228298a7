from pathlib import Path

import pytest

from spacy_drop.formats import read_file


@pytest.fixture
def fixtures():
    return Path(__file__).parent / "fixtures"


@pytest.fixture
def read(tmp_path):
    """The text of a file with this name and content."""

    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(tmp_path / name).text

    return read
