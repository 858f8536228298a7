"""Checks the rule that makes pointer labels against model-labelled questions.

A labels file has one JSON object a line: `id`, and `entities`, which is two `[start, end]`
pairs of character offsets, or null where the question does not name two things. An entity is the
phrase that differs between the two sides, with its article and without a shared preposition.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from ...mentions import Extent
from ...metrics.pointers import Pointed, PointerScores, pointer_agreement
from .subtractions import compared


class Asked(Protocol):
    """What is needed of a data set's item."""

    @property
    def id(self) -> str: ...
    @property
    def question(self) -> str: ...


def check_rule(items: Iterable[Asked], labels_path: Path | str) -> PointerScores:
    """The agreement of `compared` with the labels, on those of the items that have one."""
    labelled = read_labels(items, labels_path)
    predicted = [(question, compared(question)) for question, _ in labelled]
    return pointer_agreement(predicted, labelled)


def read_labels(items: Iterable[Asked], labels_path: Path | str) -> list[Pointed]:
    """Join the labels, which hold no text, to their questions."""
    questions = {item.id: item.question for item in items}
    labelled: list[Pointed] = []
    for line in Path(labels_path).read_text(encoding="utf-8").splitlines():
        record = json.loads(line) if line.strip() else None
        if record is None or record["id"] not in questions:
            continue
        pair = record["entities"]
        entities = (Extent(*pair[0]), Extent(*pair[1])) if pair else None
        labelled.append((questions[record["id"]], entities))
    if not labelled:
        raise ValueError(
            f"No question labelled in {labels_path} is among the items. "
            "Read the DROP split that the labels were made for."
        )
    return labelled
