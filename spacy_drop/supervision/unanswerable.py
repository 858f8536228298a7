"""SQuAD 2.0's questions that their passages do not answer."""

from collections.abc import Iterable, Iterator

from ..datasets import Item
from ..examples import Grounding, Pick, TrainingExample


def unanswerable_examples(items: Iterable[Item]) -> Iterator[TrainingExample]:
    nothing = Grounding("span", (Pick(),))
    for item in items:
        if not item.answers:
            yield TrainingExample(item.question, item.passage, (nothing,))
