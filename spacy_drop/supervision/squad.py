"""Plain reading questions, from SQuAD."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..datasets import Item, read_items
from ..examples import Grounding, Pick, TrainingExample
from .drop.labelling import reading_example

HELD_OUT_EVERY = 6
"""One article in this many is kept out of training, to measure plain reading on."""


def examples(data: Path) -> Iterator[TrainingExample | None]:
    for item in split_articles(read_items(data / "squad.json"))[0]:
        yield reading_example(item.question, item.passage, item.answers[0][0])


def unanswerable_examples(data: Path) -> Iterator[TrainingExample]:
    """SQuAD 2.0's, without the articles that are held out of the first version."""
    held = {_title(item) for item in split_articles(read_items(data / "squad.json"))[1]}
    nothing = Grounding("span", (Pick(),))
    for item in read_items(data / "squad2.json"):
        if not item.answers and _title(item) not in held:
            yield TrainingExample(item.question, item.passage, (nothing,))


def split_articles(items: Sequence[Item]) -> tuple[list[Item], list[Item]]:
    """The questions to train on, and those of the held-out articles."""
    titles = sorted({_title(item) for item in items})
    held = set(titles[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY])
    parts: tuple[list[Item], list[Item]] = ([], [])
    for item in items:
        parts[_title(item) in held].append(item)
    return parts


def _title(item: Item) -> str:
    return item.passage_id.rpartition("#")[0]
