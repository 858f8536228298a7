"""Rules that make training labels from census-style lists of groups and their sizes."""

import random
from collections.abc import Iterator
from pathlib import Path

from ...examples import TrainingExample
from ..passages import drop_passages
from .excerpting import new_examples
from .grounding import groundings, relabelled

__all__ = ["examples", "groundings", "new_examples", "relabelled"]


def examples(data: Path) -> Iterator[TrainingExample]:
    """New questions on the lists in DROP's passages."""
    for first, *_ in drop_passages(data, football=False):
        yield from new_examples(first.passage, random.Random(first.id))
