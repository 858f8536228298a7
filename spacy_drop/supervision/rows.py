"""Labels users' own rows, which have answers and no programs."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ..datasets import Item
from ..examples import TrainingExample, whole_problem
from ..problems.problem import Problem
from ..problems.shortlist import Shortlister
from .drop import label
from .search.idioms import CHANGE
from .search.numeric import groundings_for
from .search.targets import asks


def row_examples(items: Iterable[Item]) -> Iterator[tuple[Item, TrainingExample | None]]:
    """Each row with its example, if a program reaches its answer in what answering would read."""
    for passage, rows in groupby(sorted(items, key=_passage), _passage):
        shortlister = Shortlister(whole_problem("", passage).document)
        for item in rows:
            problem = shortlister(item.question)
            yield item, _example(item, problem) if problem.shown and problem.asked else None


def _passage(item: Item) -> str:
    return item.passage


def _example(item: Item, problem: Problem) -> TrainingExample | None:
    answer = item.answers[0] if item.answers else ()
    if len(answer) == 1 and answer[0].strip(" .").lower() in ("yes", "no"):
        return None  # Any "no" in the passage would pass for the evidence.
    cued = label(item.question, item.passage, answer, problem)
    if len(answer) != 1 or (cued and not _lacks_its_sign(cued, problem)):
        return cued
    groundings = tuple(groundings_for(problem, answer[0]))
    return TrainingExample(item.question, item.passage, groundings) if groundings else cued


def _lacks_its_sign(cued: TrainingExample, problem: Problem) -> bool:
    """DROP's search takes a change for a gap, since DROP's answers have no sign."""
    unsigned = cued.groundings[0].tree.operation in ("difference", "percent_change")
    return unsigned and asks(CHANGE, problem)
