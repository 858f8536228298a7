import pytest

from spacy_drop.programs.grammar import parse
from spacy_drop.programs.interpreter import run
from spacy_drop.text.case import read_case


@pytest.fixture(scope="session")
def compute():
    """Runs a program whose leaves pick the given values for certain, and gives the outcome."""

    def outcome(name, *leaves, question="What is it?"):
        case = read_case(question, "Some text.")
        (only,) = run(parse(name), lambda _, slot, __: [(1.0, leaves[slot])], case)
        return only

    return outcome
