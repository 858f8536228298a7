import pytest

from spacy_drop.problems.problem import read_problem
from spacy_drop.programs.answers import as_answers
from spacy_drop.programs.interpreter import run
from spacy_drop.programs.trees import parse


@pytest.fixture(scope="session")
def compute():
    """Runs a program whose leaves pick the given values for certain, and gives the outcome."""

    def outcome(name, *leaves, question="What is it?"):
        outcomes = run(parse(name), lambda _, slot, __: [(1.0, leaves[slot])])
        (only,) = as_answers(outcomes, read_problem(question, "Some text."))
        return only

    return outcome
