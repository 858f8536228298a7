"""Splits a subtraction into the two reading questions inside it."""

from collections.abc import Iterator

from ...decomposition.subquestions import rewrite
from ...examples import TrainingExample
from ..drop.labelling import reading_example

_DOUBT = -0.5


def subquestions(example: TrainingExample) -> Iterator[TrainingExample]:
    """Only where the operands are not in doubt."""
    problem, (best, *others) = example.problem, example.groundings
    doubt = any(other.weight > _DOUBT for other in others)
    if best.program != "difference(number, number)" or not example.pointers or doubt:
        return
    questions = rewrite(problem.asked, *map(problem.to_question, example.pointers))
    for question, pick in zip(questions, best.picks, strict=True):
        if reading := reading_example(question, example.passage, pick.chosen[0].of(problem.text)):
            yield reading
