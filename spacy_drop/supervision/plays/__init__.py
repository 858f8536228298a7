"""Rules that read an American-football report as its scoring plays, to make exact labels."""

import random
from collections.abc import Iterator
from pathlib import Path

from ...examples import TrainingExample
from ..passages import drop_passages
from .accidents import is_accident
from .asking import new_examples
from .checking import play_example
from .report import plays_of

__all__ = ["examples", "is_accident", "new_examples", "play_example", "plays_of"]


def examples(data: Path) -> Iterator[TrainingExample]:
    """New questions on DROP's football reports."""
    for items in drop_passages(data, football=True):
        yield from new_examples(items[0].passage, items, random.Random(items[0].id))
