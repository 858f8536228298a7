"""How well pointers agree with labels: Tables 1 and 2 of the reasoning-templates paper."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from spacy_drop.mentions import Extent

Pointed = tuple[str, tuple[Extent, Extent] | None]
"""A question and its two entities, or `None` where it does not name two things."""

_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class PointerScores:
    """Means over `questions` questions, each from 0 to 1."""

    questions: int
    p1: float
    p2: float
    p3: float
    p4: float
    all_four: float
    first_f1: float
    second_f1: float


def pointer_agreement(predicted: Sequence[Pointed], labelled: Sequence[Pointed]) -> PointerScores:
    """Score by word, so that a quotation mark or a space at an entity's edge does not count.

    A question with no entities scores 1 throughout if both sides say so, and 0 if only one does.
    """
    if [question for question, _ in predicted] != [question for question, _ in labelled]:
        raise ValueError("Predictions and labels must be for the same questions, in one order.")
    if not labelled:
        raise ValueError("There are no labelled questions to score. Give at least one.")
    rows = [_scores(guess, label) for guess, label in zip(predicted, labelled, strict=True)]
    return PointerScores(len(rows), *(fmean(column) for column in zip(*rows, strict=True)))


def _scores(guess: Pointed, label: Pointed) -> list[float]:
    """One question's scores, in the order of the fields of `PointerScores`."""
    (question, found), (_, wanted) = guess, label
    if found is None or wanted is None:
        return [float(found is wanted)] * 7
    hits, overlaps = [], []
    for one, other in zip(found, wanted, strict=True):
        ours, theirs = _words_in(question, one), _words_in(question, other)
        hits += [ours[:1] == theirs[:1], ours[-1:] == theirs[-1:]]
        overlaps.append(2 * len(set(ours) & set(theirs)) / max(len(ours) + len(theirs), 1))
    return [*hits, all(hits), *overlaps]


def _words_in(question: str, entity: Extent) -> list[int]:
    words = (Extent(*word.span()) for word in _WORD.finditer(question))
    return [index for index, word in enumerate(words) if word.overlaps(entity)]
