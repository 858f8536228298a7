"""Labels users' own rows, which have answers and no programs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ..datasets import Item
from ..examples import Grounding, TrainingExample, whole_problem
from ..problems.problem import Problem
from ..problems.shortlist import Shortlister
from ..programs.values import Quantity
from .drop import label


def row_examples(items: Iterable[Item]) -> Iterator[tuple[Item, TrainingExample | None]]:
    """Each row with its example, if a program reaches its answer in what answering would read."""
    for passage, rows in groupby(sorted(items, key=_passage), _passage):
        shortlister = Shortlister(whole_problem("", passage).document)
        for item in rows:
            shown = shortlister(item.question)
            problem = Problem.of(item.question, shortlister.document, shown)
            yield item, _example(item, problem) if shown and problem.asked else None


def _passage(item: Item) -> str:
    return item.passage


def _example(item: Item, problem: Problem) -> TrainingExample | None:
    answer = item.answers[0] if item.answers else ()
    example = label(item.question, item.passage, answer, problem)
    return example
