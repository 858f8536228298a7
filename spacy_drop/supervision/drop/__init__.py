"""DROP gives answers and no programs. This searches among the programs that the wording allows."""

from collections.abc import Iterator
from pathlib import Path

from ...datasets import Item
from ...examples import TrainingExample
from ..passages import drop_passages
from .labelling import label

__all__ = ["football_examples", "label", "other_examples"]


def football_examples(data: Path) -> Iterator[TrainingExample | None]:
    return (_labelled(item) for items in drop_passages(data, football=True) for item in items)


def other_examples(data: Path) -> Iterator[TrainingExample | None]:
    return (_labelled(item) for items in drop_passages(data, football=False) for item in items)


def _labelled(item: Item) -> TrainingExample | None:
    return label(item.question, item.passage, item.answers[0] if item.answers else ())
