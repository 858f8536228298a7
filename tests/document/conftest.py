import pytest

from spacy_drop.document import read_document


@pytest.fixture
def amounts():
    """The spelling, value and unit of each amount in a text."""

    def read(source):
        document = read_document(source)
        numbers, _ = document.mentions(range(len(document.segments)))
        return [
            (n.of(document.text), float(n.value), n.unit) for n in numbers if n.kind == "amount"
        ]

    return read


@pytest.fixture
def outline():
    """The kind and the words of each segment of a text."""

    def read(source):
        document = read_document(source)
        return [(segment.kind, segment.of(document.text)) for segment in document.segments]

    return read
